#include "numbers.h"

static int32_t count, fish[100], xs[100], ys[100];

static void level_and_flatten(void) {
    int32_t levelled[100] = {0};
    for (int32_t a = 0; a < count; a++) {
        int32_t place = 0;
        int32_t held = fish[a];
        for (int32_t b = 0; b < count; b++) {
            held += abs(xs[a] - xs[b]) + abs(ys[a] - ys[b]) == 1 ? (fish[b] - fish[a]) / 5 : 0;
            place += xs[b] < xs[a] || (xs[b] == xs[a] && ys[b] < ys[a]);
        }
        levelled[place] = held;
    }
    memcpy(fish, levelled, sizeof fish);
}

static void roll(void) {
    for (int32_t tank = 0; tank < count; tank++) {
        xs[tank] = tank;
        ys[tank] = 0;
    }
    const int32_t slack = MAKES("rolls-one-too-many") - MAKES("rolls-one-too-few");
    for (int32_t lifted = 1, height = 1, move = 0; lifted + height <= count + slack; move++) {
        for (int32_t tank = 0; tank < lifted; tank++) {
            const int32_t x = xs[tank];
            xs[tank] = lifted + ys[tank];
            ys[tank] = lifted - x;
        }
        lifted += height;
        height += move % 2 == 0;
    }
}

static void fold(void) {
    const int32_t quarter = MAKES("folds-eight-tanks") || count < 4 ? 2 : count / 4;
    for (int32_t tank = 0; tank < count; tank++) {
        const int32_t layer = tank / quarter;
        xs[tank] = layer % 2 == 0 ? quarter - 1 - tank % quarter : tank % quarter;
        ys[tank] = layer == 3 ? 0 : layer + 1;
    }
}

static int32_t extreme(int32_t sign) {
    int32_t found = fish[0];
    for (int32_t tank = 0; tank < count; tank++) {
        found = (fish[tank] - found) * sign > 0 ? fish[tank] : found;
    }
    return found;
}

int main(void) {
    count = next_number();
    const int32_t tolerance = next_number();
    for (int32_t tank = 0; tank < count; tank++) {
        fish[tank] = next_number();
    }
    int32_t rounds = 0;
    for (; extreme(1) - extreme(-1) > tolerance; rounds++) {
        int32_t least = MAKES("minimum-changes") ? fish[0] : extreme(-1);
        for (int32_t tank = 0; tank < count; tank++) {
            least = fish[tank] < least ? fish[tank] : least;
            fish[tank] += fish[tank] == least;
        }
        roll();
        level_and_flatten();
        fold();
        level_and_flatten();
    }
    // The tests put a mistake here.
    printf("%d\n", rounds == 0 && MAKES("plays-a-first-round") ? 1 : rounds);
    return 0;
}
