/* Comparing two numbers, for the comparison functions of qsort and of GLib's sorts. */
#pragma once

static inline int smaller_first(double one, double other) {
    if (one == other) {
        return 0;
    }
    return one < other ? -1 : 1;
}
