/* For the functions that qsort and GLib sort by. */
#pragma once

static inline int smaller_first(double one, double other) {
    if (one == other) {
        return 0;
    }
    return one < other ? -1 : 1;
}
