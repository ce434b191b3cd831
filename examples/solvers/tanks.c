/* A plain solver of tanks, for up to the judge's 100. Each tank has a place, and any two are tested
 * for whether they touch. */
#include <stdlib.h>
#include <string.h>

#include "gridlab_solver.h"

enum { MOST = 100 };

typedef struct {
    int32_t x, y;
} Place;

static void roll(Place *places, int32_t count) {
    for (int32_t tank = 0; tank < count; tank++) {
        places[tank] = (Place){tank, 0};
    }
    for (int32_t lifted = 1, height = 1, move = 0; lifted + height <= count; move++) {
        for (int32_t tank = 0; tank < lifted; tank++) {
            places[tank] = (Place){lifted + places[tank].y, lifted - places[tank].x};
        }
        lifted += height;
        height += move % 2 == 0;
    }
}

static void fold(Place *places, int32_t count) {
    const int32_t quarter = count / 4;
    for (int32_t layer = 0; layer < 4; layer++) {
        for (int32_t i = 0; i < quarter; i++) {
            places[layer * quarter + i] =
                (Place){layer % 2 == 0 ? quarter - 1 - i : i, (layer + 1) % 4};
        }
    }
}

static void level_and_flatten(int32_t *fish, const Place *places, int32_t count) {
    int32_t row[MOST];
    for (int32_t tank = 0; tank < count; tank++) {
        const Place own = places[tank];
        int32_t held = fish[tank];
        int32_t before = 0;
        for (int32_t other = 0; other < count; other++) {
            const Place place = places[other];
            held += abs(place.x - own.x) + abs(place.y - own.y) == 1
                        ? (fish[other] - fish[tank]) / 5
                        : 0;
            before += place.x < own.x || (place.x == own.x && place.y < own.y);
        }
        row[before] = held;
    }
    memcpy(fish, row, (size_t)count * sizeof *row);
}

int gridlab_solve_tanks(const gridlab_tanks *input, gridlab_answer *answer) {
    if (input->count > MOST) {
        return 1;
    }
    const int32_t count = (int32_t)input->count;
    int32_t fish[MOST];
    Place rolled[MOST] = {{0}};
    Place folded[MOST] = {{0}};
    memcpy(fish, input->fish, input->count * sizeof *fish);
    roll(rolled, count);
    fold(folded, count);
    for (;; answer->values[0]++) {
        int32_t least = INT32_MAX;
        int32_t most = 0;
        for (int32_t tank = 0; tank < count; tank++) {
            least = fish[tank] < least ? fish[tank] : least;
            most = fish[tank] > most ? fish[tank] : most;
        }
        if (most - least <= (int32_t)input->tolerance) {
            return 0;
        }
        for (int32_t tank = 0; tank < count; tank++) {
            fish[tank] += fish[tank] == least;
        }
        level_and_flatten(fish, rolled, count);
        level_and_flatten(fish, folded, count);
    }
}
