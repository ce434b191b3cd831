/* fresh-boards SIZE: the nanoseconds of one search by DFS and by BFS, over 1,024 different boards
 * of ragged ice. tests/scripts/noise holds the lab against this, so it uses nothing of the lab:
 * only the library and a clock. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "gridlab.h"

enum { BOARDS = 1024, SIDES = 2, PASSES = 15 };

static double time_pass(gridlab_run *const *runs) {
    const clock_t started = clock();
    for (size_t i = 0; i < BOARDS; i++) {
        gridlab_answer answer;
        gridlab_run_answer(runs[i], &answer, NULL);
    }
    return (double)(clock() - started) * 1e9 / CLOCKS_PER_SEC / BOARDS;
}

static int compare_values(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

int main(int argc, char **argv) {
    static const gridlab_options sides[SIDES] = {{.variant = "copy+dfs"}, {.variant = "copy+bfs"}};
    static gridlab_run *runs[SIDES][BOARDS];
    for (size_t i = 0; i < BOARDS; i++) {
        gridlab_instance *board = NULL;
        if (argc != 2 ||
            gridlab_generate("firestorm", "noise", strtol(argv[1], NULL, 10), 0, 1000 + i, &board,
                             NULL) != GRIDLAB_OK ||
            gridlab_run_start(board, &sides[0], &runs[0][i], NULL) != GRIDLAB_OK ||
            gridlab_run_start(board, &sides[1], &runs[1][i], NULL) != GRIDLAB_OK) {
            return 2;
        }
    }
    double times[SIDES][PASSES];
    for (size_t pass = 0; pass < PASSES; pass++) {
        for (size_t side = 0; side < SIDES; side++) {
            times[side][pass] = time_pass(runs[side]);
        }
    }
    for (size_t side = 0; side < SIDES; side++) {
        qsort(times[side], PASSES, sizeof(double), compare_values);
    }
    printf("%.1f %.1f\n", times[0][PASSES / 2], times[1][PASSES / 2]);
    return 0;
}
