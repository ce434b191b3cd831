/* Running a subject on many of a built-in problem's inputs in one process. */
#include "bench/core/task/verdict.h"
#include "bench/judge/kinds/builtin_judge.h"

/* Fewer than FEWEST_SHARING tests do not repay the start of the shared process, and more than
 * MOST_SHARING would not fit on its command line. */
enum { FEWEST_SHARING = 20, MOST_SHARING = 5000, SHARED_CPU_SECONDS = 20 };

/* A worker gets this many times the limit on memory. A leak is no fault, but it adds up over the
 * calls in one worker. */
enum { WORKER_MEMORY_FACTOR = 16 };

/* The input files of several tests, for as long as this lasts. */
typedef struct {
    GArray *files;    /* of TestFile */
    GPtrArray *paths; /* the same, as a runner takes them */
} InputFiles;

static InputFiles input_files_new(void) {
    GArray *files = g_array_new(FALSE, TRUE, sizeof(TestFile));
    g_array_set_clear_func(files, (GDestroyNotify)test_file_clear);
    return (InputFiles){files, g_ptr_array_new()};
}

static bool input_files_add(InputFiles *inputs, const Test *test, GError **error) {
    TestFile file = {0};
    const bool opened = test_file_open(&file, test, error);
    g_array_append_val(inputs->files, file);
    g_ptr_array_add(inputs->paths, file.path);
    return opened;
}

static void input_files_clear(InputFiles *inputs) {
    g_ptr_array_unref(inputs->paths);
    g_array_unref(inputs->files);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(InputFiles, input_files_clear)

static bool judge_output(const Batch *batch, const Test *test, const GString *output,
                         Outcome *outcome, const char **note, GError **error) {
    return task_judge(batch->task, (Submission){test->input, &test->answer, batch->subject, output},
                      outcome, note, error);
}

static bool put_if_right(Batch *batch, guint index, const GString *output, GError **error) {
    g_auto(Trial) trial = {.test = test_ref(tests_at(batch->tests, index)),
                           .output = g_string_new(output->str),
                           .messages = g_strdup("")};
    if (!judge_output(batch, trial.test, output, &trial.outcome, &trial.note, error)) {
        return false;
    }
    if (outcome_ok(&trial.outcome)) {
        batch_put(batch, index, &trial);
    }
    return true;
}

bool builtin_run_ahead(Batch *batch, GError **error) {
    g_autoptr(GArray) chosen = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < batch->tests->len && chosen->len < MOST_SHARING; i++) {
        const Test *test = tests_at(batch->tests, i);
        if (builtin_test_is_random(test) && !builtin_test_is_large(test)) {
            g_array_append_val(chosen, i);
        }
    }
    if (batch->subject->source == NULL || batch->subject->source->many_inputs_argv == NULL ||
        chosen->len < FEWEST_SHARING) {
        return true;
    }
    g_auto(InputFiles) inputs = input_files_new();
    bool going = true;
    for (guint i = 0; going && i < chosen->len; i++) {
        going = input_files_add(&inputs, tests_at(batch->tests, g_array_index(chosen, guint, i)),
                                error);
    }
    const RunnerSpec spec = {.subject = batch->subject,
                             .paths = inputs.paths,
                             .mode = RUN_TOGETHER,
                             .limits = subject_limits_of(batch->subject, SHARED_CPU_SECONDS)};
    g_auto(Runner) runner = {0};
    going = going && runner_open(&runner, spec, error) && runner_solve(&runner, error);
    for (guint i = 0; going && i < chosen->len; i++) {
        going =
            put_if_right(batch, g_array_index(chosen, guint, i), runner_output(&runner, i), error);
    }
    return going;
}

/* Both solves of each input are judged: the worker reports the second if it differs. */
static bool run_in_one_worker(const Batch *batch, Test *const *tests, guint count,
                              double cpu_seconds, Outcome *outcome, GError **error) {
    g_auto(InputFiles) inputs = input_files_new();
    bool going = true;
    for (guint i = 0; going && i < count; i++) {
        going = input_files_add(&inputs, tests[i], error);
    }
    RunnerSpec spec = {.subject = batch->subject,
                       .paths = inputs.paths,
                       .limits = subject_limits_of(batch->subject, cpu_seconds)};
    spec.limits.memory_bytes *= WORKER_MEMORY_FACTOR;
    g_auto(Runner) runner = {0};
    going = going && runner_open(&runner, spec, error) && runner_solve(&runner, error) &&
            runner_solve(&runner, error) && runner_collect(&runner, error);
    *outcome = runner.outcome;
    for (guint i = 0; going && i < count; i++) {
        going = judge_output(batch, tests[i], runner_output(&runner, i), outcome, NULL, error);
    }
    return going &&
           (runner.changed_input == 0 || judge_output(batch, tests[runner.changed_input - 1],
                                                      runner.changed_to, outcome, NULL, error));
}

bool builtin_run_in_workers(const Batch *batch, double cpu_seconds, Outcome *outcome,
                            GError **error) {
    const GPtrArray *tests = batch->tests;
    bool going = true;
    *outcome = (Outcome){OUTCOME_OK, ""};
    for (guint first = 0; going && first < tests->len && outcome_ok(outcome); first += MAX_INPUTS) {
        going = run_in_one_worker(batch, (Test *const *)tests->pdata + first,
                                  MIN(tests->len - first, MAX_INPUTS), cpu_seconds, outcome, error);
    }
    return going;
}
