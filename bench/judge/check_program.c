#include "bench/judge/check_program.h"

#include "bench/subject/answers.h"
#include "bench/subject/reference.h"
#include "bench/support/progress.h"
#include "bench/support/scratch.h"

enum { REFERENCE_SECONDS = 600 };

typedef struct {
    const Subject *program;
    ChildLimits limits;
    TestResult *kept; /* of the smallest failing input so far */
} Judge;

static bool run_test(const Judge *judge, const Instance *instance, TestResult *result,
                     GError **error) {
    g_autofree char *path = scratch_open(error) ? scratch_path("input") : NULL;
    if (path == NULL || !reference_solve(instance, REFERENCE_SECONDS, &result->expected, error) ||
        !instance_write(instance, path, error) ||
        !subject_run(judge->program, path, judge->limits, &result->child, &result->outcome,
                     error)) {
        return false;
    }
    const gridlab_answer given = answer_parse(result->child.output);
    result->note = NULL;
    if (outcome_ok(&result->outcome) &&
        !answer_accepts(instance->problem, &result->expected, &given, &result->note)) {
        result->outcome.kind = OUTCOME_WRONG;
    }
    return true;
}

static bool still_fails(void *context, const Instance *candidate, GError **error) {
    const Judge *judge = context;
    TestResult result = {0};
    const bool fails = run_test(judge, candidate, &result, error) &&
                       result.outcome.kind == judge->kept->outcome.kind;
    child_clear(fails ? &judge->kept->child : &result.child);
    if (fails) {
        *judge->kept = result;
    }
    return fails;
}

static bool examine_failure(Judge *judge, ProgramCheck *check, GError **error) {
    const TestResult *result = &check->result;
    const bool wrong = result->outcome.kind == OUTCOME_WRONG;
    if (!wrong && result->outcome.kind != OUTCOME_CRASH) {
        return true;
    }
    check->buried = wrong && answer_is_buried(&result->expected, result->child.output);
    const bool shrunk = failing_shrink(&check->failing, still_fails, judge, error);
    check->buried = check->buried && answer_is_buried(&result->expected, result->child.output);
    return shrunk;
}

bool check_program(const Subject *program, ChildLimits limits, const GPtrArray *tests,
                   ProgramCheck *check, GError **error) {
    Judge judge = {program, limits, &check->result};
    Progress progress = progress_start();
    bool tried = true;
    for (; check->failing.passed < tests->len; check->failing.passed++) {
        const Test *test = g_ptr_array_index(tests, check->failing.passed);
        progress_show(&progress, (double)check->failing.passed / tests->len, test->name);
        tried = run_test(&judge, test->instance, &check->result, error);
        if (!tried || !outcome_ok(&check->result.outcome)) {
            failing_record(&check->failing, test);
            break;
        }
        const GuardReport *report = &check->result.child.report;
        if (report->wall_ns > check->slowest_ns) {
            check->slowest_ns = report->wall_ns;
            check->slowest_on = test->name;
        }
        check->peak_bytes = MAX(check->peak_bytes, report->peak_bytes);
        check->left_children |= report->left_children;
        check->note = check->note != NULL ? check->note : check->result.note;
    }
    progress_clear(&progress);
    return tried && (check->failing.instance == NULL || examine_failure(&judge, check, error));
}

void program_check_clear(ProgramCheck *check) {
    gridlab_instance_free(check->failing.instance);
    child_clear(&check->result.child);
}
