#include "bench/subject/language.h"

#include "bench/support/files.h"
#include "bench/support/paths.h"
#include "bench/support/scratch.h"

enum { MEGABYTE = 1 << 20, LARGEST_SOURCE = 64 * MEGABYTE };

/* Runs the compiler, and if that succeeds takes `run` as the program's command. */
static bool compile(Compilation *compilation, const char *const *compiler, const char *const *run,
                    GError **error) {
    if (!language_run_compiler(compiler, &compilation->messages, error)) {
        return false;
    }
    compilation->argv = compilation->messages == NULL ? g_strdupv((char **)run) : NULL;
    return true;
}

bool language_run_compiler(const char *const *argv, char **messages, GError **error) {
    const ChildCommand command = {argv,
                                  NULL,
                                  (const char *const[]){"LC_MESSAGES=C", "LANGUAGE=C", NULL},
                                  {120, 4096ULL * MEGABYTE, 1024ULL * MEGABYTE, 0}};
    g_auto(Child) child = {0};
    if (!child_run(command, &child, error)) {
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
    if (!scratch_check_space(child.messages, error)) {
        return false;
    }
    *messages = child.report.ending == ENDING_EXITED ? g_strdup(child.messages)
                                                     : ending_describe(&child.report);
    return true;
}

static bool build_python(Compilation *compilation, GError **error) {
    g_autofree char *interpreter = paths_tool("python3", "python3", error);
    const char *check_syntax = "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], "
                               "'rb').read(), sys.argv[1], 'exec')";
    return interpreter != NULL &&
           compile(
               compilation,
               (const char *const[]){interpreter, "-c", check_syntax, compilation->source, NULL},
               (const char *const[]){interpreter, "-B", compilation->source, NULL}, error);
}

/* The first group of the first match, or NULL. */
static char *capture(const char *pattern, const char *text) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

/* Java wants the file named after its class, and a judge does not care what the file is called. */
static bool build_java(Compilation *compilation, GError **error) {
    g_autofree char *compiler = paths_tool("javac", "default-jdk-headless", error);
    g_autofree char *machine =
        compiler != NULL ? paths_tool("java", "default-jdk-headless", error) : NULL;
    g_autoptr(GString) source =
        machine != NULL ? file_read(compilation->source, LARGEST_SOURCE, error) : NULL;
    if (source == NULL) {
        return false;
    }
    g_string_erase(source, 0, g_str_has_prefix(source->str, "\xEF\xBB\xBF") ? 3 : 0);
    g_autofree char *public_class =
        capture("^public\\s+(?:final\\s+)?class\\s+([A-Za-z0-9_]+)", source->str);
    g_autofree char *package = capture("^\\s*package\\s+([A-Za-z0-9_.]+)\\s*;", source->str);
    const char *name = public_class != NULL ? public_class : "Main";
    g_autofree char *copy = g_strdup_printf("%s/%s.java", compilation->folder, name);
    g_autofree char *entry = package != NULL ? g_strjoin(".", package, name, NULL) : g_strdup(name);
    g_autofree char *heap = g_strdup_printf("-Xmx%um", 2 * compilation->problem->judge_megabytes);
    const char *encoding = g_utf8_validate(source->str, -1, NULL) ? "UTF-8" : "ISO-8859-1";
    return file_write(copy, source, false, error) &&
           compile(compilation,
                   (const char *const[]){compiler, "-encoding", encoding, "-d", compilation->folder,
                                         copy, NULL},
                   (const char *const[]){machine, heap, "-Xss256m", "-XX:+UseSerialGC",
                                         "-XX:-UsePerfData", "-cp", compilation->folder, entry,
                                         NULL},
                   error);
}

static const Language languages[] = {
    {"C", {".c"}, {NULL}, {1, 0, 1, 0}, false, "gcc -O2 -std=gnu11", "c", NULL},
    {"C++", {".cpp", ".cc"}, {NULL}, {1, 0, 1, 0}, false, "g++ -O2 -std=gnu++17", "c++", NULL},
    {"Python", {".py"}, {"python*", "pypy*"}, {3, 2, 2, 32}, false, NULL, NULL, build_python},
    {"Java", {".java"}, {"java"}, {2, 1, 2, 16}, true, NULL, NULL, build_java},
};

const Language *language_of_file(const char *path) {
    for (const Language *language = languages; language < languages + COUNT_OF(languages);
         language++) {
        for (const char *const *extension = language->extensions; *extension != NULL; extension++) {
            if (g_str_has_suffix(path, *extension)) {
                return language;
            }
        }
    }
    return NULL;
}

const Language *language_of_command(const char *path) {
    g_autofree char *name = g_path_get_basename(path);
    for (const Language *language = languages; language < languages + COUNT_OF(languages);
         language++) {
        for (const char *const *pattern = language->commands; *pattern != NULL; pattern++) {
            if (g_pattern_match_simple(*pattern, name)) {
                return language;
            }
        }
    }
    return &languages[0];
}

double language_seconds(const Language *language, const Problem *problem) {
    return problem->judge_milliseconds / 1000.0 * language->allowance.time_factor +
           language->allowance.extra_seconds;
}

uint32_t language_megabytes(const Language *language, const Problem *problem) {
    return problem->judge_megabytes * language->allowance.memory_factor +
           language->allowance.extra_megabytes;
}
