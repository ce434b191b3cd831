#include "bench/judge/shrink.h"

#include "bench/support/interrupt.h"
#include "bench/support/progress.h"

enum { SMALL_TRIES = 400 };

void failing_record(Failing *failing, const Instance *instance, const char *found_on) {
    gridlab_instance_free(failing->instance);
    *failing = (Failing){instance_copy(instance), found_on, failing->passed, false};
}

static size_t count_numbers(const Instance *instance) {
    g_autoptr(GString) text = instance_text(instance);
    size_t count = 0;
    for (size_t i = 0; i < text->len; i++) {
        count += g_ascii_isspace(text->str[i]);
    }
    return count;
}

/* Edits rarely lead from a large input to the smallest that fails, so look for a small one afresh.
 */
static void search_small(Instance **instance, StillFails *still_fails, void *context,
                         double seconds, GError **error) {
    const Problem *problem = (*instance)->problem;
    const double started = clock_seconds();
    Random random = {1};
    size_t numbers = count_numbers(*instance);
    for (uint32_t i = 0; problem->sample != NULL && i < SMALL_TRIES && *error == NULL &&
                         clock_seconds() - started < seconds;
         i++) {
        g_autoptr(Instance) candidate = instance_required(
            problem->sample(i < SMALL_TRIES / 2 ? SAMPLE_TINY : SAMPLE_SMALL, &random));
        if (count_numbers(candidate) < numbers && still_fails(context, candidate, error)) {
            gridlab_instance_free(*instance);
            *instance = g_steal_pointer(&candidate);
            numbers = count_numbers(*instance);
        }
    }
}

/* An edit that worked is tried again. Passes go on until one changes nothing. */
static void edit_down(Instance **instance, StillFails *still_fails, void *context, double seconds,
                      GError **error) {
    const Problem *problem = (*instance)->problem;
    Progress progress = progress_start();
    bool improved = false;
    for (uint32_t edit = 0; problem->shrink != NULL && *error == NULL &&
                            clock_seconds() - progress.started < seconds &&
                            interrupt_check(error);) {
        progress_show(&progress, -1, "shrinking the input");
        g_autoptr(Instance) candidate = instance_copy(*instance);
        const Edit result = problem->shrink(candidate, edit);
        if (result == EDIT_MADE && still_fails(context, candidate, error)) {
            gridlab_instance_free(*instance);
            *instance = g_steal_pointer(&candidate);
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
    progress_clear(&progress);
}

bool failing_shrink(Failing *failing, StillFails *still_fails, void *context, double seconds,
                    GError **error) {
    GError *cause = NULL;
    search_small(&failing->instance, still_fails, context, seconds / 4, &cause);
    edit_down(&failing->instance, still_fails, context, seconds * 3 / 4, &cause);
    failing->shrunk = true;
    if (cause != NULL) {
        g_propagate_error(error, cause);
    }
    return cause == NULL;
}
