#include "bench/judge/test_run.h"

#include "bench/judge/test_set.h"
#include "bench/subject/answers.h"
#include "bench/subject/reference.h"
#include "bench/subject/worker.h"
#include "bench/support/scratch.h"

enum { REFERENCE_SECONDS = 600, LOAD_SECONDS = 10 };

void test_result_clear(TestResult *result) {
    if (result->output != NULL) {
        g_string_free(result->output, TRUE);
    }
    g_free(result->messages);
    *result = (TestResult){0};
}

/* Returns the input's path, or NULL. */
static char *prepare(const Instance *instance, guint number, gridlab_answer *expected,
                     GError **error) {
    g_autofree char *name = g_strdup_printf("test-%u", number);
    g_autofree char *path = scratch_open(error) ? scratch_path(name) : NULL;
    return path != NULL && reference_solve(instance, REFERENCE_SECONDS, expected, error) &&
                   instance_write(instance, path, error)
               ? g_steal_pointer(&path)
               : NULL;
}

static void judge_answer(const Problem *problem, const gridlab_answer *expected,
                         const gridlab_answer *given, Outcome *outcome, const char **note) {
    if (outcome_ok(outcome) && !answer_accepts(problem, expected, given, note)) {
        *outcome = answer_outcome(expected, given);
    }
}

static WorkerSpec spec_for(const Subject *subject, const GPtrArray *paths) {
    return (WorkerSpec){.subject = subject,
                        .phase = phase_named("total"),
                        .paths = paths,
                        .load_seconds = LOAD_SECONDS};
}

static bool run_in_worker(const Subject *subject, ChildLimits limits, char *path,
                          TestResult *result, GError **error) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    g_ptr_array_add(paths, path);
    g_auto(Worker) worker = {0};
    if (!worker_open(&worker, spec_for(subject, paths), error)) {
        return false;
    }
    result->not_loaded = !outcome_ok(&worker.outcome);
    if (!worker_count(&worker, limits.seconds, error)) {
        return false;
    }
    const double cost_ns = worker.reply.cost_ns;
    if (!worker_answers(&worker, LOAD_SECONDS, error) || !worker_close(&worker, error)) {
        return false;
    }
    g_autofree char *answer =
        answer_format(worker.reply.answer_count > 0 ? worker.reply.answers : &(gridlab_answer){0});
    result->outcome = worker.outcome;
    result->report = worker.child.report;
    result->report.wall_ns =
        outcome_ok(&worker.outcome) ? (uint64_t)cost_ns : result->report.wall_ns;
    result->output = g_string_new(g_strdelimit(answer, " ", '\n'));
    result->messages = g_strdup(worker.child.messages != NULL ? worker.child.messages : "");
    return true;
}

static bool run_as_program(const Subject *subject, ChildLimits limits, const char *path,
                           TestResult *result, GError **error) {
    g_auto(Child) child = {0};
    if (!subject_run(subject, path, limits, &child, &result->outcome, error)) {
        return false;
    }
    result->report = child.report;
    result->output = g_string_new_len(child.output->str, (gssize)child.output->len);
    result->messages = g_steal_pointer(&child.messages);
    return true;
}

bool test_run(const Subject *subject, ChildLimits limits, const Instance *instance,
              TestResult *result, GError **error) {
    test_result_clear(result);
    g_autofree char *path = prepare(instance, 0, &result->expected, error);
    if (path == NULL ||
        !(subject->kind == SUBJECT_PROGRAM ? run_as_program(subject, limits, path, result, error)
                                           : run_in_worker(subject, limits, path, result, error))) {
        return false;
    }
    const gridlab_answer given = answer_parse(result->output);
    judge_answer(instance->problem, &result->expected, &given, &result->outcome, &result->note);
    return true;
}

static bool run_batch(const Subject *subject, ChildLimits limits, Test *const *tests, guint count,
                      Outcome *outcome, GError **error) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_autofree gridlab_answer *expected = g_new(gridlab_answer, count);
    for (guint i = 0; i < count; i++) {
        g_ptr_array_add(paths, prepare(tests[i]->instance, i, &expected[i], error));
        if (g_ptr_array_index(paths, i) == NULL) {
            // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): it does not see automatic cleanup
            return false;
        }
    }
    /* Nearly all inputs are far smaller than the judge's largest. */
    const double seconds = limits.seconds * (1 + count / 32.0);
    g_auto(Worker) worker = {0};
    if (!worker_open(&worker, spec_for(subject, paths), error) ||
        !worker_count(&worker, seconds, error) || !worker_count(&worker, seconds, error) ||
        !worker_answers(&worker, LOAD_SECONDS, error)) {
        return false;
    }
    const Message *reply = &worker.reply;
    const char *note = NULL;
    *outcome = worker.outcome;
    for (guint i = 0; i < MIN(count, reply->answer_count); i++) {
        judge_answer(subject->problem, &expected[i],
                     reply->changed_input == i + 1 ? &reply->changed_to : &reply->answers[i],
                     outcome, &note);
        judge_answer(subject->problem, &expected[i], &reply->answers[i], outcome, &note);
    }
    return true;
}

bool test_run_together(const Subject *subject, ChildLimits limits, const GPtrArray *tests,
                       Outcome *outcome, GError **error) {
    bool going = true;
    *outcome = (Outcome){OUTCOME_OK, ""};
    for (guint first = 0; going && first < tests->len && outcome_ok(outcome); first += MAX_INPUTS) {
        going = run_batch(subject, limits, (Test *const *)tests->pdata + first,
                          MIN(tests->len - first, MAX_INPUTS), outcome, error);
    }
    return going;
}
