#include "bench/judge/test_run.h"

#include "bench/subject/answers.h"
#include "bench/subject/reference.h"
#include "bench/subject/worker.h"
#include "bench/support/files.h"
#include "bench/support/scratch.h"

enum { LOAD_SECONDS = 10 };

void test_result_clear(TestResult *result) {
    if (result->output != NULL) {
        g_string_free(result->output, TRUE);
    }
    gridlab_instance_free(result->instance);
    g_free(result->messages);
    *result = (TestResult){0};
}

void test_result_move(TestResult *to, TestResult *from) {
    test_result_clear(to);
    *to = *from;
    *from = (TestResult){0};
}

static void remove_file(gpointer path) {
    remove(path);
    g_free(path);
}

/* Adds the input's file to `paths`. */
static bool prepare(const Subject *subject, const Test *test, GPtrArray *paths,
                    gridlab_answer *expected, GError **error) {
    *expected = test->expected;
    if (!scratch_open(error) ||
        (expected->count == 0 &&
         !reference_solve_here(test->instance, subject->rules, expected, error))) {
        return false;
    }
    g_autoptr(GString) text = instance_text(test->instance);
    g_string_prepend(text, test->before != NULL ? test->before : "");
    g_ptr_array_add(paths, scratch_new_path());
    return file_write(g_ptr_array_index(paths, paths->len - 1), text, false, error);
}

static bool open_worker(Worker *worker, const Subject *subject, double cpu_seconds,
                        const GPtrArray *paths, GError **error) {
    return worker_open(worker,
                       (WorkerSpec){.subject = subject,
                                    .phase = phase_named("total"),
                                    .paths = paths,
                                    .load_seconds = LOAD_SECONDS,
                                    .cpu_seconds = cpu_seconds},
                       error);
}

static void take_child(TestResult *result, const Child *child) {
    result->report = child->report;
    result->messages = g_strdup(child->last_messages != NULL ? child->last_messages->str : "");
    result->message_bytes = child->message_bytes;
}

static bool run_in_worker(const Subject *subject, ChildLimits limits, const GPtrArray *paths,
                          TestResult *result, GError **error) {
    g_auto(Worker) worker = {0};
    if (!open_worker(&worker, subject, limits.cpu_seconds, paths, error)) {
        return false;
    }
    result->not_loaded = !outcome_ok(&worker.outcome) && worker.outcome.kind != OUTCOME_TOO_SLOW;
    if (!worker_count(&worker, limits.seconds, error)) {
        return false;
    }
    const double cost_ns = worker.reply.cost_ns;
    if (!worker_answers(&worker, LOAD_SECONDS, error) || !worker_close(&worker, error)) {
        return false;
    }
    g_autofree char *answer =
        answer_format(worker.reply.answer_count > 0 ? worker.reply.answers : &(gridlab_answer){0});
    take_child(result, &worker.child);
    result->outcome = worker.outcome;
    result->report.wall_ns =
        outcome_ok(&worker.outcome) ? (uint64_t)cost_ns : result->report.wall_ns;
    result->output = g_string_new(g_strdelimit(answer, " ", '\n'));
    return true;
}

static bool run_as_program(const Subject *subject, ChildLimits limits, const GPtrArray *paths,
                           TestResult *result, GError **error) {
    g_auto(Child) child = {0};
    if (!subject_run(subject, g_ptr_array_index(paths, 0), limits, &child, &result->outcome,
                     error)) {
        return false;
    }
    take_child(result, &child);
    result->output = g_string_new_len(child.output->str, (gssize)child.output->len);
    return true;
}

bool test_run(const Subject *subject, double cpu_seconds, const Test *test, TestResult *result,
              GError **error) {
    g_auto(TestResult) own = {.instance = instance_copy(test->instance)};
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(remove_file);
    const ChildLimits limits = subject_limits_of(subject, cpu_seconds);
    if (!prepare(subject, test, paths, &own.expected, error) ||
        !(subject->kind == SUBJECT_PROGRAM ? run_as_program : run_in_worker)(subject, limits, paths,
                                                                             &own, error)) {
        return false;
    }
    own.given = answer_parse(own.output);
    answer_judge(subject->problem, &own.expected, &own.given, &own.outcome, &own.note);
    test_result_move(result, &own);
    return true;
}

static bool run_in_one_worker(const Subject *subject, double cpu_seconds, Test *const *tests,
                              guint count, Outcome *outcome, GError **error) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(remove_file);
    gridlab_answer expected[MAX_INPUTS];
    for (guint i = 0; i < count; i++) {
        if (!prepare(subject, tests[i], paths, &expected[i], error)) {
            return false;
        }
    }
    const ChildLimits limits = subject_limits_of(subject, cpu_seconds);
    g_auto(Worker) worker = {0};
    if (!open_worker(&worker, subject, limits.cpu_seconds, paths, error) ||
        !worker_count(&worker, limits.seconds, error) ||
        !worker_count(&worker, limits.seconds, error) ||
        !worker_answers(&worker, LOAD_SECONDS, error)) {
        return false;
    }
    const Message *reply = &worker.reply;
    const char *note = NULL;
    *outcome = worker.outcome;
    for (guint i = 0; i < MIN(count, reply->answer_count); i++) {
        answer_judge(subject->problem, &expected[i],
                     reply->changed_input == i + 1 ? &reply->changed_to : &reply->answers[i],
                     outcome, &note);
        answer_judge(subject->problem, &expected[i], &reply->answers[i], outcome, &note);
    }
    return true;
}

bool test_run_together(const Subject *subject, double cpu_seconds, const GPtrArray *tests,
                       Outcome *outcome, GError **error) {
    bool going = true;
    *outcome = (Outcome){OUTCOME_OK, ""};
    for (guint first = 0; going && first < tests->len && outcome_ok(outcome); first += MAX_INPUTS) {
        going = run_in_one_worker(subject, cpu_seconds, (Test *const *)tests->pdata + first,
                                  MIN(tests->len - first, MAX_INPUTS), outcome, error);
    }
    return going;
}
