#include "bench/kattis/package_check.h"

#include <math.h>

#include "bench/core/base/files.h"
#include "bench/kattis/package_programs.h"
#include "bench/kattis/survey_sanitizers.h"
#include "bench/kattis/survey_text.h"

/* One of the package's own submissions keeps its stated verdict. Any other must be accepted. */
static const Standing *add_given(Survey *survey, const Judging *judging, const char *given,
                                 GError **error) {
    const Package *package = survey->task->package;
    const PackageEntry *entry = package_find_entry(package, given);
    g_autoptr(Subject) subject = task_open_subject(survey->task, given, judging->opening, error);
    if (subject == NULL) {
        return NULL;
    }
    if (isnan(package->time.stated)) {
        survey_add_entries(survey, true);
    }
    return survey_add_subject(survey, subject, entry != NULL ? entry->expected : EXPECT_ACCEPTED);
}

static bool save_failing_input(const Survey *survey, const Standing *standing, FailingFile file,
                               GError **error) {
    const PackageTest *test = survey_first_surprise(survey, standing);
    if (test == NULL) {
        return true;
    }
    g_autoptr(GBytes) bytes = file_map(test->input->path, error);
    g_autofree char *path =
        bytes != NULL ? failing_file_save(survey->task, survey->task->name, bytes, file, error)
                      : NULL;
    if (path != NULL) {
        say("the input of %s is saved in %s", test->input->name, path);
    }
    return path != NULL;
}

bool package_check(const Judging *judging, const char *given, OutputFormat format, FailingFile file,
                   ExitStatus *status, GError **error) {
    g_auto(Survey) survey = survey_new(judging->task);
    survey.time_factor = judging->settings.time_factor;
    survey.compares = given == NULL;
    const Standing *only = NULL;
    if (given == NULL) {
        survey_add_entries(&survey, false);
    } else {
        only = add_given(&survey, judging, given, error);
    }
    if ((given != NULL && only == NULL) || !survey_run(&survey, error)) {
        return false;
    }
    if (only != NULL) {
        /* The others have given the limit, which is all that they were for. */
        g_ptr_array_remove_range(survey.standings, 0, survey.standings->len - 1);
    }
    if (!survey_warn_of_undefined(&survey, error)) {
        return false;
    }
    g_autoptr(GString) text = survey_text(&survey, format);
    fputs(text->str, stdout);
    fflush(stdout);
    for (guint i = 0; format == OUTPUT_CSV && i < survey.tests.all->len; i++) {
        const PackageTest *test = package_test(&survey.tests, i);
        if (test->objection != NULL) {
            say("%s is not valid: %s", test->input->name, test->objection);
        }
    }
    *status = survey_is_as_stated(&survey) ? EXIT_OK : EXIT_WRONG;
    return only == NULL || save_failing_input(&survey, only, file, error);
}
