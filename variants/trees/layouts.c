#include "variants/trees/layouts.h"

#include "variants/trees/readout.h"

void layouts_free(Layouts *layouts) {
    forest_destroy(layouts->forest);
    lists_free(layouts->lists);
}

bool layouts_try_lists(Layouts *layouts) {
    /* Only the planes can hold the planted trees, which may be of age 1 and have never eaten. */
    if (layouts->in_lists || layouts->forest->year == 0) {
        return true;
    }
    if (layouts->lists == NULL && (layouts->lists = lists_new()) == NULL) {
        return false;
    }
    layouts->in_lists = lists_from_forest(layouts->lists, layouts->forest);
    return true;
}

bool layouts_play(Layouts *layouts, uint32_t years) {
    Forest *forest = layouts->forest;
    if (!layouts->in_lists) {
        return forest_play(forest, years);
    }
    const ListsKernel *kernel = ISA_PICK(lists_kernel, forest->job.isa);
    PlayLists *play = layouts->sorts ? kernel->play_sorted : kernel->play;
    const uint32_t played = play(layouts->lists, years);
    forest->year += played;
    if (played == years) {
        return true;
    }
    layouts->in_lists = false;
    return lists_to_forest(layouts->lists, forest) && forest_play(forest, years - played);
}

bool layouts_update_forest(const Layouts *layouts) {
    return !layouts->in_lists || lists_to_forest(layouts->lists, layouts->forest);
}

bool layouts_answer(const void *state, gridlab_answer *result) {
    return readout_answer(((const Layouts *)state)->forest, result);
}

void layouts_raise_peak(const void *state, uint32_t gauge, uint64_t *peak) {
    readout_raise_peak(((const Layouts *)state)->forest, gauge, peak);
}
