#include "bench/kattis/verification.h"

#include <math.h>

#include "bench/core/base/progress.h"
#include "bench/core/subject/refusal.h"
#include "bench/core/task/folder.h"
#include "bench/judge/check/batch.h"
#include "bench/kattis/package_programs.h"
#include "bench/kattis/package_task.h"
#include "bench/kattis/submissions.h"

/* A submission that is a little too slow on every case would take longer than all the others
 * together, so it is stopped after this many. */
enum { MOST_SLOW_CASES = 3 };

/* A run goes on to at least this multiple of the limit, even if the package's margin is smaller. A
 * run that is cut off is not repeated, and noise could carry one just over the limit. */
static const double LEAST_MARGIN = 1.25;

/* A slowest case is timed again until these seconds are spent, within these bounds on the runs. */
static const double RETIMING_SECONDS = 2;
enum { FEWEST_RETIMINGS = 3, MOST_RETIMINGS = 7 };

static void free_result(gpointer item) {
    SubmissionResult *result = item;
    g_clear_pointer(&result->subject, subject_unref);
    g_array_unref(result->trials);
    diagnosis_clear(&result->diagnosis);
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
        .name = name, .expected = expected, .trials = g_array_new(FALSE, TRUE, sizeof(Trial))};
    g_array_set_clear_func(result->trials, (GDestroyNotify)trial_clear);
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

/* While the limit is still to be found from the submissions, no time is too slow. */
static TimeLimit time_limit_of(const Verification *verification) {
    const Task *task = verification->task;
    if (isnan(verification->limit)) {
        return (TimeLimit){INFINITY, task->limits.seconds};
    }
    const double margin = package_of(task)->time.too_slow_factor * verification->reach;
    return (TimeLimit){verification->limit, verification->limit * fmax(margin, LEAST_MARGIN)};
}

/* A failure may be due to a limit of the user's, such as ulimit -v, and then there is no verdict.
 */
static bool check_shortage(const Subject *subject, const Trial *trial, double stop_seconds,
                           GError **error) {
    return !trial_has_fault(trial) || !refusal_may_explain(&trial->outcome) ||
           refusal_check_shortage(trial_spec(subject, stop_seconds), trial->test->input->path,
                                  error);
}

/* One submission's way through the cases. Submissions run side by side, and so the batch of each
 * runs one case at a time. */
typedef struct {
    double limit; /* or NAN */
    guint slow_cases, most_slow_cases;
} Progression;

/* Once a case has been too slow, the verdict is settled, so each later case is run only once. */
static bool run_case(const Batch *batch, const Test *test, Trial *trial, GError **error) {
    const Progression *progression = batch->context;
    BatchRunner *run = progression->slow_cases == 0 ? batch_run_by_rule : batch_run_once;
    if (!run(batch, test, trial, error)) {
        return false;
    }
    g_string_free(g_steal_pointer(&trial->output), TRUE);
    if (trial->outcome.kind != OUTCOME_CRASH) {
        g_free(trial->messages);
        trial->messages = g_strdup("");
    }
    return check_shortage(batch->subject, trial, batch->limit.stop_seconds, error);
}

/* A package may state several verdicts for a submission, so only slowness ends its cases. */
static bool goes_on(void *context, const Trial *trial) {
    Progression *progression = context;
    progression->slow_cases += trial->time.seconds > progression->limit ? 1 : 0;
    return !trial->time.is_cut_off && progression->slow_cases < progression->most_slow_cases;
}

/* How many slow cases end a submission's run. With a `reach` above 1 an accepted submission is
 * never ended so, because the advice on the limit needs its slowest case however slow that is. */
static guint most_slow_cases(const Verification *verification, const SubmissionResult *result) {
    if (verification->reach > 1 && expectation_is_accepted(result->expected)) {
        return G_MAXUINT;
    }
    return MOST_SLOW_CASES * verification->reach;
}

static void take_trials(Batch *batch, SubmissionResult *result) {
    for (guint i = 0; i < batch->tests->len && batch_trial(batch, i) != NULL; i++) {
        g_array_set_size(result->trials, i + 1);
        Trial *trial = submission_trial(result, i);
        trial_move(trial, batch_trial(batch, i));
        if (trial->time.is_cut_off || trial->time.seconds > submission_slowest(result)->seconds) {
            result->slowest = i;
        }
    }
    if (result->trials->len < batch->tests->len) {
        submission_trial(result, result->slowest)->time.is_cut_off = true;
    }
}

/* The submissions that run under one limit. */
typedef struct {
    const Verification *verification;
    GPtrArray *results;
} Heat;

static bool run_submission(void *context, guint index, GError **error) {
    const Heat *heat = context;
    const Verification *verification = heat->verification;
    SubmissionResult *result = g_ptr_array_index(heat->results, index);
    Progression progression = {.limit = verification->limit,
                               .most_slow_cases = most_slow_cases(verification, result)};
    g_auto(Batch) batch = {.task = verification->task,
                           .subject = result->subject,
                           .tests = verification->tests.valid,
                           .limit = time_limit_of(verification),
                           .run = run_case,
                           .watch = goes_on,
                           .context = &progression};
    if (!batch_run(&batch, result->name, error)) {
        return false;
    }
    take_trials(&batch, result);
    return true;
}

/* Only the package's own submissions set its limit, and not a user's program beside them. */
static bool sets_limit(const SubmissionResult *result) {
    return result->to_open != NULL && result->expected.bound == LIMIT_LOWER_BOUND;
}

static bool run_heat(const Verification *verification, bool only_accepted, GError **error) {
    g_autoptr(GPtrArray) results = g_ptr_array_new();
    for (guint i = 0; i < verification->results->len; i++) {
        SubmissionResult *result = verification_result(verification, i);
        const bool can_run = result->subject != NULL && outcome_ok(&result->subject->unfit);
        if (can_run && result->trials->len == 0 && (!only_accepted || sets_limit(result))) {
            g_ptr_array_add(results, result);
        }
    }
    return package_stage(results->len, run_submission, &(Heat){verification, results},
                         only_accepted ? "finding the time limit" : "running the submissions",
                         error);
}

/* A submission that never ends has no say, and then fails the limit that the others give. */
static bool derive_limit(Verification *verification, GError **error) {
    double slowest = NAN;
    for (guint i = 0; i < verification->results->len; i++) {
        const SubmissionResult *result = verification_result(verification, i);
        const CpuTime *time = submission_slowest(result);
        if (sets_limit(result) && time != NULL && !time->is_cut_off) {
            slowest = fmax(slowest, time->seconds);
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
    return verification->tests.valid != NULL ||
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

/* Times the submission's slowest case again. The earlier trial was picked for being the slowest, so
 * it is left out of the median. A fault in it still counts, and its time still widens the range. */
static bool retime(const Verification *verification, SubmissionResult *result, GError **error) {
    Trial *earlier = submission_trial(result, result->slowest);
    const double stop_seconds = time_limit_of(verification).stop_seconds;
    Trial runs[MOST_RETIMINGS] = {0};
    size_t count = 0;
    bool ran = true;
    for (double spent = 0;
         ran && (count < FEWEST_RETIMINGS || (count < MOST_RETIMINGS && spent < RETIMING_SECONDS));
         count++) {
        ran = trial_run(verification->task, result->subject, earlier->test, stop_seconds,
                        &runs[count], error) &&
              check_shortage(result->subject, &runs[count], stop_seconds, error);
        spent += runs[count].time.seconds;
    }
    g_auto(Trial) median = {0};
    trial_of_median(runs, count, &median);
    if (!ran) {
        return false;
    }
    cpu_time_widen(&median.time, earlier->time);
    if (trial_has_fault(earlier)) {
        earlier->time = median.time;
    } else {
        trial_move(earlier, &median);
    }
    return true;
}

bool verification_retime(Verification *verification, GError **error) {
    Progress progress = progress_start();
    bool going = true;
    for (guint i = 0; going && i < verification->results->len; i++) {
        SubmissionResult *result = verification_result(verification, i);
        const CpuTime *slowest = submission_slowest(result);
        progress_show(&progress, (double)i / verification->results->len,
                      "timing the slowest cases");
        going = slowest == NULL || slowest->is_cut_off || retime(verification, result, error);
    }
    progress_clear(&progress);
    return going;
}

/* The time decides, and not the trial's outcome, since the limit may have been found after the run.
 */
CaseVerdict verification_verdict(const Verification *verification, const Trial *trial) {
    if (trial->time.is_cut_off || trial->time.seconds > verification->limit) {
        return CASE_TOO_SLOW;
    }
    if (!trial_has_fault(trial)) {
        return CASE_ACCEPTED;
    }
    return outcome_status(trial->outcome.kind) == STATUS_WRONG ? CASE_WRONG : CASE_CRASH;
}

CaseVerdicts verification_verdicts(const Verification *verification,
                                   const SubmissionResult *result) {
    CaseVerdicts found = outcome_ok(&result->subject->unfit) ? 0 : CASE_NOT_COMPILED;
    for (guint i = 0; i < result->trials->len; i++) {
        found |= verification_verdict(verification, submission_trial(result, i));
    }
    return found;
}
