#include "bench/kattis/survey.h"

#include <math.h>

#include "bench/core/base/progress.h"
#include "bench/core/base/sorting.h"
#include "bench/core/subject/refusal.h"
#include "bench/core/subject/runner.h"
#include "bench/core/task/folder_programs.h"
#include "bench/core/task/verdict.h"
#include "bench/kattis/package_programs.h"
#include "bench/kattis/submissions.h"

enum { READINGS_NEAR_LIMIT = 3, MOST_RETIMINGS = 7 };

/* One that is a little too slow on every case would take longer than all the others together. */
enum { MOST_SLOW_CASES = 3 };

/* Between these shares of the limit, one reading does not settle a verdict. A disturbance only ever
 * adds time. */
static const NumberRange NEAR_LIMIT = {0.9, 1.25};

/* A slowest case is timed again until this is spent, and at least three times. */
static const double RETIMING_SECONDS = 2;

static void free_standing(gpointer item) {
    Standing *standing = item;
    g_clear_pointer(&standing->subject, subject_unref);
    g_array_unref(standing->readings);
    g_free(standing);
}

Survey survey_new(const Task *task) {
    return (Survey){.task = task,
                    .time_factor = 1,
                    .reach = 1,
                    .standings = g_ptr_array_new_with_free_func(free_standing),
                    .limit = NAN};
}

void survey_clear(Survey *survey) {
    g_clear_pointer(&survey->standings, g_ptr_array_unref);
    package_tests_clear(&survey->tests);
}

static Standing *add_standing(Survey *survey, const char *name, Expectation expected) {
    Standing *standing = g_new(Standing, 1);
    *standing = (Standing){
        .name = name, .expected = expected, .readings = g_array_new(FALSE, FALSE, sizeof(Reading))};
    g_ptr_array_add(survey->standings, standing);
    return standing;
}

void survey_add_entries(Survey *survey, bool only_solutions) {
    const Package *package = survey->task->package;
    for (guint i = 0; i < package->entries->len; i++) {
        const PackageEntry *entry = package_entry(package, i);
        if (only_solutions && !entry_is_solution(entry)) {
            continue;
        }
        Standing *standing = add_standing(survey, entry->name, entry->expected);
        standing->skip_reason = entry->source->skip_reason;
        standing->to_open =
            standing->skip_reason == NULL ? package_source_name(entry->source) : NULL;
    }
}

Standing *survey_add_subject(Survey *survey, const Subject *subject, Expectation expected) {
    Standing *standing = add_standing(survey, subject->name, expected);
    standing->subject = subject_ref(subject);
    return standing;
}

static bool compile_standing(void *context, guint index, GError **error) {
    const Survey *survey = context;
    Standing *standing = survey_standing(survey, index);
    if (standing->to_open == NULL) {
        return true;
    }
    const Program *program = folder_solution(folder_of(survey->task), standing->to_open, 1, error);
    standing->subject = program != NULL ? subject_ref(program->subject) : NULL;
    return program != NULL;
}

static double cut_off_seconds(const Survey *survey) {
    const Task *task = survey->task;
    return isnan(survey->limit)
               ? task->limits.seconds
               : survey->limit * task->package->time.too_slow_factor * survey->reach;
}

static bool take_reading(const Survey *survey, const Subject *subject, const PackageTest *test,
                         Reading *reading, GError **error) {
    const double cut_off = cut_off_seconds(survey);
    g_auto(Runner) runner = {0};
    if (!runner_run(&runner, runner_spec_as_judged(subject, cut_off), test->input->path, error)) {
        return false;
    }
    const GuardReport *report = &runner.child->report;
    *reading = (Reading){.seconds = (double)report_time_ns(report) / 1e9,
                         .peak_bytes = (double)report->peak_bytes,
                         .is_cut_off = runner.outcome.kind == OUTCOME_TOO_SLOW,
                         .outcome = runner.outcome};
    if (reading->is_cut_off) {
        reading->seconds = cut_off;
    }
    reading->least_seconds = reading->most_seconds = reading->seconds;
    reading->any_cut_off = reading->is_cut_off;
    const Submission submission = {test->input, &test->answer, subject, runner_output(&runner, 0)};
    return task_judge(survey->task, submission, &reading->outcome, NULL, error) &&
           (!refusal_may_explain(&reading->outcome) ||
            refusal_check_shortage(runner.spec, test->input->path, error));
}

static int by_seconds(const void *one, const void *other) {
    return smaller_first(((const Reading *)one)->seconds, ((const Reading *)other)->seconds);
}

static void widen_range(Reading *reading, const Reading *other) {
    reading->least_seconds = fmin(reading->least_seconds, other->least_seconds);
    reading->most_seconds = fmax(reading->most_seconds, other->most_seconds);
    reading->any_cut_off |= other->any_cut_off;
}

/* The one with the median time. A failure in any of them is not forgotten. It sorts them. */
static Reading sum_up(Reading *readings, size_t count) {
    qsort(readings, count, sizeof *readings, by_seconds);
    Reading middle = readings[(count - 1) / 2];
    for (size_t i = 0; i < count; i++) {
        widen_range(&middle, &readings[i]);
        if (outcome_ok(&middle.outcome) && !readings[i].is_cut_off) {
            middle.outcome = readings[i].outcome;
        }
    }
    return middle;
}

/* For a submission that no case has shown to be too slow yet. */
static bool read_case(const Survey *survey, const Subject *subject, const PackageTest *test,
                      Reading *reading, GError **error) {
    Reading readings[READINGS_NEAR_LIMIT];
    if (!take_reading(survey, subject, test, &readings[0], error)) {
        return false;
    }
    const double share = readings[0].seconds / survey->limit;
    const size_t count =
        share > NEAR_LIMIT.least && share < NEAR_LIMIT.most ? READINGS_NEAR_LIMIT : 1;
    for (size_t i = 1; i < count; i++) {
        if (!take_reading(survey, subject, test, &readings[i], error)) {
            return false;
        }
    }
    *reading = sum_up(readings, count);
    return true;
}

typedef struct {
    const Survey *survey;
    GPtrArray *standings;
} Heat;

/* To set a limit, an accepted submission's slowest case is needed however slow it is. */
static guint most_slow_cases(const Survey *survey, const Standing *standing) {
    if (survey->reach > 1 && expectation_is_accepted(standing->expected)) {
        return G_MAXUINT;
    }
    return MOST_SLOW_CASES * survey->reach;
}

static bool run_standing(void *context, guint index, GError **error) {
    const Heat *heat = context;
    Standing *standing = g_ptr_array_index(heat->standings, index);
    const Survey *survey = heat->survey;
    guint slow_cases = 0;
    for (guint i = 0; i < survey->tests.valid->len; i++) {
        Reading reading;
        const PackageTest *test = survey_test(survey, i);
        const bool was_read = slow_cases == 0
                                  ? read_case(survey, standing->subject, test, &reading, error)
                                  : take_reading(survey, standing->subject, test, &reading, error);
        if (!was_read) {
            return false;
        }
        g_array_append_val(standing->readings, reading);
        if (reading.is_cut_off || reading.seconds > standing_slowest(standing)->seconds) {
            standing->slowest = i;
        }
        slow_cases += reading.seconds > survey->limit ? 1 : 0;
        const bool has_more = i + 1 < survey->tests.valid->len;
        if (reading.is_cut_off || (has_more && slow_cases == most_slow_cases(survey, standing))) {
            standing_reading(standing, standing->slowest)->is_cut_off = true;
            break;
        }
    }
    return true;
}

/* The package's own accepted submissions, and not a user's program beside them. */
static bool sets_limit(const Standing *standing) {
    return standing->to_open != NULL && expectation_is_accepted(standing->expected);
}

static bool run_heat(const Survey *survey, bool only_accepted, GError **error) {
    g_autoptr(GPtrArray) standings = g_ptr_array_new();
    for (guint i = 0; i < survey->standings->len; i++) {
        Standing *standing = survey_standing(survey, i);
        const bool can_run = standing->subject != NULL && outcome_ok(&standing->subject->unfit);
        if (can_run && standing->readings->len == 0 && (!only_accepted || sets_limit(standing))) {
            g_ptr_array_add(standings, standing);
        }
    }
    return package_stage(standings->len, run_standing, &(Heat){survey, standings},
                         only_accepted ? "finding the time limit" : "running the submissions",
                         error);
}

/* One that never ends is left out, and then fails the limit that the others give. */
static bool derive_limit(Survey *survey, GError **error) {
    double slowest = NAN;
    for (guint i = 0; i < survey->standings->len; i++) {
        const Standing *standing = survey_standing(survey, i);
        const Reading *reading = standing_slowest(standing);
        if (sets_limit(standing) && reading != NULL && !reading->is_cut_off) {
            slowest = fmax(slowest, reading->seconds);
        }
    }
    if (isnan(slowest)) {
        return failure(error, EXIT_USAGE,
                       "%s states no time limit, and no accepted submission runs to its end here. "
                       "Give one as limits.time_limit in " PACKAGE_FILE,
                       survey->task->folder);
    }
    const TimeRules *time = &survey->task->package->time;
    survey->limit =
        time->resolution * fmax(1, ceil(slowest * time->accepted_factor / time->resolution));
    survey->limit *= survey->time_factor;
    return true;
}

bool survey_prepare(Survey *survey, GError **error) {
    return survey->tests.all != NULL ||
           (package_stage(survey->standings->len, compile_standing, survey,
                          "compiling the submissions", error) &&
            package_tests_make(&survey->tests, survey->task, survey->compares, error));
}

bool survey_run(Survey *survey, GError **error) {
    if (!survey_prepare(survey, error)) {
        return false;
    }
    if (isnan(survey->limit)) {
        survey->limit = survey->task->package->time.stated * survey->time_factor;
    }
    if (isnan(survey->limit) && (!run_heat(survey, true, error) || !derive_limit(survey, error))) {
        return false;
    }
    return run_heat(survey, false, error);
}

/* The first reading was picked for being the greatest, so it has no say in the median. Its outcome
 * still counts, and so does its time for the range. */
static bool retime(const Survey *survey, Standing *standing, GError **error) {
    Reading *slowest = standing_reading(standing, standing->slowest);
    Reading readings[MOST_RETIMINGS];
    size_t count = 0;
    for (double spent = 0;
         count < READINGS_NEAR_LIMIT || (count < MOST_RETIMINGS && spent < RETIMING_SECONDS);
         count++) {
        if (!take_reading(survey, standing->subject, survey_test(survey, standing->slowest),
                          &readings[count], error)) {
            return false;
        }
        spent += readings[count].seconds;
    }
    const Reading first = *slowest;
    *slowest = sum_up(readings, count);
    slowest->outcome = outcome_ok(&first.outcome) ? slowest->outcome : first.outcome;
    widen_range(slowest, &first);
    return true;
}

bool survey_retime(Survey *survey, GError **error) {
    Progress progress = progress_start();
    bool going = true;
    for (guint i = 0; going && i < survey->standings->len; i++) {
        Standing *standing = survey_standing(survey, i);
        const Reading *slowest = standing_slowest(standing);
        progress_show(&progress, (double)i / survey->standings->len, "timing the slowest cases");
        going = slowest == NULL || slowest->is_cut_off || retime(survey, standing, error);
    }
    progress_clear(&progress);
    return going;
}

CaseVerdict survey_verdict(const Survey *survey, const Reading *reading) {
    if (reading->is_cut_off || reading->seconds > survey->limit) {
        return CASE_TOO_SLOW;
    }
    if (outcome_ok(&reading->outcome)) {
        return CASE_ACCEPTED;
    }
    return outcome_status(reading->outcome.kind) == STATUS_WRONG ? CASE_WRONG : CASE_CRASH;
}

CaseVerdicts survey_verdicts(const Survey *survey, const Standing *standing) {
    CaseVerdicts found = outcome_ok(&standing->subject->unfit) ? 0 : CASE_NOT_COMPILED;
    for (guint i = 0; i < standing->readings->len; i++) {
        found |= survey_verdict(survey, standing_reading(standing, i));
    }
    return found;
}
