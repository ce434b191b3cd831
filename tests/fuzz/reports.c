/* Any bytes can be what a tool prints: a compiler, a sanitizer, a runtime, a sampler, git, nm,
 * addr2line or objdump. None is started, since the linker sends every child_run here. */
#include <stdio.h>

#include "bench/compile/fallbacks.h"
#include "bench/compile/git.h"
#include "bench/compile/missing_return.h"
#include "bench/explain/samples.h"
#include "bench/judge/hot_lines.h"
#include "bench/judge/sanitizer_report.h"
#include "bench/subject/own_code.h"
#include "tests/fuzz/fixture.h"

static const GString *printed;

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl*): the names that --wrap asks for
__typeof__(child_run) __wrap_child_run;
__typeof__(trial_run) __wrap_trial_run;
__typeof__(subject_reopen) __wrap_subject_reopen;

bool __wrap_child_run(ChildCommand command, Child *child, GError **error G_GNUC_UNUSED) {
    if (command.input != NULL) {
        remove(command.input); /* addr2line's list, of which millions would pile up */
    }
    *child = (Child){.output = g_string_new_len(printed->str, (gssize)printed->len),
                     .messages = g_strdup(""),
                     .raw_messages = g_string_new(NULL),
                     .last_messages = g_string_new(printed->str)};
    return true;
}

bool __wrap_trial_run(const Subject *subject G_GNUC_UNUSED, double cpu_seconds G_GNUC_UNUSED,
                      const Test *test G_GNUC_UNUSED, Trial *result, GError **error G_GNUC_UNUSED) {
    result->messages = g_strdup(printed->str);
    return true;
}

Subject *__wrap_subject_reopen(const Subject *subject, const Language *language G_GNUC_UNUSED,
                               Purpose purpose G_GNUC_UNUSED, GError **error G_GNUC_UNUSED) {
    return subject_ref(subject);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl*)

/* The source that the reports are about. Targets run in the project's top folder. */
#define SOURCE "bench/helpers/floor.c"

static void check_line(const SourceLine *line) {
    fixture_check_printable(g_strconcat(line->where, line->code, line->what, NULL));
}

static void read_as_messages(void) {
    g_autoptr(Subject) subject = subject_new(SUBJECT_PROGRAM, NULL, "main.py");
    subject->language = language_of_file("main.py");
    subject->source.file = g_strdup(SOURCE);
    subject->source.copy = g_strdup(SOURCE);
    subject->argv = g_strsplit("main", " ", -1);
    const Finding finding = sanitizer_report_read(subject, printed->str);
    const SourceLine traced = source_line_of_trace(subject, printed->str);
    SourceLine hot[HOT_LINES] = {0};
    hot_lines_find(subject, NULL, hot, NULL);
    check_line(&finding.line);
    check_line(&traced);
    check_line(&hot[0]);

    g_free(first_error(printed->str));
    g_autofree char *marked = NULL;
    missing_return_mark("/bin/true", SOURCE, SOURCE, &marked, NULL);
    if (marked != NULL) {
        remove(marked);
    }
}

static void read_as_binutils(void) {
    g_autofree char *path = fixture_file("printed", printed);
    g_autoptr(Profile) profile = profile_new();
    g_ptr_array_unref(samples_read(path, profile, NULL));
    g_autoptr(Binary) binary = binary_open(path, NULL);
    g_array_unref(binary_disassemble(binary, &(Function){"main", 0x1000, 0x2000}, NULL));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GString) text = fixture_text(data, size);
    printed = text;
    read_as_messages();
    read_as_binutils();
    g_strfreev(git_earlier_names(".", "a.c", "HEAD"));
    g_array_unref(git_history(".", "a..b", "a.c", NULL));
    return 0;
}
