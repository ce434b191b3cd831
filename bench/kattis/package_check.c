#include "bench/kattis/package_check.h"

#include <math.h>

#include "bench/core/base/files.h"
#include "bench/kattis/package_programs.h"
#include "bench/kattis/package_task.h"
#include "bench/kattis/verification_sanitizers.h"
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

static bool save_failing_input(const Verification *verification, const SubmissionResult *result,
                               FailingFile file, GError **error) {
    const PackageTest *test = verification_first_surprise(verification, result);
    if (test == NULL) {
        return true;
    }
    g_autoptr(GBytes) bytes = file_map(test->input->path, error);
    g_autofree char *path =
        bytes != NULL
            ? failing_file_save(verification->task, verification->task->name, bytes, file, error)
            : NULL;
    if (path != NULL) {
        say("the input of %s is saved in %s", test->input->name, path);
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
        /* The others have given the limit, which is all that they were for. */
        g_ptr_array_remove_range(verification.results, 0, verification.results->len - 1);
    }
    if (!verification_warn_of_undefined(&verification, error)) {
        return false;
    }
    g_autoptr(GString) text = verification_text(&verification, format);
    fputs(text->str, stdout);
    fflush(stdout);
    for (guint i = 0; format == OUTPUT_CSV && i < verification.tests.all->len; i++) {
        const PackageTest *test = package_test(&verification.tests, i);
        if (test->objection != NULL) {
            say("%s is not valid: %s", test->input->name, test->objection);
        }
    }
    *status = verification_is_as_stated(&verification) ? EXIT_OK : EXIT_WRONG;
    return only == NULL || save_failing_input(&verification, only, file, error);
}
