#include "bench/lab/measure/inputs.h"

#include <math.h>

#include "bench/core/base/files.h"
#include "bench/core/base/pool.h"
#include "bench/core/task/difference.h"
#include "bench/core/task/verdict.h"
#include "bench/lab/analyze/row.h"

/* The reference gets the case's budget for all of its inputs, and at least this. */
enum { LEAST_REFERENCE_SECONDS = 2 };
/* After this many repeated inputs, a family is taken to have no new ones. */
enum { MOST_REPEATS = 8 };
static const double SLOWEST_BYTES_PER_SECOND = 20e6; /* at which an input is read */
static const double DISPUTE_BUDGETS = 30;
static const double LEAST_DISPUTE_SECONDS = 600;

static Inputs *new_inputs(const Case *bench_case) {
    Inputs *inputs = g_new(Inputs, 1);
    *inputs = (Inputs){
        .workload = bench_case->workload,
        .point = bench_case->point,
        .matching = bench_case->matching,
        .checks_every_run = !bench_case->workload->task->any_output,
        .paths = g_ptr_array_new(),
        .tests = tests_new(),
        .own_outputs = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref),
        .dispute_seconds =
            fmax(LEAST_DISPUTE_SECONDS, DISPUTE_BUDGETS * bench_case->budget_seconds),
        .load_seconds = 1};
    return inputs;
}

static void free_one(Inputs *inputs) {
    g_ptr_array_unref(inputs->paths);
    g_ptr_array_unref(inputs->tests);
    g_hash_table_unref(inputs->own_outputs);
    g_clear_pointer(&inputs->warm_up, input_free);
    g_free(inputs->hash);
    g_free(inputs->checked);
    g_free(inputs);
}

void inputs_free(Inputs *inputs) {
    free_one(inputs->shortened);
    free_one(inputs);
}

/* Takes the input. */
static Test *add_input(Inputs *inputs, Input *input) {
    g_ptr_array_add(inputs->paths, input->path);
    g_ptr_array_add(inputs->tests, test_new(input));
    inputs->bytes += input->bytes;
    inputs->size += input->size;
    inputs->cells += input->cells;
    inputs->steps += input->steps;
    inputs->load_seconds += input->bytes / SLOWEST_BYTES_PER_SECOND;
    memcpy(inputs->fastest, input->fastest, sizeof inputs->fastest);
    return tests_at(inputs->tests, inputs->tests->len - 1);
}

static Test *add_no_input(Inputs *inputs) {
    g_ptr_array_add(inputs->paths, NULL);
    g_ptr_array_add(inputs->tests, test_new(NULL));
    inputs->size = inputs->point.size != GRIDLAB_DEFAULT ? (double)inputs->point.size : NAN;
    inputs->cells = inputs->steps = NAN;
    return tests_at(inputs->tests, 0);
}

/* The reference stopped part of the way. Its answer goes to a copy of the input that is cut short
 * at that step, and the whole input is left without an answer. */
static bool shorten(Inputs *inputs, Test *test, GError **error) {
    g_auto(Answer) partial = test->answer;
    test->answer = (Answer){0};
    test->is_provisional = true;
    if (partial.steps == 0) {
        return true;
    }
    Input *cut = task_cut_short(inputs->workload->task, test->input, partial.steps, error);
    if (cut != NULL) {
        add_input(inputs->shortened, cut)->answer.bytes = g_steal_pointer(&partial.bytes);
    }
    return cut != NULL;
}

/* Whether the contestants' own outputs must stand in for the answer, as inputs.h says. */
static bool needs_stand_in(const Inputs *inputs, const Test *test) {
    return inputs->matching != MATCH_WITH_VARIANTS &&
           !task_can_answer(inputs->workload->task, test->input);
}

/* Takes over the answer that the task has given, if any. Lowers `*reached` to the steps that can be
 * checked, if those are not all. */
static bool take_answer(Inputs *inputs, Test *test, uint32_t *reached, GError **error) {
    Answer *answer = &test->answer;
    if (answer->dispute != NULL) {
        return failure(error, EXIT_WRONG, "%s", answer->dispute);
    }
    if (!inputs->workload->task->any_output && needs_stand_in(inputs, test)) {
        answer->source = ANSWER_AGREED;
        g_hash_table_insert(inputs->own_outputs, test,
                            g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_bytes_unref));
    }
    inputs->making_seconds +=
        (test->input != NULL ? test->input->making_seconds : 0) + answer->making_seconds;
    if (answer->bytes != NULL) {
        inputs->largest_answer =
            fmax(inputs->largest_answer, (double)g_bytes_get_size(answer->bytes));
    }
    if (!answer->is_partial) {
        return true;
    }
    *reached = MIN(*reached, answer->steps);
    return shorten(inputs, test, error);
}

static char *describe_check(const Inputs *inputs, uint32_t reached) {
    const Task *task = inputs->workload->task;
    const char *const sources[] = {[ANSWER_OF_REFERENCE] = task->answerer,
                                   [ANSWER_SAVED] = "saved answer",
                                   [ANSWER_AGREED] = "agreement"};
    if (task->any_output) {
        /* A benchmark has no output that a reader could take for checked. */
        return g_strdup(inputs->workload->benchmarks != NULL ? "" : CHECKED_NOTHING);
    }
    if (reached == UINT32_MAX) {
        return g_strdup(sources[tests_at(inputs->tests, 0)->answer.source]);
    }
    if (reached == 0) {
        return g_strdup("agreement");
    }
    return g_strdup_printf("%s up to %s %u, then agreement", task->answerer, task->steps.name,
                           reached);
}

static Input *generate(const Inputs *inputs, uint64_t seed, GError **error) {
    const InputOrder order = sweep_order(inputs->workload, &inputs->point, seed);
    return task_generate(inputs->workload->task, &order, error);
}

/* A repeated input is left out, because a solver could remember it from earlier in the same
 * pass. */
static bool is_repeated(const Inputs *inputs, const Input *input) {
    for (guint i = 0; i < inputs->tests->len; i++) {
        if (strcmp(tests_at(inputs->tests, i)->input->hash, input->hash) == 0) {
            return true;
        }
    }
    return false;
}

/* Only a reference that can stop part of the way must share the budget among the inputs. */
static double reference_seconds(const Case *bench_case) {
    const Workload *workload = bench_case->workload;
    if (!task_can_cut_short(workload->task)) {
        return bench_case->budget_seconds;
    }
    const guint count = workload->files != NULL ? g_strv_length(workload->files) : workload->inputs;
    return fmax(LEAST_REFERENCE_SECONDS, bench_case->budget_seconds) / count;
}

static void set_checked(Inputs *inputs, const char *text) {
    g_free(inputs->checked);
    inputs->checked = g_strdup(text);
}

void inputs_check_only_first_runs(Inputs *inputs) {
    if (inputs->checks_every_run) {
        inputs->checks_every_run = false;
        set_checked(inputs, "agreement of the first runs");
    }
}

/* Inputs and answers are made several at a time, since nothing is timed meanwhile. */
typedef struct {
    Inputs *inputs;
    Input *made[MAX_INPUTS];
    double reference_seconds;
} Making;

static bool make_input(void *context, guint index, GError **error) {
    Making *making = context;
    const Workload *workload = making->inputs->workload;
    making->made[index] = workload->files != NULL
                              ? task_take_file(workload->task, workload->files[index], error)
                              : generate(making->inputs, making->inputs->next_seed + index, error);
    return making->made[index] != NULL;
}

static bool make_answer(void *context, guint index, GError **error) {
    const Making *making = context;
    const Task *task = making->inputs->workload->task;
    Test *test = tests_at(making->inputs->tests, index);
    return task->any_output || needs_stand_in(making->inputs, test) ||
           task_solve(task, test->input, RULES_BOJ, making->reference_seconds, &test->answer,
                      error);
}

static bool add_inputs(Making *making, guint count, GError **error) {
    Inputs *inputs = making->inputs;
    bool going = true;
    for (guint repeats = 0; going && inputs->paths->len < count && repeats < MOST_REPEATS;) {
        const guint lacking = count - inputs->paths->len;
        going = pool_run(lacking, make_input, making, "making the inputs", error);
        inputs->next_seed += lacking;
        for (guint i = 0; i < lacking; i++) {
            g_autoptr(Input) input = g_steal_pointer(&making->made[i]);
            if (going && inputs->workload->files == NULL && is_repeated(inputs, input)) {
                repeats++;
            } else if (going) {
                add_input(inputs, g_steal_pointer(&input));
            }
        }
    }
    return going;
}

static bool fill(Inputs *inputs, const Case *bench_case, GError **error) {
    GStrv files = bench_case->workload->files;
    const guint count = files == NULL ? inputs->asked : g_strv_length(files);
    if (count == 0) {
        add_no_input(inputs);
    }
    Making making = {.inputs = inputs, .reference_seconds = reference_seconds(bench_case)};
    if (!add_inputs(&making, count, error) ||
        !pool_run(inputs->tests->len, make_answer, &making, "finding the answers", error)) {
        return false;
    }
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    uint32_t reached = UINT32_MAX;
    for (guint i = 0; i < inputs->tests->len; i++) {
        Test *test = tests_at(inputs->tests, i);
        if ((test->input != NULL && !file_checksum(test->input->path, checksum, error)) ||
            !take_answer(inputs, test, &reached, error)) {
            return false;
        }
    }
    inputs->hash = g_strdup_printf("sha256:%.16s", g_checksum_get_string(checksum));
    inputs->checked = describe_check(inputs, reached);
    if (inputs->matching == MATCH_EACH_OTHER && g_hash_table_size(inputs->own_outputs) > 0) {
        inputs_check_only_first_runs(inputs);
    }
    return true;
}

Inputs *inputs_make(const Case *bench_case, uint32_t seed, guint count, GError **error) {
    Inputs *inputs = new_inputs(bench_case);
    inputs->shortened = new_inputs(bench_case);
    inputs->asked = count;
    inputs->next_seed = seed;
    if (!fill(inputs, bench_case, error)) {
        inputs_free(inputs);
        return NULL;
    }
    return inputs;
}

/* An input that came from the cache counts with the time that it once took to make, since further
 * inputs will have to be made. */
double inputs_seconds_to_make(const Inputs *inputs, guint count) {
    const bool has_more = inputs->workload->files == NULL && inputs->paths->len == inputs->asked;
    return has_more ? count * inputs->making_seconds / inputs->asked : INFINITY;
}

static void drop_if_repeated(const Inputs *inputs, Input **input) {
    if (*input != NULL && is_repeated(inputs, *input)) {
        g_clear_pointer(input, input_free);
    }
}

bool inputs_find_warm_up(Inputs *inputs, const char **path, GError **error) {
    if (inputs->warm_up == NULL && inputs->workload->files == NULL) {
        inputs->warm_up = generate(inputs, inputs->next_seed, error);
        if (inputs->warm_up == NULL) {
            return false;
        }
        drop_if_repeated(inputs, &inputs->warm_up);
    }
    if (inputs->warm_up == NULL) {
        inputs->warm_up =
            task_other_input(inputs->workload->task, tests_at(inputs->tests, 0)->input, error);
        if (inputs->warm_up == NULL) {
            return false;
        }
        drop_if_repeated(inputs, &inputs->warm_up);
    }
    *path = inputs->warm_up != NULL ? inputs->warm_up->path : NULL;
    return true;
}

/* For an input without an answer, the first contestant's output serves as one. If a later output
 * differs, the reference plays the input to its end and settles it. */
static bool hear_out(Inputs *inputs, Test *test, const GString *output, GError **error) {
    if (test->answer.bytes == NULL) {
        test->answer.bytes = g_bytes_new(output->str, output->len);
    }
    if (outputs_match(test->answer.bytes, output, SAME_WORDS)) {
        return true;
    }
    say("two variants differ on %s, so the reference plays it to the end", inputs->workload->name);
    g_autoptr(GString) earlier = g_string_new_len(g_bytes_get_data(test->answer.bytes, NULL),
                                                  (gssize)g_bytes_get_size(test->answer.bytes));
    if (!task_solve_whole(inputs->workload->task, test->input, RULES_BOJ, inputs->dispute_seconds,
                          &test->answer, error)) {
        return false;
    }
    inputs->overruled |= !outputs_match(test->answer.bytes, earlier, SAME_WORDS);
    test->is_provisional = false;
    return true;
}

/* Makes the output the test's answer, unless a checker finds it wrong by itself. */
static bool let_stand_in(Inputs *inputs, Test *test, const GString *output, Outcome *outcome,
                         GError **error) {
    if (!task_judge_alone(inputs->workload->task, test->input, output, outcome, error)) {
        return false;
    }
    if (outcome_ok(outcome)) {
        answer_take_output(&test->answer, output,
                           inputs->matching == MATCH_IN_PAIRS ? "OLD's output"
                                                              : "its first output");
        inputs->largest_answer = fmax(inputs->largest_answer, (double)output->len);
    }
    return true;
}

/* In a history, the commits are verified in their order. If a commit's first output differs from
 * that of the commit before, it becomes the answer from then on. */
static bool hear_commit(Inputs *inputs, Test *test, Submission submission, Outcome *outcome,
                        const char **note, GError **error) {
    Outcome by_latest = {.kind = OUTCOME_OK};
    if (!task_judge(inputs->workload->task, submission, &by_latest, NULL, error) ||
        (!outcome_ok(&by_latest) &&
         !let_stand_in(inputs, test, submission.output, outcome, error))) {
        return false;
    }
    if (outcome_ok(outcome)) {
        *note = outcome_ok(&by_latest) ? *note : NOTE_OUTPUT_CHANGED;
        g_hash_table_insert(g_hash_table_lookup(inputs->own_outputs, test),
                            (gpointer)submission.subject, g_bytes_ref(test->answer.bytes));
    }
    return true;
}

/* Judges an output on a test that the task has no answer to, as inputs.h says. */
static bool judge_by_stand_in(Inputs *inputs, Test *test, Submission submission, Outcome *outcome,
                              const char **note, GError **error) {
    const Task *task = inputs->workload->task;
    if (test->answer.bytes == NULL &&
        !let_stand_in(inputs, test, submission.output, outcome, error)) {
        return false;
    }
    if (!outcome_ok(outcome) || inputs->matching == MATCH_IN_PAIRS) {
        return task_judge(task, submission, outcome, note, error);
    }
    if (inputs->matching == MATCH_EACH_OTHER) {
        Outcome by_first = {.kind = OUTCOME_OK};
        const bool judged = task_judge(task, submission, &by_first, NULL, error);
        if (!outcome_ok(&by_first)) {
            set_checked(inputs, CHECKED_DIFFERENT);
        }
        return judged;
    }
    GHashTable *own_outputs = g_hash_table_lookup(inputs->own_outputs, test);
    if (!g_hash_table_contains(own_outputs, submission.subject) &&
        !hear_commit(inputs, test, submission, outcome, note, error)) {
        return false;
    }
    Answer of_commit = test->answer;
    of_commit.bytes = g_hash_table_lookup(own_outputs, submission.subject);
    submission.answer = &of_commit;
    return task_judge(task, submission, outcome, note, error);
}

bool inputs_judge(Inputs *inputs, guint index, const Subject *subject, const GString *output,
                  Outcome *outcome, const char **note, GError **error) {
    const Task *task = inputs->workload->task;
    Test *test = tests_at(inputs->tests, index);
    Submission submission = {test->input, &test->answer, subject, output};
    if (g_hash_table_contains(inputs->own_outputs, test)) {
        return judge_by_stand_in(inputs, test, submission, outcome, note, error);
    }
    g_auto(Answer) by_other_rules = {0};
    if (subject->rules != RULES_BOJ) {
        submission.answer = &by_other_rules;
        if (!task_solve_whole(task, test->input, subject->rules, inputs->dispute_seconds,
                              &by_other_rules, error)) {
            return false;
        }
    } else if (test->is_provisional) {
        if (!task_judge_alone(task, test->input, output, outcome, error) ||
            (outcome_ok(outcome) && !hear_out(inputs, test, output, error))) {
            return false;
        }
    }
    if (!task_judge(task, submission, outcome, note, error)) {
        return false;
    }
    if (outcome->kind == OUTCOME_DISPUTED) {
        return failure(error, EXIT_WRONG, "%s", outcome->detail);
    }
    if (outcome->kind == OUTCOME_WRONG && test->input->name != NULL) {
        *outcome = outcome_new(OUTCOME_WRONG, "%s, on %s", outcome->detail, test->input->name);
    } else if (outcome->kind == OUTCOME_WRONG) {
        *outcome = outcome_new(OUTCOME_WRONG, "%s, for input %u%s", outcome->detail, index + 1,
                               inputs->shortened == NULL ? ", cut short" : "");
    }
    return true;
}

double inputs_mean_steps(const Inputs *inputs) {
    if (!inputs->workload->task->steps.ends_by_itself) {
        return round(inputs->steps / inputs->paths->len);
    }
    double steps = 0;
    for (guint i = 0; i < inputs->paths->len; i++) {
        GBytes *answer = tests_at(inputs->tests, i)->answer.bytes;
        if (answer == NULL) {
            return NAN;
        }
        g_autofree char *text = g_strndup(g_bytes_get_data(answer, NULL), g_bytes_get_size(answer));
        steps += g_ascii_strtod(text, NULL);
    }
    return round(steps / inputs->paths->len);
}
