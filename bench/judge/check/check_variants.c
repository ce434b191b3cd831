#include "bench/judge/check/check_variants.h"

#include <time.h>

#include "bench/core/base/progress.h"
#include "bench/core/process/forked.h"
#include "bench/judge/check/lockstep.h"
#include "variants/registry.h"

/* Most inputs take all the variants together under a second. On the richest soil, those that move
 * trees one by one take about twenty, so such an input is played only step by step. */
enum { HANG_SECONDS = 200, SLOW_INPUT_SECONDS = 5, SHRINK_TRIES = 6000 };

static const uint32_t strides[] = {1, 37, UINT32_MAX};

typedef struct {
    const Instance *instance;
    Lockstep result;
    bool beyond_limit;
    size_t passes; /* with one stride each */
    LockstepReport report;
} Comparison;

static void compare(void *data) {
    Comparison *comparison = data;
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

static bool try_input(const Instance *instance, VariantCheck *check, GError **error) {
    Comparison comparison = {.instance = instance};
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

static bool still_fails(void *context, const Instance *candidate, GError **error) {
    Outcome *kept = context;
    VariantCheck check = {0};
    if (!try_input(candidate, &check, error) || check.outcome.kind != kept->kind) {
        return false;
    }
    *kept = check.outcome;
    return true;
}

bool check_variants(const GPtrArray *tests, VariantCheck *check, GError **error) {
    Progress progress = progress_start();
    Failing *failing = &check->failing;
    bool tried = true;
    for (; tried && failing->passed < tests->len; failing->passed++) {
        const Test *test = g_ptr_array_index(tests, failing->passed);
        progress_show(&progress, (double)failing->passed / tests->len, test->name);
        tried = try_input(test->instance, check, error);
        if (tried && !outcome_ok(&check->outcome)) {
            failing_record(failing, test->instance, test->name);
            break;
        }
    }
    progress_clear(&progress);
    if (!tried || failing->instance == NULL || check->outcome.kind == OUTCOME_TOO_SLOW) {
        return tried;
    }
    const ShrinkBudget budget = {SHRINK_TRIES, test_set_largest_work(tests)};
    return failing_shrink(failing, still_fails, &check->outcome, budget, error);
}
