/* From an input of a built-in problem that fails to the smallest that still does. */
#include "bench/core/base/interrupt.h"
#include "bench/core/base/progress.h"
#include "bench/judge/kinds/builtin_judge.h"

enum { SMALL_SAMPLES = 400, TRIES_OF_LARGEST = 100, MOST_SECONDS = 60 };

typedef struct {
    Test *smallest;
    StillFails *still_fails;
    void *context;
    ShrinkBudget budget;
    uint64_t tries;
    Progress progress;
    GError *error;
} InstanceShrinking;

static size_t count_numbers(const Instance *instance) {
    g_autoptr(GString) text = instance_text(instance);
    size_t count = 0;
    for (size_t i = 0; i < text->len; i++) {
        if (g_ascii_isspace(text->str[i])) {
            count++;
        }
    }
    return count;
}

static bool may_go_on(InstanceShrinking *shrinking, uint64_t most_tries) {
    return shrinking->error == NULL && interrupt_check(&shrinking->error) &&
           shrinking->tries < most_tries &&
           clock_seconds() - shrinking->progress.started < MOST_SECONDS;
}

/* If the instance still fails, it becomes the smallest. */
static bool try_instance(InstanceShrinking *shrinking, const Instance *instance) {
    progress_show(&shrinking->progress, -1, "shrinking the input");
    g_autoptr(Test) candidate = builtin_test_like(shrinking->smallest, instance, &shrinking->error);
    if (candidate == NULL) {
        return false;
    }
    shrinking->tries +=
        1 + TRIES_OF_LARGEST * builtin_test_work(candidate) / shrinking->budget.largest_work;
    if (!shrinking->still_fails(shrinking->context, candidate, &shrinking->error)) {
        return false;
    }
    test_unref(shrinking->smallest);
    shrinking->smallest = g_steal_pointer(&candidate);
    return true;
}

/* Edits rarely lead from a large input to the smallest that fails, so up to a quarter of the tries
 * go to small random inputs that have fewer numbers than the smallest so far. */
static void search_small(InstanceShrinking *shrinking, const Problem *problem) {
    Random random = {1};
    size_t numbers = count_numbers(builtin_test_instance(shrinking->smallest));
    for (uint32_t i = 0; i < SMALL_SAMPLES && may_go_on(shrinking, shrinking->budget.tries / 4);
         i++) {
        g_autoptr(Instance) instance = instance_required(
            problem->sample(i < SMALL_SAMPLES / 2 ? SAMPLE_TINY : SAMPLE_SMALL, &random));
        if (count_numbers(instance) < numbers && try_instance(shrinking, instance)) {
            numbers = count_numbers(instance);
        }
    }
}

/* The problem numbers its edits, each of which makes an input simpler. An edit that keeps the fault
 * is made again, and the passes over all edits go on until one has changed nothing. */
static void edit_down(InstanceShrinking *shrinking, const Problem *problem) {
    bool improved = false;
    uint32_t edit = 0;
    while (may_go_on(shrinking, shrinking->budget.tries)) {
        g_autoptr(Instance) instance = instance_copy(builtin_test_instance(shrinking->smallest));
        const Edit result = problem->shrink(instance, edit);
        if (result == EDIT_MADE && try_instance(shrinking, instance)) {
            improved = true;
        } else if (result != EDIT_PAST_LAST) {
            edit++;
        } else if (improved) {
            improved = false;
            edit = 0;
        } else {
            break;
        }
    }
}

bool builtin_shrink(const Test *failing, ShrinkBudget budget, StillFails *still_fails,
                    void *context, GError **error) {
    const Problem *problem = builtin_test_instance(failing)->problem;
    InstanceShrinking shrinking = {.smallest = test_ref(failing),
                                   .still_fails = still_fails,
                                   .context = context,
                                   .budget = budget,
                                   .progress = progress_start()};
    if (problem->sample != NULL) {
        search_small(&shrinking, problem);
    }
    if (problem->shrink != NULL) {
        edit_down(&shrinking, problem);
    }
    progress_clear(&shrinking.progress);
    test_unref(shrinking.smallest);
    if (shrinking.error != NULL) {
        g_propagate_error(error, shrinking.error);
    }
    return shrinking.error == NULL;
}
