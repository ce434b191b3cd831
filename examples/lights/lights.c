/* The input and the descriptor of lights. */
#include "lights.h"

#include <stdlib.h>

enum { MAX_LIGHTS = 1000000, MAX_TICKS = 1000000 };

static Instance *read(Reader *reader) {
    uint32_t count = 0;
    uint32_t ticks = 0;
    if (!reader_number(reader, (Field){"N, the lights", 1, MAX_LIGHTS, 0}, &count) ||
        !reader_number(reader, (Field){"K, the ticks", 0, MAX_TICKS, 0}, &ticks)) {
        return NULL;
    }
    uint8_t *on = reader_array(reader, (Field){"a light", 0, 1, 0}, count, sizeof *on);
    LightsInstance *instance = on != NULL ? reader_resize(reader, NULL, sizeof *instance) : NULL;
    if (instance == NULL) {
        free(on);
        return NULL;
    }
    *instance = (LightsInstance){{&lights_problem, count, ticks, count}, on};
    return &instance->base;
}

static void write(const Instance *base, Writer *writer) {
    writer_number(writer, base->size, false);
    writer_number(writer, base->steps, true);
    for (uint32_t i = 0; i < base->size; i++) {
        writer_number(writer, ((const LightsInstance *)base)->on[i], i + 1 == base->size);
    }
}

static void destroy(Instance *base) {
    free(((LightsInstance *)base)->on);
    free(base);
}

const Problem lights_problem = {
    .name = "lights",
    .title = "a ring of lights, tick by tick",
    .step_name = "tick",
    .judge_milliseconds = 1000,
    .judge_megabytes = 256,
    .size = {1, 1, 1000, MAX_LIGHTS},
    .steps = {0, 0, 1000, MAX_TICKS},
    .read = read,
    .write = write,
    .destroy = destroy,
};
