#include "bench/judge/check/trial.h"

#include <math.h>

#include "bench/core/task/verdict.h"

/* How long a subject may sleep or wait for a disk. Its waits for a CPU do not count. */
static const double WAITING_SECONDS = 5;

/* A batch keeps every trial, and a folder's outputs may have hundreds of megabytes each. */
enum { LONGEST_KEPT_OUTPUT = 1 << 16 };

/* A variant behind a harness could run in a worker too, but it is checked as a whole program. */
RunnerSpec trial_spec(const Subject *subject, double stop_seconds) {
    RunnerSpec spec = {.subject = subject,
                       .mode = subject->kind == SUBJECT_HARNESSED ? RUN_AS_PROCESS : RUN_AS_USUAL,
                       .limits = subject_limits_of(subject, stop_seconds)};
    spec.limits.seconds = stop_seconds + WAITING_SECONDS;
    return spec;
}

/* A worker's CPU time includes its own start, which is no part of the subject's solve. The time of
 * the solve alone stands in for it, unless threads have made that less than their CPU time. */
static double cpu_seconds(const Runner *runner) {
    const GuardReport *report = &runner->child->report;
    const bool solved_in_worker =
        runner->child == &runner->worker.child && outcome_ok(&runner->outcome);
    const double nanoseconds = (double)report->cpu_ns;
    return (solved_in_worker && !report->has_threads ? fmin(nanoseconds, runner->cost_ns)
                                                     : nanoseconds) /
           1e9;
}

static void take_run(Trial *trial, Runner *runner, double stop_seconds) {
    const Child *child = runner->child;
    const bool is_cut_off = runner->outcome.kind == OUTCOME_TOO_SLOW;
    const double seconds = is_cut_off ? stop_seconds : cpu_seconds(runner);
    trial->outcome = runner->outcome;
    trial->not_loaded = runner->not_loaded;
    trial->time = (CpuTime){.seconds = seconds,
                            .is_cut_off = is_cut_off,
                            .least_seconds = seconds,
                            .most_seconds = seconds,
                            .any_cut_off = is_cut_off};
    trial->report = child->report;
    trial->output = g_ptr_array_steal_index(runner->outputs, 0);
    trial->messages = g_strdup(child->last_messages != NULL ? child->last_messages->str : "");
    trial->message_bytes = child->message_bytes;
}

bool trial_run(const Task *task, const Subject *subject, const Test *test, double stop_seconds,
               Trial *trial, GError **error) {
    g_auto(TestFile) file = {0};
    g_auto(Runner) runner = {0};
    if (!test_file_open(&file, test, error) ||
        !runner_run(&runner, trial_spec(subject, stop_seconds), file.path, error)) {
        return false;
    }
    g_auto(Trial) fresh = {.test = test_ref(test)};
    take_run(&fresh, &runner, stop_seconds);
    const Submission submission = {test->input, &test->answer, subject, fresh.output};
    if (!task_judge(task, submission, &fresh.outcome, &fresh.note, error)) {
        return false;
    }
    if (outcome_ok(&fresh.outcome) && fresh.output->len > LONGEST_KEPT_OUTPUT) {
        g_string_free(fresh.output, TRUE);
        fresh.output = g_string_new(NULL);
    }
    trial_move(trial, &fresh);
    return true;
}

void trial_move(Trial *to, Trial *from) {
    trial_clear(to);
    *to = *from;
    *from = (Trial){0};
}

void trial_clear(Trial *trial) {
    if (trial->output != NULL) {
        g_string_free(trial->output, TRUE);
    }
    g_clear_pointer(&trial->test, test_unref);
    g_free(trial->messages);
    *trial = (Trial){0};
}
