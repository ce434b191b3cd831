#include "bench/kattis/package_checker.h"

#include <math.h>

#include "bench/core/base/files.h"
#include "bench/core/base/scratch.h"
#include "bench/core/base/words.h"
#include "bench/core/task/checker.h"
#include "bench/core/task/helper_run.h"
#include "bench/kattis/package_task.h"

enum { MESSAGE_BYTES = 1000 };

bool comparison_of_package(char *const *arguments, WordComparison *comparison, GError **error) {
    *comparison = (WordComparison){.ignores_case = true};
    for (char *const *word = arguments; *word != NULL; word++) {
        const bool is_absolute =
            g_strv_contains(WORDS("float_tolerance", "float_absolute_tolerance"), *word);
        const bool is_relative =
            g_strv_contains(WORDS("float_tolerance", "float_relative_tolerance"), *word);
        const double tolerance = word[1] != NULL ? setting_number(word[1]) : NAN;
        if (strcmp(*word, "case_sensitive") == 0) {
            comparison->ignores_case = false;
        } else if (strcmp(*word, "space_change_sensitive") == 0) {
            comparison->heeds_spaces = true;
        } else if ((is_absolute || is_relative) && tolerance >= 0) {
            comparison->has_tolerance = true;
            comparison->absolute = is_absolute ? tolerance : comparison->absolute;
            comparison->relative = is_relative ? tolerance : comparison->relative;
            word++;
        } else {
            return failure(
                error, EXIT_USAGE,
                "the package has no checker, and the usual comparison takes no '%.60s'%s", *word,
                is_absolute || is_relative ? " without a number" : "");
        }
    }
    return true;
}

bool package_output_rules(const Task *task, const Input *input, OutputRules *rules,
                          GError **error) {
    rules->has_checker = package_of(task)->checkers->len > 0;
    return rules->has_checker ||
           comparison_of_package(input_case(input)->checker_arguments, &rules->comparison, error);
}

static bool read_verdict(HelperRun *helper, const Input *input, Acceptance *acceptance,
                         GError **error) {
    Runner *runner = &helper->runner;
    const GuardReport *report = &runner->child->report;
    const bool has_verdict = report->ending == ENDING_EXITED &&
                             (report->code == STATUS_VALID || report->code == STATUS_NOT_VALID);
    if (!has_verdict) {
        if (outcome_ok(&runner->outcome)) {
            runner->outcome =
                outcome_new(OUTCOME_WRONG, "ended with exit status 0, and not 42 or 43");
        }
        return helper_run_blame(helper, input, error);
    }
    acceptance->is_right = report->code == STATUS_VALID;
    if (acceptance->is_right) {
        return true;
    }
    g_autofree char *path = g_build_filename(helper->kept_folder, "judgemessage.txt", NULL);
    g_autoptr(GString) message = NULL;
    if (!file_read_left(path, MESSAGE_BYTES, &message, error)) {
        return false;
    }
    acceptance->complaint =
        checker_complaint(message != NULL ? message->str : runner->child->messages);
    return true;
}

/* The checker starts in the folder `feedback`, and may leave a message there. */
static bool run_checker(const Task *task, const PackageSource *checker, const Input *input,
                        CheckedFiles files, const char *feedback, Acceptance *acceptance,
                        GError **error) {
    g_auto(HelperRun) helper = {0};
    if (!helper_run_start(&helper, folder_of(task), "the checker", checker->path, error)) {
        return false;
    }
    helper.input = files.output;
    helper.kept_folder = feedback;
    helper_run_add_file(&helper, input->path);
    helper_run_add_file(&helper, files.answer);
    g_autofree char *with_slash = g_strconcat(feedback, "/", NULL);
    helper_run_add_words(&helper, (char *[]){with_slash, NULL});
    helper_run_add_words(&helper, input_case(input)->checker_arguments);
    return helper_run_run(&helper, error) && read_verdict(&helper, input, acceptance, error);
}

bool package_run_checkers(const Task *task, const Input *input, CheckedFiles files,
                          Acceptance *acceptance, GError **error) {
    const GPtrArray *checkers = package_of(task)->checkers;
    bool going = true;
    acceptance->is_right = true;
    for (guint i = 0; going && acceptance->is_right && i < checkers->len; i++) {
        g_autofree char *feedback = scratch_new_folder(error);
        if (feedback == NULL) {
            return false;
        }
        going = run_checker(task, g_ptr_array_index(checkers, i), input, files, feedback,
                            acceptance, error);
        file_remove_tree(feedback);
    }
    return going;
}

bool package_append_checker_key(const Task *task, const Input *input, GString *key,
                                GError **error) {
    const GPtrArray *checkers = package_of(task)->checkers;
    for (guint i = 0; i < checkers->len; i++) {
        const PackageSource *checker = g_ptr_array_index(checkers, i);
        g_auto(HelperRun) helper = {0};
        if (!helper_run_start(&helper, folder_of(task), "the checker", checker->path, error)) {
            return false;
        }
        helper_run_add_words(&helper, input_case(input)->checker_arguments);
        g_string_append(key, helper_run_key(&helper));
    }
    return true;
}
