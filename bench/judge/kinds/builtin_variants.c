#include "bench/judge/kinds/builtin_variants.h"

#include <time.h>

#include "bench/core/base/pool.h"
#include "bench/core/process/forked.h"
#include "bench/core/task/builtin.h"
#include "bench/judge/check/lockstep.h"
#include "bench/judge/kinds/builtin_judge.h"
#include "variants/registry.h"

/* Most inputs take all the variants together under a second. On the richest soil, those that move
 * trees one by one take about twenty, so such an input is played only step by step. */
enum { HANG_SECONDS = 200, SLOW_INPUT_SECONDS = 5, SHRINK_TRIES = 6000 };

/* The steps that the variants advance between two comparisons, in each pass over an input. */
static const uint32_t strides[] = {1, 37, UINT32_MAX};

typedef struct {
    Outcome outcome; /* it names the variant */
    Test *failing;   /* the smallest test with that outcome; or NULL */
    guint passed;
    guint beyond_limit; /* inputs that some variant left out, as its `max_size` says it does */
    guint slow;         /* inputs that took too long to be played again, many steps at once */
} VariantCheck;

typedef struct {
    const Instance *instance;
    Lockstep result;
    bool beyond_limit;
    size_t passes; /* with one stride each */
    LockstepReport report;
} ForkedComparison;

static void compare(void *data) {
    ForkedComparison *comparison = data;
    const Instance *instance = comparison->instance;
    const Job reference = {instance, variant_reference(instance->problem), ISA_SCALAR, 1};
    Job jobs[LOCKSTEP_MAX_JOBS];
    size_t count = 0;
    for (size_t i = 0, listed = lockstep_list_jobs(instance, jobs); i < listed; i++) {
        const uint32_t most = jobs[i].variant->max_size;
        const bool excused = most >= instance->problem->size.judge_max && instance->size > most;
        comparison->beyond_limit |= excused;
        if (!excused) {
            jobs[count++] = jobs[i];
        }
    }
    const clock_t until = clock() + SLOW_INPUT_SECONDS * CLOCKS_PER_SEC;
    for (size_t i = 0;
         i < COUNT_OF(strides) && comparison->result == LOCKSTEP_SAME && clock() < until; i++) {
        comparison->result =
            lockstep_compare(&reference, jobs, count, strides[i], &comparison->report);
        comparison->passes++;
    }
}

/* Each input gets a process of its own, so that a crash or a hang becomes an outcome. */
static bool try_input(const Instance *instance, VariantCheck *check, GError **error) {
    ForkedComparison comparison = {.instance = instance};
    GuardReport ending;
    if (!forked_call(compare, &comparison, sizeof comparison, HANG_SECONDS, &ending, error)) {
        return false;
    }
    Outcome *outcome = &check->outcome;
    if (comparison.beyond_limit) {
        check->beyond_limit++;
    }
    if (comparison.passes < COUNT_OF(strides)) {
        check->slow++;
    }
    const LockstepReport *report = &comparison.report;
    *outcome = outcome_of_ending(&ending);
    if (!outcome_ok(outcome) && report->running.variant != NULL) {
        *outcome = outcome_new(outcome->kind, "%s (%s) %s%s", report->running.variant->name,
                               isa_name(report->running.isa),
                               outcome->kind == OUTCOME_CRASH ? "" : "was ", outcome->detail);
    } else if (comparison.result == LOCKSTEP_NO_MEMORY) {
        return failure(error, EXIT_SYSTEM, "%s", report->cause.message);
    } else if (comparison.result != LOCKSTEP_SAME) {
        *outcome =
            outcome_new(comparison.result == LOCKSTEP_DECLINED ? OUTCOME_DECLINED : OUTCOME_WRONG,
                        "%s", report->cause.message);
    }
    return true;
}

static bool still_fails(void *context, const Test *candidate, GError **error) {
    VariantCheck *check = context;
    VariantCheck again = {0};
    if (!try_input(builtin_test_instance(candidate), &again, error) ||
        again.outcome.kind != check->outcome.kind) {
        return false;
    }
    check->outcome = again.outcome;
    test_unref(check->failing);
    check->failing = test_ref(candidate);
    return true;
}

/* A variant that hangs is not worth the wait for each smaller input. */
static bool can_be_shrunk(const VariantCheck *check) {
    return check->failing != NULL && check->outcome.kind != OUTCOME_TOO_SLOW;
}

typedef struct {
    const GPtrArray *tests;
    VariantCheck *checks; /* one for each test */
} Checking;

static bool check_one(void *context, guint index, GError **error) {
    const Checking *checking = context;
    VariantCheck *check = &checking->checks[index];
    return try_input(builtin_test_instance(tests_at(checking->tests, index)), check, error) &&
           outcome_ok(&check->outcome);
}

/* The inputs are tried several at a time. All of those before a failing one have been tried. */
static bool check_variants(const GPtrArray *tests, VariantCheck *check, GError **error) {
    Checking checking = {tests, g_new0(VariantCheck, tests->len)};
    const bool tried = pool_run(tests->len, check_one, &checking, "comparing the variants", error);
    for (; tried && check->passed < tests->len; check->passed++) {
        const VariantCheck *one = &checking.checks[check->passed];
        check->outcome = one->outcome;
        check->beyond_limit += one->beyond_limit;
        check->slow += one->slow;
        if (!outcome_ok(&one->outcome)) {
            check->failing = test_ref(tests_at(tests, check->passed));
            break;
        }
    }
    g_free(checking.checks);
    const ShrinkBudget budget = {SHRINK_TRIES, builtin_tests_largest_work(tests)};
    return tried && (!can_be_shrunk(check) ||
                     builtin_shrink(check->failing, budget, still_fails, check, error));
}

static void print_pass(const Problem *problem, const VariantCheck *check) {
    printf("%s: passed. On %u inputs, every variant on each instruction set here matches the %s "
           "after every step, and after many at once.\n",
           problem->name, check->passed,
           variant_reference(problem) == variant_at(problem, 0) ? "baseline" : "reference");
    if (check->slow > 0) {
        printf("note: %u of those took too long to be played in every way, but each was "
               "compared after every step.\n",
               check->slow);
    }
    if (check->beyond_limit > 0) {
        printf("note: %u of those are beyond some variant's stated limit, and it was left out.\n",
               check->beyond_limit);
    }
}

bool variants_report(const Judging *judging, FailingFile file, ExitStatus *status, GError **error) {
    const Problem *problem = builtin_problem(judging->task);
    g_autoptr(GPtrArray) tests =
        judging->inputs != NULL
            ? builtin_tests_of_files(problem, judging->inputs, error)
            : builtin_tests_make(problem, judging->cases, judging->seed, false, error);
    VariantCheck check = {0};
    const bool checked = tests != NULL && check_variants(tests, &check, error);
    g_autoptr(Test) failing = check.failing;
    if (!checked) {
        return false;
    }
    if (failing == NULL) {
        print_pass(problem, &check);
        return true;
    }
    *status = EXIT_WRONG;
    g_autoptr(GString) text = g_string_new(NULL);
    builtin_append_failing(tests_at(tests, check.passed), check.passed, failing,
                           can_be_shrunk(&check), text);
    printf("%s: %s. %s.\n%s", problem->name, outcome_name(check.outcome.kind), check.outcome.detail,
           text->str);
    g_autofree char *path = failing_file_save(judging->task, problem->name, failing, file, error);
    if (path != NULL) {
        failing_file_print(judging, failing, RULES_BOJ, path);
    }
    return path != NULL;
}
