/* Misreadings of tanks. A pile gives each tank of the row a column and a height. */
#include <stdlib.h>
#include <string.h>

#include "engine/tanks/tanks.h"
#include "variants/misreading.h"

enum {
    MINIMUM_SO_FAR,
    MINIMUM_AGAIN,    /* it is looked up for each tank */
    MINIMUM_BY_PLACE, /* it is read from the tank that had it */
    MINIMUM_LAST,     /* of several equal tanks, the last is taken */
    FEEDS_ONE,
    FEEDS_NONE,
    FEEDS_ONCE,
    ROLL_NEEDS_SPARE,
    ROLL_OMITS_LAST,
    ROLL_OVERHANGS,
    ROLL_BY_WIDTH,
    ROLL_WHILE_FLOOR,
    ROLLS_BACKWARDS,
    LEVELS_IN_PLACE,
    LEVELS_TWICE,
    FLOOR_NOT_LEVELLED,
    FLOW_FROM_TWO,
    SKIPS_FIRST_LEVEL,
    SKIPS_SECOND_LEVEL,
    FLATTENS_DOWNWARDS,
    FLATTENS_BY_ROWS,
    FOLDS_EIGHT,       /* it lifts 4 columns, and then 2 */
    FOLDS_TWO_COLUMNS, /* only the second fold is wrong */
    STACKS_PAIRS,      /* it takes N / 4 to be 2 */
    FOLDS_ONCE,
    FOLD_KEEPS_COLUMNS,
    FOLD_KEEPS_ROWS,
    ENDS_BELOW_K,
    ROUND_MORE,
    ROUND_LESS,
};

#define ADD_RULE "First find the minimum; then add one fish to every tank that holds it."
#define ROLL_RULE                                                                                  \
    "The block moves for as long as the tanks left on the floor are at least as many as it is "    \
    "high."
#define LEVEL_RULE                                                                                 \
    "Between every two tanks that touch, difference / 5 fish move, once and all at the same time."
#define FLATTEN_RULE "The new row takes the columns from left to right, each from bottom to top."
#define FOLD_RULE                                                                                   \
    "Twice, the left half turns 180° and goes on top of the right half. That leaves four rows of " \
    "N / 4."

static const Misreading misreadings[] = {
    {"lets the minimum change while it adds fish",
     ADD_RULE,
     {CHANGE(MINIMUM_SO_FAR), CHANGE(MINIMUM_AGAIN), CHANGE(MINIMUM_BY_PLACE),
      CHANGE(MINIMUM_BY_PLACE) | CHANGE(MINIMUM_LAST)}},
    {"adds a fish to only one of the emptiest tanks",
     ADD_RULE,
     {CHANGE(FEEDS_ONE), CHANGE(FEEDS_ONE) | CHANGE(MINIMUM_LAST)}},
    {"does not add fish in every round", ADD_RULE, {CHANGE(FEEDS_NONE), CHANGE(FEEDS_ONCE)}},
    {"stops the roll one move early",
     ROLL_RULE,
     {CHANGE(ROLL_NEEDS_SPARE), CHANGE(ROLL_OMITS_LAST)}},
    {"stops the roll one move late, with the block overhanging",
     ROLL_RULE,
     {CHANGE(ROLL_OVERHANGS), CHANGE(ROLL_BY_WIDTH), CHANGE(ROLL_WHILE_FLOOR)}},
    {"does not turn the block clockwise when it rolls",
     "The block turns 90° clockwise, so its right column becomes its bottom row.",
     {CHANGE(ROLLS_BACKWARDS)}},
    {"moves fish pair by pair, so that later pairs see the changed tanks",
     LEVEL_RULE,
     {CHANGE(LEVELS_IN_PLACE)}},
    {"moves fish twice between each two tanks", LEVEL_RULE, {CHANGE(LEVELS_TWICE)}},
    {"leaves out the tanks on the floor beside the block when it moves fish",
     LEVEL_RULE,
     {CHANGE(FLOOR_NOT_LEVELLED)}},
    {"moves no fish where one should move", LEVEL_RULE, {CHANGE(FLOW_FROM_TWO)}},
    {"moves fish only once in a round",
     "Fish move after the roll, and again after the fold.",
     {CHANGE(SKIPS_FIRST_LEVEL), CHANGE(SKIPS_SECOND_LEVEL)}},
    {"flattens each column from top to bottom", FLATTEN_RULE, {CHANGE(FLATTENS_DOWNWARDS)}},
    {"flattens row by row", FLATTEN_RULE, {CHANGE(FLATTENS_BY_ROWS)}},
    {"has a fold that is right only for N = 8",
     FOLD_RULE,
     {CHANGE(FOLDS_EIGHT), CHANGE(FOLDS_TWO_COLUMNS), CHANGE(STACKS_PAIRS)}},
    {"folds only once", FOLD_RULE, {CHANGE(FOLDS_ONCE)}},
    {"does not turn the left half by 180° when it folds",
     FOLD_RULE,
     {CHANGE(FOLD_KEEPS_COLUMNS), CHANGE(FOLD_KEEPS_ROWS),
      CHANGE(FOLD_KEEPS_COLUMNS) | CHANGE(FOLD_KEEPS_ROWS)}},
    {"goes on when the difference is exactly K",
     "The rounds end once the fullest and the emptiest tank differ by K or less.",
     {CHANGE(ENDS_BELOW_K)}},
    {"counts one round too many",
     "The answer is the number of rounds played.",
     {CHANGE(ROUND_MORE)}},
    {"counts one round too few",
     "The answer is the number of rounds played.",
     {CHANGE(ROUND_LESS)}},
    {0},
};

/* Under the right rules no known input takes 20 rounds. */
enum { MOST_TANKS = 100, MOST_ROUNDS = 20000 };

typedef struct {
    int32_t x[MOST_TANKS], y[MOST_TANKS];
    int32_t levelled;                    /* the tanks from this one on move no fish */
    int32_t order[MOST_TANKS];           /* the tank that goes to each place of the new row */
    int32_t touching[2 * MOST_TANKS][2]; /* in that order */
    int32_t pairs;
} Pile;

static bool rolls_on(int32_t floor, int32_t width, int32_t height, Changes changes) {
    if (changes_have(changes, ROLL_WHILE_FLOOR)) {
        return floor > 0;
    }
    if (changes_have(changes, ROLL_OMITS_LAST)) {
        return floor >= height + width + 1;
    }
    return floor >= (changes_have(changes, ROLL_BY_WIDTH) ? width : height) +
                        changes_have(changes, ROLL_NEEDS_SPARE) -
                        changes_have(changes, ROLL_OVERHANGS);
}

/* The block is the first `lifted` tanks. The floor stays where it is, so the block travels right.
 */
static void roll(Pile *pile, int32_t count, Changes changes) {
    int32_t lifted = 1;
    for (int32_t width = 1, height = 1; rolls_on(count - lifted, width, height, changes);) {
        const bool backwards = changes_have(changes, ROLLS_BACKWARDS);
        for (int32_t tank = 0; tank < lifted; tank++) {
            const int32_t from_right = lifted - pile->x[tank];
            pile->x[tank] = lifted + (backwards ? height - 1 - pile->y[tank] : pile->y[tank]);
            pile->y[tank] = backwards ? width + 1 - from_right : from_right;
        }
        const int32_t old_width = width;
        lifted += height;
        width = height;
        height = old_width + 1;
    }
    pile->levelled = changes_have(changes, FLOOR_NOT_LEVELLED) ? lifted : count;
}

static void fold(Pile *pile, int32_t count, Changes changes) {
    const int32_t folded = changes_have(changes, FOLDS_EIGHT) ? 8 : count;
    for (int32_t height = 1; height < (changes_have(changes, FOLDS_ONCE) ? 2 : 4); height *= 2) {
        const int32_t half = folded / height / 2;
        for (int32_t tank = 0; tank < count; tank++) {
            int32_t *x = &pile->x[tank];
            int32_t *y = &pile->y[tank];
            if (height == 2 && changes_have(changes, FOLDS_TWO_COLUMNS)) {
                *y = *x < 2 ? 3 - *y : *y;
                *x = *x < 2 ? count / 2 - 1 - *x : *x;
            } else if (*x >= half) {
                *x -= half;
            } else {
                *x = changes_have(changes, FOLD_KEEPS_COLUMNS) ? *x : half - 1 - *x;
                *y = changes_have(changes, FOLD_KEEPS_ROWS) ? height + *y : 2 * height - 1 - *y;
            }
        }
    }
    pile->levelled = count;
}

/* The right fold has the row's quarters at heights 1, 2, 3 and 0, and every second one mirrored. */
static void stack_pairs(Pile *pile, int32_t count, Changes changes) {
    (void)changes;
    for (int32_t tank = 0; tank < count; tank++) {
        pile->x[tank] = (tank / 2 + tank + 1) % 2;
        pile->y[tank] = tank / 2 == 3 ? 0 : tank / 2 + 1;
    }
    pile->levelled = count;
}

static int32_t flattening_key(const Pile *pile, int32_t tank, Changes changes) {
    const int32_t y = changes_have(changes, FLATTENS_DOWNWARDS) ? -pile->y[tank] : pile->y[tank];
    return changes_have(changes, FLATTENS_BY_ROWS) ? y * 2 * MOST_TANKS + pile->x[tank]
                                                   : pile->x[tank] * 2 * MOST_TANKS + y;
}

static void stack(Pile *pile, void (*move)(Pile *, int32_t, Changes), int32_t count,
                  Changes changes) {
    *pile = (Pile){0};
    for (int32_t tank = 0; tank < count; tank++) {
        pile->x[tank] = tank;
    }
    move(pile, count, changes);
    for (int32_t tank = 0; tank < count; tank++) {
        int32_t place = 0;
        for (int32_t other = 0; other < count; other++) {
            place += flattening_key(pile, other, changes) < flattening_key(pile, tank, changes);
        }
        pile->order[place] = tank;
    }
    for (int32_t first = 0; first < count; first++) {
        for (int32_t second = first + 1; second < count; second++) {
            const int32_t a = pile->order[first];
            const int32_t b = pile->order[second];
            if (abs(pile->x[a] - pile->x[b]) + abs(pile->y[a] - pile->y[b]) == 1 &&
                a < pile->levelled && b < pile->levelled) {
                memcpy(pile->touching[pile->pairs++], (const int32_t[]){a, b}, 2 * sizeof a);
            }
        }
    }
}

/* Fish that move twice can swing without bound, so the sums wrap as a program's would. */
static void level_and_flatten(const Pile *pile, int32_t *fish, int32_t count, bool levels,
                              Changes changes) {
    int32_t after[MOST_TANKS];
    memcpy(after, fish, sizeof after);
    const int32_t *seen = changes_have(changes, LEVELS_IN_PLACE) ? after : fish;
    for (int32_t pair = 0; levels && pair < pile->pairs; pair++) {
        const int32_t *tanks = pile->touching[pair];
        int64_t flow = ((int64_t)seen[tanks[0]] - seen[tanks[1]]) / 5;
        flow *= 1 + changes_have(changes, LEVELS_TWICE);
        flow = changes_have(changes, FLOW_FROM_TWO) && llabs(flow) < 2 ? 0 : flow;
        after[tanks[0]] = (int32_t)(after[tanks[0]] - flow);
        after[tanks[1]] = (int32_t)(after[tanks[1]] + flow);
    }
    for (int32_t place = 0; place < count; place++) {
        fish[place] = after[pile->order[place]];
    }
}

static int32_t emptiest(const int32_t *fish, int32_t count, bool last) {
    int32_t found = 0;
    for (int32_t tank = 1; tank < count; tank++) {
        found = fish[tank] < fish[found] || (last && fish[tank] == fish[found]) ? tank : found;
    }
    return found;
}

static void add_fish(int32_t *fish, int32_t count, Changes changes) {
    const int32_t found = emptiest(fish, count, changes_have(changes, MINIMUM_LAST));
    int32_t least = fish[changes_have(changes, MINIMUM_SO_FAR) ? 0 : found];
    for (int32_t tank = 0; tank < count; tank++) {
        if (changes_have(changes, MINIMUM_AGAIN)) {
            least = fish[emptiest(fish, count, false)];
        } else if (changes_have(changes, MINIMUM_BY_PLACE)) {
            least = fish[found];
        } else if (fish[tank] < least) {
            least = fish[tank];
        }
        fish[tank] += changes_have(changes, FEEDS_ONE) ? tank == found : fish[tank] == least;
    }
}

static int64_t difference(const int32_t *fish, int32_t count) {
    int32_t most = fish[0];
    for (int32_t tank = 1; tank < count; tank++) {
        most = fish[tank] > most ? fish[tank] : most;
    }
    return (int64_t)most - fish[emptiest(fish, count, false)];
}

static Played play(const Instance *instance, Changes changes, gridlab_answer *answer) {
    const int32_t count = (int32_t)instance->size;
    int32_t fish[MOST_TANKS] = {0};
    memcpy(fish, as_tanks(instance)->fish, instance->size * sizeof *fish);
    Pile rolled;
    Pile folded;
    stack(&rolled, roll, count, changes);
    stack(&folded, changes_have(changes, STACKS_PAIRS) ? stack_pairs : fold, count, changes);
    int64_t rounds = 0;
    for (; difference(fish, count) + changes_have(changes, ENDS_BELOW_K) > instance->steps;
         rounds++) {
        if (rounds == MOST_ROUNDS) {
            return PLAYED_WITHOUT_END;
        }
        if (!changes_have(changes, FEEDS_NONE) &&
            (rounds == 0 || !changes_have(changes, FEEDS_ONCE))) {
            add_fish(fish, count, changes);
        }
        level_and_flatten(&rolled, fish, count, !changes_have(changes, SKIPS_FIRST_LEVEL), changes);
        level_and_flatten(&folded, fish, count, !changes_have(changes, SKIPS_SECOND_LEVEL),
                          changes);
    }
    rounds += changes_have(changes, ROUND_MORE) - changes_have(changes, ROUND_LESS);
    *answer = (gridlab_answer){1, {(uint64_t)rounds}};
    return PLAYED_TO_THE_END;
}

const Catalogue tanks_catalogue = {.misreadings = misreadings, .play = play};
