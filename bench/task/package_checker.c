#include "bench/task/package_checker.h"

#include "bench/support/files.h"
#include "bench/support/scratch.h"
#include "bench/support/words.h"
#include "bench/task/folder_answers.h"
#include "bench/task/folder_programs.h"

enum { MESSAGE_BYTES = 1000 };

/* In the scratch folder. The last is a folder, for the checker's message. */
typedef struct {
    char *answer, *output, *feedback;
} Files;

static bool read_verdict(Errand *errand, const Input *input, Acceptance *acceptance,
                         GError **error) {
    Runner *runner = &errand->runner;
    const GuardReport *report = &runner->child->report;
    const bool has_verdict = report->ending == ENDING_EXITED &&
                             (report->code == STATUS_VALID || report->code == STATUS_NOT_VALID);
    if (!has_verdict) {
        if (outcome_ok(&runner->outcome)) {
            runner->outcome =
                outcome_new(OUTCOME_WRONG, "ended with exit status 0, and not 42 or 43");
        }
        return blame_helper(runner, errand->role, input->name, errand->input, EXIT_USAGE, error);
    }
    acceptance->is_right = report->code == STATUS_VALID;
    if (acceptance->is_right) {
        return true;
    }
    g_autofree char *path = g_build_filename(errand->kept_folder, "judgemessage.txt", NULL);
    g_autoptr(GString) message = NULL;
    if (!file_read_left(path, MESSAGE_BYTES, &message, error)) {
        return false;
    }
    acceptance->complaint =
        checker_complaint(message != NULL ? message->str : runner->child->messages);
    return true;
}

static bool run_checker(Folder *folder, const PackageSource *checker, const Input *input,
                        Files files, Acceptance *acceptance, GError **error) {
    g_auto(Errand) errand = {0};
    if (!errand_start(&errand, folder, "the checker", checker->path, error)) {
        return false;
    }
    errand.input = files.output;
    errand.kept_folder = files.feedback;
    errand_add_file(&errand, input->path);
    errand_add_file(&errand, files.answer);
    g_autofree char *with_slash = g_strconcat(files.feedback, "/", NULL);
    errand_add_words(&errand, (char *[]){with_slash, NULL});
    errand_add_words(&errand, input->test_case->checker_arguments);
    return errand_run(&errand, folder, error) && read_verdict(&errand, input, acceptance, error);
}

static bool run_checkers(Folder *folder, const Input *input, GBytes *answer, const GString *output,
                         Acceptance *acceptance, GError **error) {
    const GPtrArray *checkers = folder->task.package->checkers;
    g_autofree char *feedback = scratch_new_folder(error);
    if (feedback == NULL) {
        return false;
    }
    g_autofree char *answer_path = scratch_new_path();
    g_autofree char *output_path = scratch_new_path();
    const GString answer_text = {.str = (char *)g_bytes_get_data(answer, NULL),
                                 .len = g_bytes_get_size(answer)};
    bool going = file_write(answer_path, &answer_text, false, error) &&
                 file_write(output_path, output, false, error);
    acceptance->is_right = true;
    for (guint i = 0; going && acceptance->is_right && i < checkers->len; i++) {
        going = run_checker(folder, g_ptr_array_index(checkers, i), input,
                            (Files){answer_path, output_path, feedback}, acceptance, error);
    }
    for (const char *const *path = WORDS(answer_path, output_path, feedback); *path != NULL;
         path++) {
        file_remove_tree(*path);
    }
    return going;
}

bool package_accepts(const Task *task, const Input *input, GBytes *answer, const GString *output,
                     Acceptance *acceptance, GError **error) {
    if (task->package->checkers->len > 0) {
        return folder_ask_checker(folder_of(task), run_checkers, input, answer, output, acceptance,
                                  error);
    }
    WordComparison comparison;
    if (!comparison_of_package(input->test_case->checker_arguments, &comparison, error)) {
        return false;
    }
    acceptance->is_right = outputs_match(answer, output, comparison);
    if (!acceptance->is_right) {
        acceptance->complaint = difference_describe(answer, output, comparison, "the answer");
    }
    return true;
}
