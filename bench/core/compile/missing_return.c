#include "bench/core/compile/missing_return.h"

#include "bench/core/base/files.h"
#include "bench/core/base/scratch.h"
#include "bench/core/compile/program_files.h"
#include "bench/core/compile/toolchain.h"

/* This code is put before the closing brace of each such function. It is all on one line, so that
 * the source keeps its line numbers. */
static const char mark[] =
    "; { static int said; extern void __sanitizer_report_error_summary(const char *), "
    "__sanitizer_print_stack_trace(void); if (!said) { said = 1; __sanitizer_report_error_summary("
    "\"runtime error: the function ends here without a return\"); "
    "__sanitizer_print_stack_trace(); } } return 0x5A5A5A5A; ";

/* The warning points at the closing brace. The warnings come in the source's order, and the braces
 * are marked from the last to the first, so that no mark shifts the column of a brace that is still
 * to be marked. */
static bool mark_braces(const char *source, const char *warnings, GStrv lines) {
    g_auto(GStrv) messages = g_strsplit(warnings, "\n", -1);
    const guint line_count = g_strv_length(lines);
    bool marked = false;
    for (guint i = g_strv_length(messages); i-- > 0;) {
        if (!g_str_has_prefix(messages[i], source) ||
            strstr(messages[i], "warning: control reaches end") == NULL) {
            continue;
        }
        char *rest = messages[i] + strlen(source);
        const guint64 line = g_ascii_strtoull(rest + 1, &rest, 10) - 1;
        const guint64 column = g_ascii_strtoull(rest + 1, NULL, 10) - 1;
        if (line < line_count && column < strlen(lines[line]) && lines[line][column] == '}') {
            g_autofree char *old = lines[line];
            lines[line] = g_strdup_printf("%.*s%s%s", (int)column, old, mark, old + column);
            marked = true;
        }
    }
    return marked;
}

/* `static` is defined away, because a static function with no `return` at all would get another
 * warning, which has no column. */
bool missing_return_mark(const NativeSource *native, char **copy, GError **error) {
    const char *compiler = native->language->tool;
    const char *source = native->source;
    g_auto(ProgramFiles) files = {0};
    if (!program_files_find(&files, native->original, native->folder, native->language, error)) {
        return false;
    }
    const char *const argv[] = {compiler,
                                "-Wreturn-type",
                                "-fdiagnostics-plain-output",
                                "-fdiagnostics-column-unit=byte",
                                "-Wno-unused-result",
                                "-DONLINE_JUDGE",
                                "-DBOJ",
                                "-Dstatic=",
                                "-S",
                                "-o",
                                "/dev/null",
                                "-x",
                                "c",
                                source,
                                NULL};
    g_auto(Child) child = {0};
    g_autoptr(GString) text = file_read(source, SIZE_MAX, error);
    g_autoptr(Access) access = toolchain_access(compiler, "/dev/null", false);
    program_files_allow(&files, access, NULL);
    if (text == NULL || !child_run((ChildCommand){.argv = argv,
                                                  .environment = WORDS("LC_ALL=C"),
                                                  .limits.seconds = 60,
                                                  .access = access},
                                   &child, error)) {
        return false;
    }
    g_auto(GStrv) lines = g_strsplit(text->str, "\n", -1);
    if (!mark_braces(source, child.last_messages->str, lines)) {
        return true;
    }
    g_autofree char *name = g_strescape(source, NULL);
    g_autofree char *marked = g_strjoinv("\n", lines);
    g_string_printf(text, "#line 1 \"%s\"\n%s", name,
                    marked + (g_str_has_prefix(marked, "\xEF\xBB\xBF") ? 3 : 0));
    *copy = scratch_new_path();
    return file_write(*copy, text, false, error);
}
