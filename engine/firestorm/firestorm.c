/* The input and the descriptor of firestorm. */
#include "engine/firestorm/firestorm.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MAX_CASTS = 1000000 };

static Instance shape(uint32_t order, uint32_t casts) {
    return (Instance){&firestorm_problem, order, casts, UINT64_C(1) << 2 * order};
}

static void destroy(Instance *base) {
    FirestormInstance *instance = (FirestormInstance *)base;
    free(instance->ice);
    free(instance->levels);
    free(instance);
}

FirestormInstance *firestorm_new(uint32_t order, uint32_t casts) {
    FirestormInstance *instance = malloc(sizeof *instance);
    if (instance == NULL) {
        return NULL;
    }
    instance->base = shape(order, casts);
    instance->ice = calloc(instance->base.cells, 1);
    instance->levels = calloc(casts + 1, 1);
    if (instance->ice == NULL || instance->levels == NULL) {
        destroy(&instance->base);
        return NULL;
    }
    return instance;
}

static Instance *read(Reader *reader) {
    uint32_t order = 0;
    uint32_t casts = 0;
    if (!reader_number(reader, (Field){"N, for a side of 2^N", 1, FIRESTORM_MAX_ORDER, 0},
                       &order) ||
        !reader_number(reader, (Field){"Q, the casts", 0, MAX_CASTS, 0}, &casts)) {
        return NULL;
    }
    FirestormInstance *instance = reader_resize(reader, NULL, sizeof *instance);
    if (instance == NULL) {
        return NULL;
    }
    *instance = (FirestormInstance){.base = shape(order, casts)};
    instance->ice = reader_array(reader, (Field){"a cell's ice", 0, FIRESTORM_MAX_ICE, 0},
                                 instance->base.cells, 1);
    if (instance->ice != NULL) {
        instance->levels =
            reader_array(reader, (Field){"L, a cast's level", 0, order, 0}, casts, 1);
    }
    if (instance->levels == NULL) {
        destroy(&instance->base);
        return NULL;
    }
    return &instance->base;
}

static void write(const Instance *base, Writer *writer) {
    const FirestormInstance *instance = as_firestorm(base);
    writer_number(writer, base->size, false);
    writer_number(writer, base->steps, true);
    for (uint32_t cell = 0; cell < base->cells; cell++) {
        writer_number(writer, instance->ice[cell], (cell + 1) % firestorm_side(base) == 0);
    }
    for (uint32_t cast = 0; cast < base->steps; cast++) {
        writer_number(writer, instance->levels[cast], cast + 1 == base->steps);
    }
}

static bool within_judge(const Instance *base) {
    bool within = instance_shape_within_judge(base);
    for (uint32_t cell = 0; within && cell < base->cells; cell++) {
        within = as_firestorm(base)->ice[cell] <= FIRESTORM_JUDGE_ICE;
    }
    return within;
}

static void print(const Instance *base, const Snapshot *snapshot, FILE *file) {
    for (uint32_t cell = 0; cell < base->cells; cell++) {
        const bool ends_row = (cell + 1) % firestorm_side(base) == 0;
        fprintf(file, "%4" PRIu32 "%s", snapshot->words[cell], ends_row ? "\n" : "");
    }
}

static uint32_t solver_input(const Instance *base, void *input) {
    const FirestormInstance *board = as_firestorm(base);
    *(gridlab_firestorm *)input =
        (gridlab_firestorm){firestorm_side(base), base->steps, board->ice, board->levels};
    return 2;
}

static const Metric metrics[] = {
    {"melts", "the units of ice that melt", METRIC_DROP, 0},
    {0},
};

const Problem firestorm_problem = {
    .name = "firestorm",
    .title = "BOJ 20058: blocks of ice turn and melt, cast by cast",
    .step_name = "cast",
    .judge_milliseconds = 1000,
    .judge_megabytes = 512,
    .size = {1, 2, 6, FIRESTORM_MAX_ORDER},
    .size_multiple = 1,
    .steps = {0, 1, 1000, MAX_CASTS},
    .stages = (const char *const[]){"rotate", "melt", NULL},
    .families = firestorm_families,
    .parameters = firestorm_parameters,
    .metrics = metrics,
    .drawing = &firestorm_drawing,
    .read = read,
    .write = write,
    .destroy = destroy,
    .within_judge = within_judge,
    .sample = firestorm_sample,
    .copy = firestorm_copy,
    .mutate = firestorm_mutate,
    .shrink = firestorm_shrink,
    .print = print,
    .solver_input = solver_input,
};
