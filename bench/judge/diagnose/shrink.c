#include "bench/judge/diagnose/shrink.h"

#include "bench/core/base/interrupt.h"
#include "bench/core/base/progress.h"

enum { SMALL_SAMPLES = 400, TRIES_OF_LARGEST = 100, MOST_SECONDS = 60 };

typedef struct {
    Instance *smallest;
    StillFails *still_fails;
    void *context;
    ShrinkBudget budget;
    uint64_t tries;
    Progress progress;
    GError *error;
} Shrinking;

void failing_record(Failing *failing, const Instance *instance, const char *found_on) {
    gridlab_instance_free(failing->instance);
    *failing = (Failing){instance_copy(instance), found_on, failing->passed, false};
}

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

static bool may_go_on(Shrinking *shrinking, uint64_t most_tries) {
    return shrinking->error == NULL && interrupt_check(&shrinking->error) &&
           shrinking->tries < most_tries &&
           clock_seconds() - shrinking->progress.started < MOST_SECONDS;
}

/* Keeps a copy of the candidate if it still fails. */
static bool try_candidate(Shrinking *shrinking, const Instance *candidate) {
    progress_show(&shrinking->progress, -1, "shrinking the input");
    shrinking->tries +=
        1 + TRIES_OF_LARGEST * instance_work(candidate) / shrinking->budget.largest_work;
    if (!shrinking->still_fails(shrinking->context, candidate, &shrinking->error)) {
        return false;
    }
    gridlab_instance_free(shrinking->smallest);
    shrinking->smallest = instance_copy(candidate);
    return true;
}

/* Edits rarely lead from a large input to the smallest that fails, so a quarter of the tries go to
 * looking for a small one afresh. */
static void search_small(Shrinking *shrinking) {
    const Problem *problem = shrinking->smallest->problem;
    Random random = {1};
    size_t numbers = count_numbers(shrinking->smallest);
    for (uint32_t i = 0; i < SMALL_SAMPLES && may_go_on(shrinking, shrinking->budget.tries / 4);
         i++) {
        g_autoptr(Instance) candidate = instance_required(
            problem->sample(i < SMALL_SAMPLES / 2 ? SAMPLE_TINY : SAMPLE_SMALL, &random));
        if (count_numbers(candidate) < numbers && try_candidate(shrinking, candidate)) {
            numbers = count_numbers(candidate);
        }
    }
}

/* An edit that worked is tried again. Passes go on until one changes nothing. */
static void edit_down(Shrinking *shrinking) {
    const Problem *problem = shrinking->smallest->problem;
    bool improved = false;
    uint32_t edit = 0;
    while (may_go_on(shrinking, shrinking->budget.tries)) {
        g_autoptr(Instance) candidate = instance_copy(shrinking->smallest);
        const Edit result = problem->shrink(candidate, edit);
        if (result == EDIT_MADE && try_candidate(shrinking, candidate)) {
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

bool failing_shrink(Failing *failing, StillFails *still_fails, void *context, ShrinkBudget budget,
                    GError **error) {
    const Problem *problem = failing->instance->problem;
    Shrinking shrinking = {.smallest = failing->instance,
                           .still_fails = still_fails,
                           .context = context,
                           .budget = budget,
                           .progress = progress_start()};
    if (problem->sample != NULL) {
        search_small(&shrinking);
    }
    if (problem->shrink != NULL) {
        edit_down(&shrinking);
    }
    progress_clear(&shrinking.progress);
    failing->instance = shrinking.smallest;
    failing->shrunk = true;
    if (shrinking.error != NULL) {
        g_propagate_error(error, shrinking.error);
    }
    return shrinking.error == NULL;
}
