#include "bench/compile/toolchain.h"

#include "bench/support/format.h"
#include "bench/support/scratch.h"

enum { MEGABYTE = 1 << 20 };

/* Java reads and writes file names in the locale's encoding. Go must fetch nothing. */
static bool run_tool(const char *const *argv, Child *child, GError **error) {
    g_autofree char *scratch = scratch_open(error) ? scratch_path("go-cache") : NULL;
    g_autofree char *go_cache = g_strconcat("GOCACHE=", scratch, NULL);
    const char *const environment[] = {"LC_ALL=C.UTF-8",
                                       "LANGUAGE=C",
                                       "GOTOOLCHAIN=local",
                                       "GO111MODULE=off",
                                       "GOPROXY=off",
                                       g_getenv("HOME") == NULL ? go_cache : NULL,
                                       NULL};
    const ChildLimits limits = {.seconds = 600,
                                .cpu_seconds = 120,
                                .memory_bytes = 4096ULL * MEGABYTE,
                                .output_bytes = 1024ULL * MEGABYTE};
    return scratch != NULL &&
           child_run((ChildCommand){argv, NULL, environment, limits}, child, error);
}

char *toolchain_ask(const char *const *argv, GError **error) {
    g_auto(Child) child = {0};
    if (!run_tool(argv, &child, error) ||
        (!child_succeeded(&child) && !child_blame_tool(&child, argv[0], error))) {
        return NULL;
    }
    return child.output->len > 0 ? g_strndup(child.output->str, strcspn(child.output->str, "\n"))
                                 : g_strdup(child.messages);
}

bool toolchain_compile(const char *const *argv, const char *probe, char **messages,
                       GError **error) {
    g_auto(Child) child = {0};
    if (!run_tool(argv, &child, error)) {
        return false;
    }
    if (child_succeeded(&child)) {
        return true;
    }
    /* A compiler that rejects a source exits by itself, and says why. */
    if (child.report.ending == ENDING_SIGNALLED ||
        (child.report.ending == ENDING_EXITED && *child.messages == '\0') ||
        strstr(child.messages, "Killed signal") != NULL) {
        return child_blame_tool(&child, argv[0], error);
    }
    g_autofree char *version =
        scratch_check_space(child.messages, error)
            ? toolchain_ask((const char *const[]){argv[0], probe, NULL}, error)
            : NULL;
    if (version != NULL) {
        *messages = child.report.ending == ENDING_EXITED ? g_strdup(child.messages)
                                                         : ending_describe(&child.report);
    }
    return version != NULL;
}

char *toolchain_real_python(const char *path, GError **error) {
    g_autofree char *real = toolchain_ask(
        (const char *const[]){path, "-I", "-c", "import sys; print(sys.executable)", NULL}, error);
    return real == NULL ? NULL
                        : g_strdup(g_file_test(real, G_FILE_TEST_IS_EXECUTABLE) ? real : path);
}
