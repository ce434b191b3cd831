#include "bench/judge/check/judging.h"

#include "bench/core/task/builtin.h"
#include "bench/judge/check/check_examples.h"
#include "bench/judge/check/verdict_text.h"

enum { LONGEST_TRACE = 250 }; /* lines */

/* A folder's inputs each take a process to make. Its limit is the user's own, for this machine. */
enum { OPEN_CASES = INT32_MAX, BUILTIN_CASES = 200, FOLDER_CASES = 30 };

Judging judging_new(Opening opening) {
    return (Judging){.opening = opening, .settings.thorough = true, .cases = OPEN_CASES, .seed = 1};
}

void judging_set_task(Judging *judging, const Task *task) {
    judging->task = task;
    if (judging->cases == OPEN_CASES) {
        judging->cases = builtin_problem(task) != NULL ? BUILTIN_CASES : FOLDER_CASES;
    }
    if (judging->settings.time_factor == 0) {
        judging->settings.time_factor = builtin_problem(task) != NULL ? JUDGE_TIME_FACTOR : 1;
    }
}

bool judging_prepare(Judging *judging, GError **error) {
    const Task *task = judging->task;
    if (builtin_problem(task) == NULL) {
        judging->examples = (Examples){
            .task = task, .seconds = task->limits.seconds * judging->settings.time_factor};
        return examples_make(&judging->examples, judging->inputs, judging->cases, judging->seed,
                             error);
    }
    judging->tests =
        judging->inputs != NULL
            ? test_set_of_files(builtin_problem(task), judging->inputs, error)
            : test_set_make(builtin_problem(task), judging->cases, judging->seed, true, error);
    return judging->tests != NULL && test_set_answer(judging->tests, judging->opening.rules, error);
}

bool has_short_trace(const Instance *instance, const gridlab_answer *right) {
    const Problem *problem = instance->problem;
    const uint64_t steps = problem->ends_by_itself ? right->values[0] : instance->steps;
    const uint64_t stages = problem->stages != NULL ? g_strv_length((char **)problem->stages) : 1;
    return (right->count > 0 || !problem->ends_by_itself) &&
           (instance->cells + 1) * stages * steps <= LONGEST_TRACE;
}

static void put_in_words(const SubjectCheck *check, const Subject *subject, Judgement *judgement) {
    GString *report = g_string_new(NULL);
    check_append_report(check, subject, report);
    *judgement = (Judgement){.outcome = check->result.outcome,
                             .cause = check_brief_cause(check, subject),
                             .report = g_string_free(report, FALSE),
                             .slowest_ns = check->slowest_ns,
                             .peak_bytes = check->peak_bytes};
    if (check->failing.instance != NULL) {
        judgement->failing_input = g_string_free_to_bytes(instance_text(check->failing.instance));
        judgement->has_short_trace =
            has_short_trace(check->failing.instance, &check->result.expected);
    }
}

static bool check_opened(const Judging *judging, Subject *subject, Judgement *judgement,
                         GError **error) {
    g_auto(SubjectCheck) check = {.result.outcome = subject->unfit};
    if (subject->source.compiler_messages != NULL) {
        put_in_words(&check, subject, judgement);
        return true;
    }
    if (builtin_problem(judging->task) == NULL) {
        return check_examples(&judging->examples, subject, judgement, error);
    }
    if (!subject_is_user_code(subject)) {
        subject->language = language_named("c"); /* for its limits */
    }
    if (!check_subject(subject, judging->tests, judging->settings, &check, error)) {
        return false;
    }
    put_in_words(&check, subject, judgement);
    return true;
}

bool judging_check(const Judging *judging, const char *given, Judgement *judgement,
                   GError **error) {
    g_autoptr(Subject) subject = task_open_subject(judging->task, given, judging->opening, error);
    if (subject == NULL || !check_opened(judging, subject, judgement, error)) {
        return false;
    }
    judgement->subject = g_steal_pointer(&subject);
    return true;
}

void judging_clear(Judging *judging) {
    g_clear_pointer(&judging->tests, g_ptr_array_unref);
    examples_clear(&judging->examples);
}
