/* The judge's table of hooks for a built-in problem. */
#include "bench/judge/kinds/builtin_judge.h"

#include "bench/core/base/format.h"
#include "bench/core/base/scratch.h"
#include "bench/core/subject/answers.h"
#include "bench/core/task/builtin.h"
#include "bench/core/task/verdict.h"
#include "bench/judge/check/excerpt.h"
#include "bench/judge/diagnose/invisible.h"
#include "bench/lab/plan/suites.h"

/* This machine is not the judge's, so by default a subject gets a multiple of the judge's limit. */
enum { USUAL_TIME_FACTOR = 3, USUAL_CASES = 200 };

/* A tiny input has at most this fraction of the largest test's work. */
enum { TINY_FRACTION = 100 };

/* The sanitizers get one in SANITIZER_STRIDE of the random tests. A fault that they find is shrunk
 * in SANITIZER_SHRINK_TRIES tries. */
enum { SANITIZER_STRIDE = 10, SANITIZER_SHRINK_TRIES = 400 };

/* A trace of more lines than this is not worth suggesting. */
enum { LONGEST_TRACE = 250 };

static bool takes(const Task *task) {
    return builtin_problem(task) != NULL;
}

static bool make_tests(Judging *judging, GError **error) {
    const Problem *problem = builtin_problem(judging->task);
    judging->tests = judging->inputs != NULL
                         ? builtin_tests_of_files(problem, judging->inputs, error)
                         : builtin_tests_make(problem, judging->cases, judging->seed, true, error);
    return judging->tests != NULL &&
           builtin_tests_answer(judging->tests, judging->opening.rules, error);
}

/* Nothing is learnt from how far over the limit a tiny input goes, so its runs stop there. */
static bool run_tiny_test(const Batch *batch, const Test *tiny, Trial *trial, GError **error) {
    const TimeLimit limit = {batch->limit.seconds, batch->limit.seconds};
    if (!time_limit_run(batch->task, batch->subject, tiny, limit, trial, error)) {
        return false;
    }
    if (trial_timed_out(trial)) {
        trial->outcome.kind = OUTCOME_ENDLESS;
    }
    return true;
}

/* Tells a subject that does not end from one that is too slow. It does not end if it reaches the
 * limit on a tiny input. So a larger input on which it is too slow is cut to that few steps and
 * tried again, and if that times out too, the trial is that of the cut input. */
static bool run_test(const Batch *batch, const Test *test, Trial *trial, GError **error) {
    const Instance *instance = builtin_test_instance(test);
    const uint64_t tiny_steps =
        MAX(builtin_tests_largest_work(batch->tests) / TINY_FRACTION / instance->cells, 1);
    if (instance->problem->ends_by_itself || instance->steps <= tiny_steps) {
        return run_tiny_test(batch, test, trial, error);
    }
    if (!batch_run_by_rule(batch, test, trial, error)) {
        return false;
    }
    if (trial->outcome.kind != OUTCOME_TOO_SLOW) {
        return true;
    }
    g_autoptr(Test) tiny = builtin_test_cut(test, (uint32_t)tiny_steps, error);
    g_auto(Trial) on_tiny = {0};
    if (tiny == NULL || !run_tiny_test(batch, tiny, &on_tiny, error)) {
        return false;
    }
    if (trial_timed_out(&on_tiny)) {
        trial_move(trial, &on_tiny);
    }
    return true;
}

/* Looks for state that a solver keeps between calls, by solving all inputs in one process. Every
 * input has passed alone by now. Together they get ten times as long as they took alone, on top of
 * the time limit, so that a slow solver is not said to keep state. */
static bool look_for_state(const Batch *batch, SubjectCheck *check, GError **error) {
    if (!subject_has_worker(batch->subject)) {
        return true;
    }
    double alone_seconds = 0;
    for (guint i = 0; i < batch->tests->len; i++) {
        alone_seconds += (double)batch_trial(batch, i)->report.wall_ns / 1e9;
    }
    Outcome together;
    if (!builtin_run_in_workers(batch, batch->limit.seconds + 10 * alone_seconds, &together,
                                error)) {
        return false;
    }
    if (!outcome_ok(&together)) {
        check->failure.outcome = outcome_new(together.kind,
                                             "it keeps state between calls, or changes its input: "
                                             "each input passes alone, but among others it %s",
                                             together.detail);
    }
    return true;
}

static bool shrink(const Judging *judging, const Test *failing, StillFails *still_fails,
                   void *context, GError **error) {
    const ShrinkBudget budget = {SANITIZER_SHRINK_TRIES,
                                 builtin_tests_largest_work(judging->tests)};
    return builtin_shrink(failing, budget, still_fails, context, error);
}

bool builtin_would_accept(const Test *test, const gridlab_answer *numbers, const GString *output) {
    const Task *task = task_of_problem(builtin_test_instance(test)->problem);
    g_auto(Answer) answer = {.bytes = builtin_answer(numbers)};
    Outcome outcome = {OUTCOME_OK, ""};
    return task_judge(task, (Submission){test->input, &answer, NULL, output}, &outcome, NULL,
                      NULL) &&
           outcome_ok(&outcome);
}

bool builtin_run_shortened(const Batch *batch, const Test *test, Trial *trial, GError **error) {
    g_autoptr(Test) shortened =
        builtin_test_may_be_cut(test)
            ? builtin_test_cut(test, (builtin_test_instance(test)->steps + 9) / 10, error)
            : test_ref(test);
    return shortened != NULL && batch_run_once(batch, shortened, trial, error);
}

static SanitizerPlan plan_sanitizers(const Judging *judging) {
    const bool whole_inputs = judging->settings.whole_inputs;
    return (SanitizerPlan){.tests = builtin_tests_thin_out(judging->tests, SANITIZER_STRIDE),
                           .run = whole_inputs ? batch_run_once : builtin_run_shortened,
                           .is_patient = whole_inputs,
                           .ends_when_cut_off = true};
}

/* The report shows both outputs, so this names only what is hard to see in them. */
static char *describe_wrong_output(const SubjectCheck *check) {
    const GString *output = check->failure.output;
    const gridlab_answer expected = builtin_test_numbers(check->failure.test);
    g_autofree char *invisible = invisible_name(output);
    if (invisible != NULL) {
        return g_strdup_printf("its output has %s", invisible);
    }
    if (output->len == 0) {
        return g_strdup("it printed nothing");
    }
    if (check->cause.mistakes[0] != NULL && answer_is_buried(&expected, output)) {
        return g_strdup("the right answer is there, but other output surrounds it");
    }
    return g_strdup("");
}

void builtin_append_failing(const Test *found_on, guint passed, const Test *failing, bool is_shrunk,
                            GString *out) {
    g_string_append_printf(out, "Found on %s", found_on->input->name);
    if (passed > 0) {
        g_string_append_printf(out, ", after it passed %s", counted(passed, "other input").text);
    }
    g_string_append(out, ".\n");
    if (is_shrunk) {
        excerpt_append_bytes("smallest failing input", failing->text, out);
    }
}

static void append_evidence(const SubjectCheck *check, GString *out) {
    const Trial *failure = &check->failure;
    builtin_append_failing(check->found_on, check->passed, failure->test, check->is_shrunk, out);
    if (check->is_shrunk && failure->output != NULL) {
        const gridlab_answer numbers = builtin_test_numbers(failure->test);
        g_autofree char *expected = g_strdelimit(answer_format(&numbers), " ", '\n');
        excerpt_append("expected output", expected, EXCERPT_ENDS, out);
        g_autofree char *actual = invisible_escape(failure->output);
        excerpt_append("actual output", actual, EXCERPT_ENDS, out);
    }
}

/* No stage of a trace takes more than a line for each cell, and one for its heading. */
static bool has_short_trace(const Test *test) {
    const Instance *instance = builtin_test_instance(test);
    const Problem *problem = instance->problem;
    const gridlab_answer right = builtin_test_numbers(test);
    const uint64_t steps = problem->ends_by_itself ? right.values[0] : instance->steps;
    const uint64_t stages = problem->stages != NULL ? g_strv_length((char **)problem->stages) : 1;
    return (right.count > 0 || !problem->ends_by_itself) &&
           (instance->cells + 1) * stages * steps <= LONGEST_TRACE;
}

/* `show` and `solve` play only by BOJ's rules. */
static void append_advice(const Test *failing, Rules rules, const char *quoted_path, GString *out) {
    const char *name = builtin_test_instance(failing)->problem->name;
    if (rules != RULES_BOJ) {
        return;
    }
    g_string_append_printf(
        out,
        " To follow the right simulation, step by step:\n  gridlab show %s %s -o %s-failing.html",
        name, quoted_path, name);
    if (has_short_trace(failing)) {
        g_string_append_printf(out, "\n  gridlab solve %s %s --variant baseline --trace", name,
                               quoted_path);
    }
}

static bool shorten_files(const Workload *workload, guint percent, GError **error) {
    for (char **file = workload->files; percent < 100 && *file != NULL; file++) {
        g_autoptr(Instance) instance = instance_load(builtin_problem(workload->task), *file, error);
        if (instance == NULL) {
            return false;
        }
        instance->steps = MAX(instance->steps * percent / 100, 1);
        g_free(*file);
        *file = scratch_new_path();
        if (!instance_write(instance, *file, error)) {
            return false;
        }
    }
    return true;
}

/* The suite `grade` has a workload for each of a problem's hardest inputs. One ranking needs one
 * time, so their files take turns in a single workload. A problem that the suite lacks gets the
 * default workload. */
static Suite *ranking_suite(const Judging *judging, guint *percent, GError **error) {
    const Task *task = judging->task;
    g_autoptr(Suite) suite = suite_load("grade", NULL, error);
    if (suite == NULL) {
        return NULL;
    }
    suite_keep_task(suite, task);
    if (suite->workloads->len == 0 || builtin_problem(task)->ends_by_itself) {
        *percent = 100;
    }
    if (suite->workloads->len == 0) {
        suite_add(suite, task->name, task);
        return g_steal_pointer(&suite);
    }
    g_autoptr(GStrvBuilder) files = g_strv_builder_new();
    for (guint i = 0; i < suite->workloads->len; i++) {
        g_strv_builder_add(files, suite_workload(suite, i)->files[0]);
    }
    g_ptr_array_set_size(suite->workloads, 1);
    Workload *workload = suite_workload(suite, 0);
    g_strfreev(workload->files);
    workload->files = g_strv_builder_end(files);
    return shorten_files(workload, *percent, error) ? g_steal_pointer(&suite) : NULL;
}

/* A check goes on after the first test that is too slow, in case a wrong answer is still to come,
 * and ends at the second. */
const JudgeKind builtin_judge = {.takes = takes,
                                 .usual_cases = USUAL_CASES,
                                 .usual_time_factor = USUAL_TIME_FACTOR,
                                 .most_slow_tests = 2,
                                 .has_judges_limits = true,
                                 .make_tests = make_tests,
                                 .run_ahead = builtin_run_ahead,
                                 .run_test = run_test,
                                 .check_further = look_for_state,
                                 .explain_failure = builtin_explain_failure,
                                 .shrink = shrink,
                                 .plan_sanitizers = plan_sanitizers,
                                 .describe_wrong_output = describe_wrong_output,
                                 .append_evidence = append_evidence,
                                 .append_advice = append_advice,
                                 .ranking_suite = ranking_suite};

/* A solver that passes all inputs in one worker needs no worker for each. */
static bool find_quick_failure(Batch *batch, SubjectCheck *check, GError **error) {
    if (subject_has_worker(batch->subject)) {
        Outcome together;
        if (!builtin_run_in_workers(batch, batch->limit.seconds, &together, error)) {
            return false;
        }
        if (outcome_ok(&together)) {
            return true;
        }
    }
    return check_find_failure(batch, 1, check, error) &&
           (!outcome_ok(&check->failure.outcome) || look_for_state(batch, check, error));
}

bool builtin_check_quickly(Subject *subject, GError **error) {
    if (!subject_is_user_code(subject) || subject->problem == NULL ||
        !outcome_ok(&subject->unfit)) {
        return true;
    }
    g_autoptr(GPtrArray) tests = builtin_tests_quick(subject->problem, error);
    if (tests == NULL || !builtin_tests_answer(tests, subject->rules, error)) {
        return false;
    }
    const double seconds = USUAL_TIME_FACTOR * subject_limits(subject).cpu_seconds;
    g_auto(Batch) batch = {.task = task_of_problem(subject->problem),
                           .subject = subject,
                           .tests = tests,
                           .limit = {seconds, seconds},
                           .run = batch_run_once};
    g_auto(SubjectCheck) check = {.subject = subject};
    if (!find_quick_failure(&batch, &check, error)) {
        return false;
    }
    const Outcome *outcome = &check.failure.outcome;
    subject->unfit = *outcome;
    if (check.failure.test != NULL) {
        subject->unfit =
            outcome_new(outcome->kind, "%s, on %s", outcome->detail, check.found_on->input->name);
    }
    outcome_add_refusal(&subject->unfit, check.refusal);
    return true;
}
