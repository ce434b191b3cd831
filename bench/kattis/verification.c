#include "bench/kattis/verification.h"

#include <math.h>

#include "bench/core/base/progress.h"
#include "bench/core/base/sorting.h"
#include "bench/core/subject/refusal.h"
#include "bench/core/subject/runner.h"
#include "bench/core/task/folder.h"
#include "bench/core/task/verdict.h"
#include "bench/kattis/package_programs.h"
#include "bench/kattis/package_task.h"
#include "bench/kattis/submissions.h"

enum { READINGS_NEAR_LIMIT = 3, MOST_RETIMINGS = 7 };

/* One that is a little too slow on every case would take longer than all the others together. */
enum { MOST_SLOW_CASES = 3 };

/* Between these shares of the limit, one reading does not settle a verdict. A disturbance only ever
 * adds time. */
static const NumberRange NEAR_LIMIT = {0.9, 1.25};

/* A slowest case is timed again until this is spent, and at least three times. */
static const double RETIMING_SECONDS = 2;

static void free_result(gpointer item) {
    SubmissionResult *result = item;
    g_clear_pointer(&result->subject, subject_unref);
    g_array_unref(result->readings);
    g_free(result);
}

Verification verification_new(const Task *task) {
    return (Verification){.task = task,
                          .time_factor = 1,
                          .reach = 1,
                          .results = g_ptr_array_new_with_free_func(free_result),
                          .limit = NAN};
}

void verification_clear(Verification *verification) {
    g_clear_pointer(&verification->results, g_ptr_array_unref);
    package_tests_clear(&verification->tests);
}

static SubmissionResult *add_result(Verification *verification, const char *name,
                                    Expectation expected) {
    SubmissionResult *result = g_new(SubmissionResult, 1);
    *result = (SubmissionResult){
        .name = name, .expected = expected, .readings = g_array_new(FALSE, FALSE, sizeof(Reading))};
    g_ptr_array_add(verification->results, result);
    return result;
}

void verification_add_entries(Verification *verification, bool only_solutions) {
    const Package *package = package_of(verification->task);
    for (guint i = 0; i < package->entries->len; i++) {
        const PackageEntry *entry = package_entry(package, i);
        if (only_solutions && !entry_is_solution(entry) &&
            !(isnan(package->time.stated) && entry_sets_limit(entry))) {
            continue;
        }
        SubmissionResult *result = add_result(verification, entry->name, entry->expected);
        result->skip_reason = entry->source->skip_reason;
        result->to_open = result->skip_reason == NULL ? package_source_name(entry->source) : NULL;
    }
}

SubmissionResult *verification_add_subject(Verification *verification, const Subject *subject,
                                           Expectation expected) {
    SubmissionResult *result = add_result(verification, subject->name, expected);
    result->subject = subject_ref(subject);
    return result;
}

static bool compile_result(void *context, guint index, GError **error) {
    const Verification *verification = context;
    SubmissionResult *result = verification_result(verification, index);
    if (result->to_open == NULL) {
        return true;
    }
    const Program *program =
        folder_solution(folder_of(verification->task), result->to_open, 1, error);
    result->subject = program != NULL ? subject_ref(program->subject) : NULL;
    return program != NULL;
}

static double cut_off_seconds(const Verification *verification) {
    const Task *task = verification->task;
    return isnan(verification->limit)
               ? task->limits.seconds
               : verification->limit * package_of(task)->time.too_slow_factor * verification->reach;
}

static bool take_reading(const Verification *verification, const Subject *subject,
                         const PackageTest *test, Reading *reading, GError **error) {
    const double cut_off = cut_off_seconds(verification);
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
    return task_judge(verification->task, submission, &reading->outcome, NULL, error) &&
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
static bool read_case(const Verification *verification, const Subject *subject,
                      const PackageTest *test, Reading *reading, GError **error) {
    Reading readings[READINGS_NEAR_LIMIT];
    if (!take_reading(verification, subject, test, &readings[0], error)) {
        return false;
    }
    const double share = readings[0].seconds / verification->limit;
    const size_t count =
        share > NEAR_LIMIT.least && share < NEAR_LIMIT.most ? READINGS_NEAR_LIMIT : 1;
    for (size_t i = 1; i < count; i++) {
        if (!take_reading(verification, subject, test, &readings[i], error)) {
            return false;
        }
    }
    *reading = sum_up(readings, count);
    return true;
}

typedef struct {
    const Verification *verification;
    GPtrArray *results;
} Heat;

/* To set a limit, an accepted submission's slowest case is needed however slow it is. */
static guint most_slow_cases(const Verification *verification, const SubmissionResult *result) {
    if (verification->reach > 1 && expectation_is_accepted(result->expected)) {
        return G_MAXUINT;
    }
    return MOST_SLOW_CASES * verification->reach;
}

static bool run_result(void *context, guint index, GError **error) {
    const Heat *heat = context;
    SubmissionResult *result = g_ptr_array_index(heat->results, index);
    const Verification *verification = heat->verification;
    guint slow_cases = 0;
    for (guint i = 0; i < verification->tests.valid->len; i++) {
        Reading reading;
        const PackageTest *test = verification_test(verification, i);
        const bool was_read =
            slow_cases == 0 ? read_case(verification, result->subject, test, &reading, error)
                            : take_reading(verification, result->subject, test, &reading, error);
        if (!was_read) {
            return false;
        }
        g_array_append_val(result->readings, reading);
        if (reading.is_cut_off || reading.seconds > submission_slowest(result)->seconds) {
            result->slowest = i;
        }
        slow_cases += reading.seconds > verification->limit ? 1 : 0;
        const bool has_more = i + 1 < verification->tests.valid->len;
        if (reading.is_cut_off ||
            (has_more && slow_cases == most_slow_cases(verification, result))) {
            submission_reading(result, result->slowest)->is_cut_off = true;
            break;
        }
    }
    return true;
}

/* Only the package's own submissions do, and not a user's program beside them. */
static bool sets_limit(const SubmissionResult *result) {
    return result->to_open != NULL && result->expected.bound == LIMIT_LOWER_BOUND;
}

static bool run_heat(const Verification *verification, bool only_accepted, GError **error) {
    g_autoptr(GPtrArray) results = g_ptr_array_new();
    for (guint i = 0; i < verification->results->len; i++) {
        SubmissionResult *result = verification_result(verification, i);
        const bool can_run = result->subject != NULL && outcome_ok(&result->subject->unfit);
        if (can_run && result->readings->len == 0 && (!only_accepted || sets_limit(result))) {
            g_ptr_array_add(results, result);
        }
    }
    return package_stage(results->len, run_result, &(Heat){verification, results},
                         only_accepted ? "finding the time limit" : "running the submissions",
                         error);
}

/* One that never ends is left out, and then fails the limit that the others give. */
static bool derive_limit(Verification *verification, GError **error) {
    double slowest = NAN;
    for (guint i = 0; i < verification->results->len; i++) {
        const SubmissionResult *result = verification_result(verification, i);
        const Reading *reading = submission_slowest(result);
        if (sets_limit(result) && reading != NULL && !reading->is_cut_off) {
            slowest = fmax(slowest, reading->seconds);
        }
    }
    if (isnan(slowest)) {
        return failure(error, EXIT_USAGE,
                       "%s states no time limit, and no accepted submission runs to its end here. "
                       "Give one as limits.time_limit in " PACKAGE_FILE,
                       verification->task->given);
    }
    const TimeRules *time = &package_of(verification->task)->time;
    verification->limit = time_rules_derive_limit(time, slowest) * verification->time_factor;
    return true;
}

bool verification_prepare(Verification *verification, GError **error) {
    return verification->tests.all != NULL ||
           (package_stage(verification->results->len, compile_result, verification,
                          "compiling the submissions", error) &&
            package_tests_make(&verification->tests, verification->task, verification->compares,
                               error));
}

bool verification_run(Verification *verification, GError **error) {
    if (!verification_prepare(verification, error)) {
        return false;
    }
    if (isnan(verification->limit)) {
        verification->limit =
            package_of(verification->task)->time.stated * verification->time_factor;
    }
    if (isnan(verification->limit) &&
        (!run_heat(verification, true, error) || !derive_limit(verification, error))) {
        return false;
    }
    return run_heat(verification, false, error);
}

/* The first reading was picked for being the greatest, so it has no say in the median. Its outcome
 * still counts, and so does its time for the range. */
static bool retime(const Verification *verification, SubmissionResult *result, GError **error) {
    Reading *slowest = submission_reading(result, result->slowest);
    Reading readings[MOST_RETIMINGS];
    size_t count = 0;
    for (double spent = 0;
         count < READINGS_NEAR_LIMIT || (count < MOST_RETIMINGS && spent < RETIMING_SECONDS);
         count++) {
        if (!take_reading(verification, result->subject,
                          verification_test(verification, result->slowest), &readings[count],
                          error)) {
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

bool verification_retime(Verification *verification, GError **error) {
    Progress progress = progress_start();
    bool going = true;
    for (guint i = 0; going && i < verification->results->len; i++) {
        SubmissionResult *result = verification_result(verification, i);
        const Reading *slowest = submission_slowest(result);
        progress_show(&progress, (double)i / verification->results->len,
                      "timing the slowest cases");
        going = slowest == NULL || slowest->is_cut_off || retime(verification, result, error);
    }
    progress_clear(&progress);
    return going;
}

CaseVerdict verification_verdict(const Verification *verification, const Reading *reading) {
    if (reading->is_cut_off || reading->seconds > verification->limit) {
        return CASE_TOO_SLOW;
    }
    if (outcome_ok(&reading->outcome)) {
        return CASE_ACCEPTED;
    }
    return outcome_status(reading->outcome.kind) == STATUS_WRONG ? CASE_WRONG : CASE_CRASH;
}

CaseVerdicts verification_verdicts(const Verification *verification,
                                   const SubmissionResult *result) {
    CaseVerdicts found = outcome_ok(&result->subject->unfit) ? 0 : CASE_NOT_COMPILED;
    for (guint i = 0; i < result->readings->len; i++) {
        found |= verification_verdict(verification, submission_reading(result, i));
    }
    return found;
}
