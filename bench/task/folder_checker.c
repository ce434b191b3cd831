#include "bench/task/folder_checker.h"

#include "bench/support/format.h"
#include "bench/support/pattern.h"
#include "bench/task/checker.h"
#include "bench/task/errand.h"

enum { SHOWN_LETTERS = 600 };

bool folder_output_rules(const Folder *folder, const Input *input G_GNUC_UNUSED, OutputRules *rules,
                         GError **error G_GNUC_UNUSED) {
    *rules = (OutputRules){folder->checker != NULL, folder->comparison};
    return true;
}

/* An uncaught error ends Python, Java and Node with status 1, and Go with 2. */
static bool died_of_exception(const Child *child) {
    return pattern_found("(?m)^(Traceback \\(most recent call|Exception in thread |"
                         "panic: |SyntaxError|Node\\.js v\\d)",
                         child->last_messages->str);
}

static bool read_verdict(const Errand *errand, const Input *input, const char *doubt,
                         Acceptance *acceptance, GError **error) {
    const Runner *runner = &errand->runner;
    const Child *child = runner->child;
    if (outcome_ok(&runner->outcome)) {
        acceptance->is_right = true;
        return true;
    }
    const bool says_wrong = child->report.ending == ENDING_EXITED &&
                            (child->report.code == 1 || child->report.code == 2);
    if (!says_wrong || died_of_exception(child)) {
        return errand_blame(errand, input, error);
    }
    const char *said = *child->messages != '\0' ? child->messages : runner_output(runner, 0)->str;
    if (doubt != NULL) {
        g_autofree char *printable = format_printable(said, true);
        g_autofree char *shown = format_shortened(g_strstrip(printable), SHOWN_LETTERS);
        return failure(error, EXIT_USAGE, "on %s, the checker %s, so no variant is blamed%s%s",
                       input->name, doubt, *shown != '\0' ? ". It said:\n" : "", shown);
    }
    acceptance->complaint = checker_complaint(said);
    return true;
}

bool folder_run_checker(Folder *folder, const Input *input, CheckedFiles files,
                        Acceptance *acceptance, GError **error) {
    g_auto(Errand) errand = {0};
    if (!errand_prepare(&errand, folder, "the checker", folder->checker, error)) {
        return false;
    }
    errand_add_file(&errand, input->path);
    errand_add_file(&errand, files.output);
    errand_add_file(&errand, files.answer);
    return errand_run(&errand, error) &&
           read_verdict(&errand, input, files.doubt, acceptance, error);
}

bool folder_append_checker_key(Folder *folder, const Input *input G_GNUC_UNUSED, GString *key,
                               GError **error) {
    g_auto(Errand) errand = {0};
    if (!errand_prepare(&errand, folder, "the checker", folder->checker, error)) {
        return false;
    }
    g_string_append(key, errand_key(&errand));
    return true;
}
