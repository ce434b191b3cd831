/* The input and the descriptor of trees. */
#include "engine/trees/trees.h"

#include <inttypes.h>
#include <stdlib.h>

enum { JUDGE_SIDE = 10, MAX_SIDE = 2048, MAX_YEARS = 100000 };

static Instance shape(uint32_t side, uint32_t years) {
    return (Instance){&trees_problem, side, years, (uint64_t)side * side};
}

static void destroy(Instance *base) {
    TreesInstance *instance = (TreesInstance *)base;
    free(instance->feed);
    free(instance->trees);
    free(instance);
}

TreesInstance *trees_new(uint32_t side, uint32_t years, uint32_t tree_room) {
    TreesInstance *instance = calloc(1, sizeof *instance);
    if (instance == NULL) {
        return NULL;
    }
    instance->base = shape(side, years);
    instance->feed = calloc(instance->base.cells, sizeof *instance->feed);
    instance->trees = calloc(tree_room + 1, sizeof *instance->trees);
    if (instance->feed == NULL || instance->trees == NULL) {
        destroy(&instance->base);
        return NULL;
    }
    return instance;
}

static bool read_tree(Reader *reader, uint32_t side, Tree *tree) {
    uint32_t row = 0;
    uint32_t column = 0;
    uint32_t age = 0;
    if (!reader_number(reader, (Field){"a tree's row", 1, side, 0}, &row) ||
        !reader_number(reader, (Field){"a tree's column", 1, side, 0}, &column) ||
        !reader_number(reader, (Field){"a tree's age", 1, TREES_MAX_AGE, 0}, &age)) {
        return false;
    }
    *tree = (Tree){(uint16_t)(row - 1), (uint16_t)(column - 1), (uint16_t)age};
    return true;
}

static bool read_trees(Reader *reader, TreesInstance *instance) {
    uint32_t room = 0;
    for (uint32_t i = 0; i < instance->tree_count; i++) {
        if (i == room) {
            room = min_u32(instance->tree_count, 2 * room + 128);
            instance->trees = reader_resize(reader, instance->trees, room * sizeof(Tree));
        }
        if (instance->trees == NULL ||
            !read_tree(reader, instance->base.size, &instance->trees[i])) {
            return false;
        }
    }
    return true;
}

static Instance *read(Reader *reader) {
    uint32_t side = 0;
    uint32_t planted = 0;
    uint32_t years = 0;
    if (!reader_number(reader, (Field){"N, the field's side", 1, MAX_SIDE, 0}, &side) ||
        !reader_number(reader, (Field){"M, the trees", 0, TREES_MAX_PLANTED, 0}, &planted) ||
        !reader_number(reader, (Field){"K, the years", 0, MAX_YEARS, 0}, &years)) {
        return NULL;
    }
    TreesInstance *instance = reader_resize(reader, NULL, sizeof *instance);
    if (instance == NULL) {
        return NULL;
    }
    *instance = (TreesInstance){.base = shape(side, years), .tree_count = planted};
    instance->feed = reader_array(reader, (Field){"A, a cell's yearly food", 0, TREES_MAX_FEED, 0},
                                  instance->base.cells, sizeof *instance->feed);
    if (instance->feed == NULL || !read_trees(reader, instance)) {
        destroy(&instance->base);
        return NULL;
    }
    return &instance->base;
}

static void write(const Instance *base, Writer *writer) {
    const TreesInstance *instance = as_trees(base);
    writer_number(writer, base->size, false);
    writer_number(writer, instance->tree_count, false);
    writer_number(writer, base->steps, true);
    for (uint32_t cell = 0; cell < base->cells; cell++) {
        writer_number(writer, instance->feed[cell], (cell + 1) % base->size == 0);
    }
    for (uint32_t i = 0; i < instance->tree_count; i++) {
        writer_number(writer, instance->trees[i].row + 1U, false);
        writer_number(writer, instance->trees[i].column + 1U, false);
        writer_number(writer, instance->trees[i].age, true);
    }
}

static bool within_judge(const Instance *base) {
    const TreesInstance *instance = as_trees(base);
    if (!instance_shape_within_judge(base) || instance->tree_count == 0) {
        return false;
    }
    for (uint32_t cell = 0; cell < base->cells; cell++) {
        if (instance->feed[cell] < 1 || instance->feed[cell] > TREES_JUDGE_FEED) {
            return false;
        }
    }
    bool taken[JUDGE_SIDE * JUDGE_SIDE] = {false};
    for (uint32_t i = 0; i < instance->tree_count; i++) {
        const uint32_t cell = tree_cell(instance, instance->trees[i]);
        if (taken[cell] || instance->trees[i].age > TREES_JUDGE_AGE) {
            return false;
        }
        taken[cell] = true;
    }
    return true;
}

static void print(const Instance *base, const Snapshot *snapshot, FILE *file) {
    const uint32_t *word = snapshot->words;
    for (uint32_t cell = 0; cell < base->cells; cell++) {
        fprintf(file, "  (%" PRIu32 ",%" PRIu32 ") food %" PRIu32, cell / base->size + 1,
                cell % base->size + 1, word[0]);
        const uint32_t ages = word[1];
        word += 2;
        for (uint32_t i = 0; i < ages; i++, word += 2) {
            fprintf(file, "%s %" PRIu32 " aged %" PRIu32, i == 0 ? ", trees:" : ",", word[1],
                    word[0]);
        }
        fputc('\n', file);
    }
}

static uint32_t solver_input(const Instance *base, void *input) {
    const TreesInstance *field = as_trees(base);
    *(gridlab_trees *)input =
        (gridlab_trees){base->size, base->steps, field->tree_count, field->feed, field->trees};
    return 1;
}

static const Metric metrics[] = {
    {"tree-years", "the trees alive at the start of each spring, summed", METRIC_SUM, 0},
    {"oldest", "the highest age that a tree reaches", METRIC_PEAK, TREES_GAUGE_OLDEST},
    {"food", "the most food in a cell that has trees", METRIC_PEAK, TREES_GAUGE_FOOD},
    {0},
};

const Problem trees_problem = {
    .name = "trees",
    .title = "BOJ 16235: trees eat, die and seed, year by year",
    .step_name = "year",
    .judge_milliseconds = 300,
    .judge_megabytes = 512,
    .stated_limits = (const StatedLimit[]){{"python", 1300}, {"pypy", 1300}, {"java", 300}, {0}},
    .size = {1, 1, JUDGE_SIDE, MAX_SIDE},
    .size_multiple = 1,
    .steps = {0, 1, 1000, MAX_YEARS},
    .stages = (const char *const[]){"spring", "summer", "autumn", "winter", NULL},
    .families = trees_families,
    .parameters = trees_parameters,
    .metrics = metrics,
    .drawing = &trees_drawing,
    .read = read,
    .write = write,
    .destroy = destroy,
    .within_judge = within_judge,
    .sample = trees_sample,
    .copy = trees_copy,
    .mutate = trees_mutate,
    .shrink = trees_shrink,
    .print = print,
    .solver_input = solver_input,
};
