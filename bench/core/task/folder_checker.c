#include "bench/core/task/folder_checker.h"

#include "bench/core/base/format.h"
#include "bench/core/base/pattern.h"
#include "bench/core/task/checker.h"
#include "bench/core/task/helper_run.h"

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

static bool read_verdict(const HelperRun *helper, const Input *input, const char *doubt,
                         Acceptance *acceptance, GError **error) {
    const Runner *runner = &helper->runner;
    const Child *child = runner->child;
    if (outcome_ok(&runner->outcome)) {
        acceptance->is_right = true;
        return true;
    }
    const bool says_wrong = child->report.ending == ENDING_EXITED &&
                            (child->report.code == 1 || child->report.code == 2);
    if (!says_wrong || died_of_exception(child)) {
        return helper_run_blame(helper, input, error);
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
    g_auto(HelperRun) helper = {0};
    if (!helper_run_prepare(&helper, folder, "the checker", folder->checker, error)) {
        return false;
    }
    helper_run_add_file(&helper, input->path);
    helper_run_add_file(&helper, files.output);
    helper_run_add_file(&helper, files.answer);
    return helper_run_run(&helper, error) &&
           read_verdict(&helper, input, files.doubt, acceptance, error);
}

bool folder_append_checker_key(Folder *folder, const Input *input G_GNUC_UNUSED, GString *key,
                               GError **error) {
    g_auto(HelperRun) helper = {0};
    if (!helper_run_prepare(&helper, folder, "the checker", folder->checker, error)) {
        return false;
    }
    g_string_append(key, helper_run_key(&helper));
    return true;
}
