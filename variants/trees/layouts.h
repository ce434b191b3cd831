/* A field that moves between two layouts: the planes of lanes.h, which take any field, and the
 * lists of lists.h, which take most small ones. */
#pragma once

#include "variants/trees/lists.h"

#define TOO_WIDE_FOR_LISTS "its lists have lanes for a field of 10 x 10"

/* All zero but for `forest`, it is in the planes. */
typedef struct {
    Forest *forest; /* its year is always right, and its cells are unless `in_lists` */
    Lists *lists;   /* NULL until the first move */
    bool in_lists;
    bool sorts; /* the lists are played as `sorted-lists` plays them */
} Layouts;

/* Frees the forest too. */
void layouts_free(Layouts *layouts);

/* These give false when memory runs out. */

/* Moves to the lists, if every cell fits. The side must be at most LISTS_MAX_SIDE. */
bool layouts_try_lists(Layouts *layouts);

/* Plays in the present layout. A year that does not fit the lists moves the field to the planes. */
bool layouts_play(Layouts *layouts, uint32_t years);

/* Brings the forest's cells up to date, for readout.h. The field stays in its layout. */
bool layouts_update_forest(const Layouts *layouts);

/* A Variant's functions, for a state that starts with Layouts whose forest is up to date. */
bool layouts_answer(const void *state, gridlab_answer *result);
void layouts_raise_peak(const void *state, uint32_t gauge, uint64_t *peak);
