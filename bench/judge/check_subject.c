#include "bench/judge/check_subject.h"

#include "bench/subject/answers.h"
#include "bench/support/progress.h"

typedef struct {
    const Subject *subject;
    ChildLimits limits;
    TestResult *kept; /* of the smallest failing input so far */
} Judge;

static bool still_fails(void *context, const Instance *candidate, GError **error) {
    const Judge *judge = context;
    TestResult result = {0};
    const bool fails = test_run(judge->subject, judge->limits, candidate, &result, error) &&
                       result.outcome.kind == judge->kept->outcome.kind;
    test_result_clear(fails ? judge->kept : &result);
    if (fails) {
        *judge->kept = result;
    }
    return fails;
}

static bool examine_failure(Judge *judge, SubjectCheck *check, GError **error) {
    const TestResult *result = &check->result;
    const bool wrong = result->outcome.kind == OUTCOME_WRONG;
    if (!wrong && result->outcome.kind != OUTCOME_CRASH) {
        return true;
    }
    check->buried = wrong && answer_is_buried(&result->expected, result->output);
    const bool shrunk = failing_shrink(&check->failing, still_fails, judge, error);
    check->buried = check->buried && answer_is_buried(&result->expected, result->output);
    return shrunk;
}

static bool run_each(const Judge *judge, const GPtrArray *tests, SubjectCheck *check,
                     GError **error) {
    Progress progress = progress_start();
    const TestResult *result = &check->result;
    bool tried = true;
    for (; check->failing.passed < tests->len; check->failing.passed++) {
        const Test *test = g_ptr_array_index(tests, check->failing.passed);
        progress_show(&progress, (double)check->failing.passed / tests->len, test->name);
        tried = test_run(judge->subject, judge->limits, test->instance, &check->result, error);
        if (!tried || !outcome_ok(&result->outcome)) {
            if (!result->not_loaded) {
                failing_record(&check->failing, test);
            }
            break;
        }
        if (result->report.wall_ns > check->slowest_ns) {
            check->slowest_ns = result->report.wall_ns;
            check->slowest_on = test->name;
        }
        check->peak_bytes = MAX(check->peak_bytes, result->report.peak_bytes);
        check->left_children |= result->report.left_children;
        check->note = check->note != NULL ? check->note : result->note;
    }
    progress_clear(&progress);
    return tried;
}

/* A solver is called many times in one process, which a program never is. */
bool check_subject(const Subject *subject, ChildLimits limits, const GPtrArray *tests,
                   bool thorough, SubjectCheck *check, GError **error) {
    Judge judge = {subject, limits, &check->result};
    const bool is_program = subject->kind == SUBJECT_PROGRAM;
    Outcome together = {OUTCOME_OK, ""};
    if (!is_program && !test_run_together(subject, limits, tests, &together, error)) {
        return false;
    }
    if (!is_program && !thorough && outcome_ok(&together)) {
        return true;
    }
    if (!run_each(&judge, tests, check, error)) {
        return false;
    }
    if (!outcome_ok(&check->result.outcome)) {
        return !thorough || check->failing.instance == NULL ||
               examine_failure(&judge, check, error);
    }
    if (!outcome_ok(&together)) {
        check->result.outcome = outcome_new(together.kind,
                                            "it keeps state between calls, or changes its input: "
                                            "each input passes alone, but among others it %s",
                                            together.detail);
    }
    return true;
}

void subject_check_clear(SubjectCheck *check) {
    gridlab_instance_free(check->failing.instance);
    test_result_clear(&check->result);
}
