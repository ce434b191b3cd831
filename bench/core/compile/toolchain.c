#include "bench/core/compile/toolchain.h"

#include <errno.h>
#include <unistd.h>

#include "bench/core/base/files.h"
#include "bench/core/base/format.h"
#include "bench/core/base/paths.h"
#include "bench/core/base/pattern.h"
#include "bench/core/base/scratch.h"

enum { MEGABYTE = 1 << 20 };

/* Java reads and writes file names in the locale's encoding. Go must fetch nothing. */
static bool run_tool(const char *const *argv, char *const *more_variables, const Access *access,
                     Child *child, GError **error) {
    if (!scratch_open(error)) {
        return false;
    }
    g_autofree char *scratch = scratch_path("go-cache");
    g_autofree char *go_cache = g_strconcat("GOCACHE=", scratch, NULL);
    g_autoptr(GStrvBuilder) variables = g_strv_builder_new();
    strv_builder_add_all(variables, more_variables);
    g_strv_builder_add_many(variables, "LC_ALL=C.UTF-8", "LANGUAGE=C", "GOTOOLCHAIN=local",
                            "GO111MODULE=off", "GOPROXY=off",
                            g_getenv("HOME") == NULL ? go_cache : NULL, NULL);
    g_auto(GStrv) environment = g_strv_builder_end(variables);
    const ChildLimits limits = {.seconds = 600,
                                .cpu_seconds = 120,
                                .memory_bytes = 4096ULL * MEGABYTE,
                                .output_bytes = 1024ULL * MEGABYTE};
    return child_run((ChildCommand){.argv = argv,
                                    .environment = (const char *const *)environment,
                                    .limits = limits,
                                    .access = access},
                     child, error);
}

static char *ask(const char *const *argv, const Access *access, GError **error) {
    g_auto(Child) child = {0};
    if (!run_tool(argv, NULL, access, &child, error)) {
        return NULL;
    }
    if (!child_succeeded(&child)) {
        child_blame_tool(&child, argv[0], error);
        return NULL;
    }
    return child.output->len > 0 ? g_strndup(child.output->str, strcspn(child.output->str, "\n"))
                                 : g_strdup(child.messages);
}

/* The working folder may be a submission's, and a file there can tell a tool what to run, as
 * rust-toolchain.toml tells rustup. Only a tool that is named by a relative path starts there. */
char *toolchain_ask(const char *const *argv, GError **error) {
    g_autofree char *found = g_find_program_in_path(argv[0]);
    g_autoptr(Access) access = access_new();
    access_for_compiler(access, strchr(argv[0], '/') != NULL && !g_path_is_absolute(argv[0]));
    access_tool(access, found != NULL ? found : argv[0]);
    return ask(argv, access, error);
}

/* A compiler that rejects a source exits by itself, and says why. Its parts also exit so when the
 * system refuses them a process, a thread or a file. Lines that quote the source are indented. */
static bool is_machines_fault(const Child *child) {
    if (child->report.ending == ENDING_SIGNALLED ||
        (child->report.ending == ENDING_EXITED && *child->messages == '\0')) {
        return true;
    }
    return pattern_found("(?im)^(?!\\s).*(Killed signal|Resource temporarily unavailable|"
                         "Cannot allocate memory|Too many open files|"
                         "create (a )?(new )?(native|OS) thread)",
                         child->messages);
}

/* A header that the user cannot read either is no fault of the source's, nor of the sandbox's. */
static bool check_denied_file(const char *messages, GError **error) {
    const GRegex *regex =
        pattern_compiled("error: (?:cannot open file ')?(/.*?)'?: Permission denied");
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *path =
        g_regex_match(regex, messages, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
    return path == NULL || file_check_readable(path, error);
}

bool toolchain_compile(const char *const *argv, const Access *access, const char *probe,
                       char **messages, GError **error) {
    return toolchain_compile_with(argv, NULL, access, probe, messages, error);
}

bool toolchain_compile_with(const char *const *argv, char *const *environment, const Access *access,
                            const char *probe, char **messages, GError **error) {
    g_auto(Child) child = {0};
    if (!run_tool(argv, environment, access, &child, error)) {
        return false;
    }
    if (child_succeeded(&child)) {
        return true;
    }
    if (is_machines_fault(&child)) {
        return child_blame_tool(&child, argv[0], error);
    }
    if (!scratch_check_space(child.messages, error) || !check_denied_file(child.messages, error)) {
        return false;
    }
    g_autofree char *version = toolchain_ask(WORDS(argv[0], probe), error);
    if (version == NULL) {
        return false;
    }
    if (child.report.ending != ENDING_EXITED) {
        *messages = ending_describe(&child.report);
    } else if (sandbox_is_on() && strstr(child.messages, g_strerror(EACCES)) != NULL) {
        *messages =
            g_strconcat(child.messages,
                        "\nThe sandbox refused the compiler that file; " SANDBOX_HINT ".", NULL);
    } else {
        *messages = g_strdup(child.messages);
    }
    return true;
}

char *first_error(const char *messages) {
    const GRegex *regex =
        pattern_compiled("(?m)^(?:/[^:\\n]*/)?(.*(?:\\berror\\b|Error|ERROR|"
                         "undefined reference|cannot find |unrecognized |\\.go:\\d).*)");
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, messages, 0, &match) ? g_match_info_fetch(match, 1)
                                                     : g_strndup(messages, strcspn(messages, "\n"));
}

Access *toolchain_access(const char *tool, const char *folder, bool stays_here) {
    Access *access = access_new();
    access_for_compiler(access, stays_here);
    access_tool(access, tool);
    access_write(access, folder);
    for (const char *const *name = WORDS("include", "lenient", "runners"); *name != NULL; name++) {
        g_autofree char *path = paths_data(*name);
        access_read(access, path);
    }
    return access;
}

bool toolchain_check_runnable(const char *path, GError **error) {
    if (access(path, X_OK) == 0) {
        return true;
    }
    return failure(error, EXIT_SYSTEM,
                   "cannot run %s: %s. If its disk is mounted noexec, set XDG_CACHE_HOME and "
                   "TMPDIR to folders where programs may run",
                   path, g_strerror(errno));
}

/* A version manager picks the interpreter by the user's variables and working folder, so it cannot
 * be asked in the sandbox. What PATH does not lead to may be anybody's, and is not asked at all. */
char *toolchain_real_python(const char *path, GError **error) {
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *in_path = g_find_program_in_path(name);
    if (g_strcmp0(in_path, path) != 0) {
        return g_strdup(path);
    }
    g_autofree char *real =
        ask(WORDS(path, "-I", "-c", "import sys; print(sys.executable)"), NULL, error);
    if (real == NULL) {
        return NULL;
    }
    return g_strdup(g_file_test(real, G_FILE_TEST_IS_EXECUTABLE) ? real : path);
}
