/* Misreadings of trees. Each cell has a list of its trees' ages, in the order in which they eat. */
#include <stdlib.h>
#include <string.h>

#include "engine/trees/trees.h"
#include "variants/misreading.h"

enum {
    SWAPS_PLACES,
    STARTS_BARE,
    STARTS_WITH_FEED,
    WINTER_FIRST,
    YEAR_MORE,
    YEAR_LESS,
    OLDEST_FIRST,
    HEAP_ORDER,
    HEAP_REBUILT,
    REST_STARVE, /* with the first that does; only a wrong order can show it */
    NEEDS_MORE,
    EATS_NEW_AGE,
    ROTS_AT_ONCE,
    ONLY_FIRST_ROTS,
    ONLY_LAST_ROTS,
    ROT_REPLACES_FOOD,
    NOTHING_ROTS,
    ROTS_WHOLE,
    ROUNDS_UP,
    ROUNDS_ONCE,
    ROTS_EVERY_YEAR,
    SEEDS_ONCE,
    SEEDS_BY_OLD_AGE,
    DEAD_SEED,
    ONE_PARENT,
    FOUR_SIDES,
    OWN_CELL,
    WINTER_REPLACES,
    AGES_END_AT_256,
    FOOD_IN_16_BITS,
};

/* Seven times what the hardest known input has under the right rules. */
enum { MOST_TREE_YEARS = 100000000 };

static const Misreading misreadings[] = {
    {"swaps rows and columns, either of the trees or of A",
     "A tree is given as row, column and age, and A is given row by row.",
     {CHANGE(SWAPS_PLACES)}},
    {"starts with the wrong food",
     "Every cell starts with 5 food, and first gains its A in the first winter.",
     {CHANGE(STARTS_BARE), CHANGE(STARTS_BARE) | CHANGE(STARTS_WITH_FEED), CHANGE(WINTER_FIRST)}},
    {"plays one year too many", "There are exactly K years.", {CHANGE(YEAR_MORE)}},
    {"plays one year too few", "There are exactly K years.", {CHANGE(YEAR_LESS)}},
    {"feeds the oldest tree first",
     "In each cell the youngest tree eats first, so new trees belong at the front.",
     {CHANGE(OLDEST_FIRST), CHANGE(OLDEST_FIRST) | CHANGE(REST_STARVE)}},
    {"reads a heap in storage order, which is not sorted",
     "In each cell the youngest tree eats first.",
     {CHANGE(HEAP_ORDER), CHANGE(HEAP_ORDER) | CHANGE(REST_STARVE),
      CHANGE(HEAP_ORDER) | CHANGE(HEAP_REBUILT),
      CHANGE(HEAP_ORDER) | CHANGE(HEAP_REBUILT) | CHANGE(REST_STARVE)}},
    {"starves a tree whose cell has exactly enough food",
     "A tree lives if the food is at least its age.",
     {CHANGE(NEEDS_MORE)}},
    {"ages a tree before it eats",
     "A tree eats as much as its age, and only then grows a year older.",
     {CHANGE(EATS_NEW_AGE)}},
    {"loses the food that is left where a tree starves: that tree eats it, or summer assigns (=) "
     "where it should add (+=)",
     "A tree that cannot eat in full eats nothing, and in summer the dead add to what is left.",
     {CHANGE(ROT_REPLACES_FOOD)}},
    {"adds a dead tree's food during spring, where older trees eat it",
     "Dead trees become food in summer, after every tree has had its turn.",
     {CHANGE(ROTS_AT_ONCE)}},
    {"takes food from only the first tree that dies in a cell",
     "In summer every tree that died adds age / 2.",
     {CHANGE(ONLY_FIRST_ROTS)}},
    {"assigns in summer (=) where it should add (+=)",
     "In summer every tree that died adds age / 2 to the food that its cell has.",
     {CHANGE(ONLY_LAST_ROTS), CHANGE(ONLY_LAST_ROTS) | CHANGE(ROT_REPLACES_FOOD)}},
    {"gets no food from dead trees",
     "In summer every tree that died adds age / 2.",
     {CHANGE(NOTHING_ROTS)}},
    {"gets a dead tree's whole age as food",
     "In summer every tree that died adds age / 2.",
     {CHANGE(ROTS_WHOLE)}},
    {"rounds a dead tree's food up, or ages the tree before it dies",
     "A tree that died does not age, and adds age / 2, rounded down.",
     {CHANGE(ROUNDS_UP)}},
    {"halves the sum of the dead trees' ages",
     "age / 2 is rounded down tree by tree.",
     {CHANGE(ROUNDS_ONCE)}},
    {"never clears the dead trees, so they add food again each year",
     "A tree adds food once, in the summer after it dies.",
     {CHANGE(ROTS_EVERY_YEAR)}},
    {"lets a tree seed only at the age of 5",
     "A tree seeds at every multiple of 5.",
     {CHANGE(SEEDS_ONCE)}},
    {"seeds by the age that a tree had before spring",
     "A tree seeds in autumn if its new age is a multiple of 5.",
     {CHANGE(SEEDS_BY_OLD_AGE)}},
    {"lets dead trees seed", "Only living trees seed.", {CHANGE(DEAD_SEED)}},
    {"lets at most one tree of a cell seed",
     "Every tree whose age is a multiple of 5 seeds.",
     {CHANGE(ONE_PARENT)}},
    {"seeds only the four side neighbours",
     "A tree seeds all eight cells around it.",
     {CHANGE(FOUR_SIDES)}},
    {"also seeds the tree's own cell",
     "A tree seeds only the eight cells around it.",
     {CHANGE(OWN_CELL)}},
    {"assigns in winter (=) where it should add (+=)",
     "In winter each cell gains its A, and keeps what it has.",
     {CHANGE(WINTER_REPLACES)}},
    {"loses trees that reach the age of 256",
     "Inside the judge's limits a tree can pass the age of 400.",
     {CHANGE(AGES_END_AT_256)}},
    {"keeps the food in 16 bits",
     "Inside the judge's limits a cell can hold over 100,000 food.",
     {CHANGE(FOOD_IN_16_BITS)}},
    {0},
};

typedef struct {
    int32_t *ages;
    size_t count, room;
    size_t parents;
    int64_t food, rot; /* the rot is doubled under ROUNDS_ONCE */
} Cell;

static void sift_up(int32_t *heap, size_t place) {
    for (; place > 0 && heap[place] < heap[(place - 1) / 2]; place = (place - 1) / 2) {
        const int32_t age = heap[place];
        heap[place] = heap[(place - 1) / 2];
        heap[(place - 1) / 2] = age;
    }
}

static bool plant(Cell *cell, int32_t age, size_t trees, Changes changes) {
    if (cell->count + trees >= cell->room) {
        cell->room = 2 * (cell->count + trees) + 1;
        int32_t *grown = realloc(cell->ages, cell->room * sizeof *grown);
        if (grown == NULL) {
            return false;
        }
        cell->ages = grown;
    }
    const bool is_heap = changes_have(changes, HEAP_ORDER);
    const size_t first = is_heap || changes_have(changes, OLDEST_FIRST) ? cell->count : 0;
    memmove(cell->ages + first + trees, cell->ages + first, (cell->count - first) * sizeof age);
    for (size_t place = first; place < first + trees; place++) {
        cell->ages[place] = age;
        sift_up(cell->ages, is_heap ? place : 0);
    }
    cell->count += trees;
    return true;
}

static void die(Cell *cell, int32_t age, bool is_first, Changes changes) {
    const bool whole = changes_have(changes, ROTS_WHOLE) || changes_have(changes, ROUNDS_ONCE);
    const int32_t food = whole ? age : (age + changes_have(changes, ROUNDS_UP)) / 2;
    cell->parents += changes_have(changes, DEAD_SEED) && age % 5 == 0;
    if (changes_have(changes, ROTS_AT_ONCE)) {
        cell->food += food;
    } else if (changes_have(changes, ONLY_LAST_ROTS)) {
        cell->rot = food;
    } else if (!changes_have(changes, NOTHING_ROTS) &&
               (is_first || !changes_have(changes, ONLY_FIRST_ROTS))) {
        cell->rot += food;
    }
}

static void spring_and_summer(Cell *cell, Changes changes) {
    size_t kept = 0;
    size_t dead = 0;
    cell->parents = 0;
    cell->rot = changes_have(changes, ROTS_EVERY_YEAR) ? cell->rot : 0;
    for (size_t i = 0; i < cell->count; i++) {
        const int32_t age = cell->ages[i];
        const int32_t meal = age + changes_have(changes, EATS_NEW_AGE);
        if (cell->food < meal + changes_have(changes, NEEDS_MORE) ||
            (dead > 0 && changes_have(changes, REST_STARVE))) {
            die(cell, age, dead++ == 0, changes);
            continue;
        }
        cell->food -= meal;
        if (age + 1 < 256 || !changes_have(changes, AGES_END_AT_256)) {
            const int32_t seeding_age = age + !changes_have(changes, SEEDS_BY_OLD_AGE);
            cell->parents +=
                changes_have(changes, SEEDS_ONCE) ? seeding_age == 5 : seeding_age % 5 == 0;
            cell->ages[kept] = age + 1;
            sift_up(cell->ages, changes_have(changes, HEAP_REBUILT) ? kept : 0);
            kept++;
        }
    }
    cell->count = kept;
    cell->food = dead > 0 && changes_have(changes, ROT_REPLACES_FOOD) ? 0 : cell->food;
    cell->food += changes_have(changes, ROUNDS_ONCE) ? cell->rot / 2 : cell->rot;
}

static size_t seeds_for(const Cell *cells, int32_t side, int32_t cell, Changes changes) {
    size_t seeds = 0;
    for (int32_t way = 0; way < 9; way++) {
        const int32_t row = cell / side + way / 3 - 1;
        const int32_t column = cell % side + way % 3 - 1;
        const bool reaches = way == 4 ? changes_have(changes, OWN_CELL)
                                      : way % 2 == 1 || !changes_have(changes, FOUR_SIDES);
        if (reaches && row >= 0 && row < side && column >= 0 && column < side) {
            const size_t parents = cells[row * side + column].parents;
            seeds += changes_have(changes, ONE_PARENT) ? parents > 0 : parents;
        }
    }
    return seeds;
}

static bool play_year(const TreesInstance *input, Cell *cells, Changes changes) {
    const int32_t side = (int32_t)input->base.size;
    for (int32_t cell = 0; cell < side * side; cell++) {
        spring_and_summer(&cells[cell], changes);
    }
    for (int32_t cell = 0; cell < side * side; cell++) {
        if (!plant(&cells[cell], 1, seeds_for(cells, side, cell, changes), changes)) {
            return false;
        }
        const int64_t food =
            input->feed[cell] + (changes_have(changes, WINTER_REPLACES) ? 0 : cells[cell].food);
        cells[cell].food = changes_have(changes, FOOD_IN_16_BITS) ? (int16_t)food : food;
    }
    return true;
}

static Played play_years(const TreesInstance *input, Cell *cells, Changes changes,
                         uint64_t *living) {
    const bool with_feed =
        changes_have(changes, STARTS_WITH_FEED) || changes_have(changes, WINTER_FIRST);
    for (size_t cell = 0; cell < input->base.cells; cell++) {
        cells[cell].food =
            (changes_have(changes, STARTS_BARE) ? 0 : 5) + (with_feed ? input->feed[cell] : 0);
    }
    for (uint32_t i = 0; i < input->tree_count; i++) {
        const Tree given = input->trees[i];
        const Tree tree = changes_have(changes, SWAPS_PLACES)
                              ? (Tree){given.column, given.row, given.age}
                              : given;
        if (!plant(&cells[tree_cell(input, tree)], tree.age, 1, changes)) {
            return PLAYED_NO_MEMORY;
        }
    }
    const uint32_t years =
        input->base.steps + changes_have(changes, YEAR_MORE) - changes_have(changes, YEAR_LESS);
    *living = input->tree_count;
    for (uint64_t year = 0, tree_years = 0; year < years; year++, tree_years += *living) {
        if (tree_years > MOST_TREE_YEARS) {
            return PLAYED_WITHOUT_END;
        }
        if (!play_year(input, cells, changes)) {
            return PLAYED_NO_MEMORY;
        }
        *living = 0;
        for (size_t cell = 0; cell < input->base.cells; cell++) {
            *living += cells[cell].count;
        }
    }
    return PLAYED_TO_THE_END;
}

static Played play(const Instance *instance, Changes changes, gridlab_answer *answer) {
    Cell *cells = calloc(instance->cells, sizeof *cells);
    if (cells == NULL) {
        return PLAYED_NO_MEMORY;
    }
    *answer = (gridlab_answer){1, {0}};
    const Played played = play_years(as_trees(instance), cells, changes, answer->values);
    for (size_t cell = 0; cell < instance->cells; cell++) {
        free(cells[cell].ages);
    }
    free(cells);
    return played;
}

const Catalogue trees_catalogue = {.misreadings = misreadings, .play = play};
