/* The input and the descriptor of tanks. */
#include "engine/tanks/tanks.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MAX_TANKS = 16777216, MAX_TOLERANCE = 1000000000 };

static void destroy(Instance *base) {
    free(((TanksInstance *)base)->fish);
    free(base);
}

TanksInstance *tanks_new(uint32_t count, uint32_t tolerance) {
    TanksInstance *instance = malloc(sizeof *instance);
    uint32_t *fish = calloc(count, sizeof *fish);
    if (instance == NULL || fish == NULL) {
        free(instance);
        free(fish);
        return NULL;
    }
    *instance = (TanksInstance){{&tanks_problem, count, tolerance, count}, fish};
    return instance;
}

static Instance *read(Reader *reader) {
    uint32_t count = 0;
    uint32_t tolerance = 0;
    if (!reader_number(reader, (Field){"N, the tanks", 4, MAX_TANKS, 4}, &count) ||
        !reader_number(reader, (Field){"K, the difference", 0, MAX_TOLERANCE, 0}, &tolerance)) {
        return NULL;
    }
    uint32_t *fish =
        reader_array(reader, (Field){"a tank's fish", 0, TANKS_MAX_FISH, 0}, count, sizeof *fish);
    TanksInstance *instance = fish != NULL ? reader_resize(reader, NULL, sizeof *instance) : NULL;
    if (instance == NULL) {
        free(fish);
        return NULL;
    }
    *instance = (TanksInstance){{&tanks_problem, count, tolerance, count}, fish};
    return &instance->base;
}

static void write(const Instance *base, Writer *writer) {
    writer_number(writer, base->size, false);
    writer_number(writer, base->steps, true);
    for (uint32_t tank = 0; tank < base->size; tank++) {
        writer_number(writer, as_tanks(base)->fish[tank], tank + 1 == base->size);
    }
}

static bool within_judge(const Instance *base) {
    bool within = instance_shape_within_judge(base);
    for (uint32_t tank = 0; within && tank < base->size; tank++) {
        const uint32_t fish = as_tanks(base)->fish[tank];
        within = fish >= 1 && fish <= TANKS_JUDGE_FISH;
    }
    return within;
}

static void print(const Instance *base, const Snapshot *snapshot, FILE *file) {
    /* No tank ever holds more than the fullest did at the start, so every pile lines up. */
    uint32_t fullest = 0;
    for (uint32_t tank = 0; tank < base->size; tank++) {
        fullest = max_u32(fullest, as_tanks(base)->fish[tank]);
    }
    const int column = 2 + snprintf(NULL, 0, "%" PRIu32, fullest);
    for (size_t i = 1; i < snapshot->count; i++) {
        if (snapshot->words[i] != TANKS_NO_TANK) {
            fprintf(file, "%*" PRIu32, column, snapshot->words[i]);
        }
        if (i % snapshot->words[0] == 0) {
            fputc('\n', file);
        }
    }
}

static const char *also_accepts(const gridlab_answer *expected, const gridlab_answer *actual) {
    if (expected->values[0] != 0 || actual->count != 1 || actual->values[0] != 1) {
        return NULL;
    }
    return "for tanks that are within K from the start it prints 1; the statement reads as 0, "
           "but no official sample decides it";
}

static uint32_t solver_input(const Instance *base, void *input) {
    *(gridlab_tanks *)input = (gridlab_tanks){base->size, base->steps, as_tanks(base)->fish};
    return 1;
}

static const Metric metrics[] = {
    {"rounds", "the rounds that it takes", METRIC_FINAL, 0},
    {0},
};

const Problem tanks_problem = {
    .name = "tanks",
    .title = "BOJ 23291: fish tanks are rolled, folded and levelled, round by round",
    .step_name = "round",
    .judge_milliseconds = 2000,
    .judge_megabytes = 1024,
    .size = {4, 4, 100, MAX_TANKS},
    .size_multiple = 4,
    .steps = {0, 0, 10, MAX_TOLERANCE},
    .ends_by_itself = true,
    .stages = (const char *const[]){"add", "roll", "level", "flatten", "fold", NULL},
    .families = tanks_families,
    .metrics = metrics,
    .drawing = &tanks_drawing,
    .read = read,
    .write = write,
    .destroy = destroy,
    .within_judge = within_judge,
    .sample = tanks_sample,
    .copy = tanks_copy,
    .mutate = tanks_mutate,
    .shrink = tanks_shrink,
    .print = print,
    .solver_input = solver_input,
    .also_accepts = also_accepts,
};
