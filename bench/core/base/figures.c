#include "bench/core/base/figures.h"

#include <math.h>
#include <string.h>

#define FIGURE_INFO(constant, ...) [constant] = {__VA_ARGS__},
const FigureInfo figure_info[FIGURE_COUNT] = {FIGURES(FIGURE_INFO)};

int32_t figure_find(const char *name) {
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++) {
        if (strcmp(figure_info[figure].name, name) == 0) {
            return (int32_t)figure;
        }
    }
    return -1;
}

Sample sample_empty(void) {
    Sample sample;
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++) {
        sample.figures[figure] = NAN;
    }
    return sample;
}
