/* The solutions in tests/programs, right or with a mistake. */
#pragma once

#include "tests/support/shell.h"

#define PROGRAMS "\"$SOURCE\"/tests/programs"

/* The problem's solution in C, with the mistake of that name, or "" for none. */
static inline void write_solution(const char *file, const char *problem, const char *mistake) {
    g_autofree char *path = g_strdup_printf(SOURCE_DIR "/tests/programs/%s.c", problem);
    g_autofree char *source = NULL;
    assert_true(g_file_get_contents(path, &source, NULL, NULL));
    g_auto(GStrv) parts = g_strsplit(source, "\"numbers.h\"", 2);
    g_autofree char *text =
        g_strdup_printf("#define MISTAKE \"%s\"\n%s\"%s/tests/programs/numbers.h\"%s", mistake,
                        parts[0], SOURCE_DIR, parts[1]);
    write_file(file, text);
}

/* A copy of a program, with `code` in place of the comment that it has for this. Returns the line.
 */
static inline int write_edited(const char *file, const char *program, const char *code) {
    g_autofree char *path = g_build_filename(SOURCE_DIR, "tests/programs", program, NULL);
    g_autofree char *text = NULL;
    assert_true(g_file_get_contents(path, &text, NULL, NULL));
    g_auto(GStrv) parts =
        g_regex_split_simple("(?://|#) The tests put a mistake here\\.", text, 0, 0);
    assert_int_equal(g_strv_length(parts), 2);
    g_autofree char *edited = g_strjoinv(code, parts);
    write_file(file, edited);
    write_file("numbers.h", "#include \"" SOURCE_DIR "/tests/programs/numbers.h\"\n");
    g_auto(GStrv) lines = g_strsplit(parts[0], "\n", -1);
    return (int)g_strv_length(lines);
}

/* CI sets GRIDLAB_ALL_TOOLS, so that nothing is skipped there. */
static inline void need_tool(const char *name) {
    char *path = g_find_program_in_path(name);
    const bool found = path != NULL;
    g_free(path);
    if (!found) {
        assert_null(g_getenv("GRIDLAB_ALL_TOOLS"));
        skip();
    }
}

/* The path in that variable, which CI sets: GRIDLAB_NEW_GCC for a gcc of version 14 or later, and
 * GRIDLAB_NEW_JAVAC for Java 25 or later. */
static inline const char *need_tool_named_in(const char *variable) {
    const char *path = g_getenv(variable);
    need_tool(path != NULL ? path : "");
    return path;
}
