#include "bench/kattis/package_check.h"

#include <math.h>

#include "bench/judge/diagnose/sanitizers.h"
#include "bench/kattis/package_programs.h"
#include "bench/kattis/package_task.h"
#include "bench/kattis/verification_text.h"

/* One of the package's own submissions keeps its stated verdict. Any other must be accepted. */
static const SubmissionResult *add_given(Verification *verification, const Judging *judging,
                                         const char *given, GError **error) {
    const Package *package = package_of(verification->task);
    const PackageEntry *entry = package_find_entry(package, given);
    g_autoptr(Subject) subject =
        task_open_subject(verification->task, given, judging->opening, error);
    if (subject == NULL) {
        return NULL;
    }
    if (isnan(package->time.stated)) {
        verification_add_entries(verification, true);
    }
    return verification_add_subject(verification, subject,
                                    entry != NULL ? entry->expected : EXPECT_ACCEPTED);
}

/* The package's rules decide the verdict, so whatever the sanitizers find is only a warning. */
static bool warn_of_undefined(const Verification *verification, const SubmissionResult *result,
                              GError **error) {
    g_auto(SanitizerSearch) search = {.task = verification->task,
                                      .subject = result->subject,
                                      .plan = sanitizer_plan_spread(verification->tests.valid),
                                      .has_timed_out = submission_slowest(result)->is_cut_off};
    if (!sanitizer_search_run(&search, error)) {
        return false;
    }
    if (search.found_on != NULL) {
        tree_warn(&package_of(verification->task)->tree, "undefined behaviour at %s, on %s: %s",
                  search.finding.line.where, search.found_on->input->name,
                  search.finding.line.what);
    }
    return true;
}

static bool needs_sanitizers(const SubmissionResult *result) {
    return expectation_is_accepted(result->expected) && result->trials->len > 0 &&
           sanitizers_take(result->subject);
}

/* The first trial that crashed or was too slow against the stated verdict; or NULL. No line can be
 * named for a wrong answer. */
static const Trial *trial_to_diagnose(const Verification *verification,
                                      const SubmissionResult *result) {
    const Trial *trial = verification_first_surprise(verification, result);
    const bool has_line = trial != NULL && (verification_verdict(verification, trial) &
                                            (CASE_CRASH | CASE_TOO_SLOW)) != 0;
    return has_line ? trial : NULL;
}

typedef struct {
    const Verification *verification;
    GPtrArray *results;
} Examining;

static bool examine_one(void *context, guint index, GError **error) {
    const Examining *examining = context;
    const Verification *verification = examining->verification;
    SubmissionResult *result = g_ptr_array_index(examining->results, index);
    if (needs_sanitizers(result) && !warn_of_undefined(verification, result, error)) {
        return false;
    }
    const Trial *trial = trial_to_diagnose(verification, result);
    if (trial == NULL) {
        return true;
    }
    if (verification_verdict(verification, trial) == CASE_CRASH) {
        return diagnosis_make(verification->task, result->subject, trial, &result->diagnosis,
                              error);
    }
    return trial_waited(trial) ||
           hot_lines_find(result->subject, trial->test, result->diagnosis.hot_lines, error);
}

static bool examine_submissions(const Verification *verification, GError **error) {
    g_autoptr(GPtrArray) results = g_ptr_array_new();
    for (guint i = 0; i < verification->results->len; i++) {
        SubmissionResult *result = verification_result(verification, i);
        if (needs_sanitizers(result) || trial_to_diagnose(verification, result) != NULL) {
            g_ptr_array_add(results, result);
        }
    }
    return package_stage(results->len, examine_one, &(Examining){verification, results},
                         "looking for undefined behaviour and slow lines", error);
}

static bool save_failing_input(const Verification *verification, const SubmissionResult *result,
                               FailingFile file, GError **error) {
    const Trial *trial = verification_first_surprise(verification, result);
    if (trial == NULL) {
        return true;
    }
    const Task *task = verification->task;
    g_autofree char *path = failing_file_save(task, task->name, trial->test, file, error);
    if (path != NULL) {
        say("the input of %s is saved in %s", trial->test->input->name, path);
    }
    return path != NULL;
}

bool package_check(const Judging *judging, const char *given, OutputFormat format, FailingFile file,
                   ExitStatus *status, GError **error) {
    g_auto(Verification) verification = verification_new(judging->task);
    verification.time_factor = judging->settings.time_factor;
    verification.compares = given == NULL;
    const SubmissionResult *only = NULL;
    if (given == NULL) {
        verification_add_entries(&verification, false);
    } else {
        only = add_given(&verification, judging, given, error);
    }
    if ((given != NULL && only == NULL) || !verification_run(&verification, error)) {
        return false;
    }
    if (only != NULL) {
        /* The other submissions ran only to give the time limit, so they are not shown. */
        g_ptr_array_remove_range(verification.results, 0, verification.results->len - 1);
    }
    if (!examine_submissions(&verification, error)) {
        return false;
    }
    g_autoptr(GString) text = verification_text(&verification, format);
    fputs(text->str, stdout);
    fflush(stdout);
    for (guint i = 0; format == OUTPUT_CSV && i < verification.tests.invalid->len; i++) {
        const InvalidCase *invalid = package_invalid_case(&verification.tests, i);
        say("%s is not valid: %s", invalid->name, invalid->objection);
    }
    *status = verification_is_as_stated(&verification) ? EXIT_OK : EXIT_WRONG;
    return only == NULL || save_failing_input(&verification, only, file, error);
}
