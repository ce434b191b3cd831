/* The baseline: the tanks move about on an N x N map, and every stage scans all of it. */
#include <stdlib.h>
#include <string.h>

#include "engine/tanks/tanks.h"
#include "variants/variant.h"

/* The map holds one more than a tank's fish, which frees 0 to mean "no tank". */
enum { NO_TANK = 0, MAX_TANKS = 1024 };

typedef struct {
    uint32_t count, tolerance;
    size_t stride;   /* a border of gaps surrounds the map */
    uint32_t *map;   /* heights and columns count from 1 */
    uint32_t *next;  /* the map after levelling */
    uint32_t *queue; /* the tanks on their way to the floor */
    uint32_t memory[];
} Room;

static uint32_t *at(const Room *room, size_t height, size_t column) {
    return &room->map[height * room->stride + column];
}

static void *create(const Job *job) {
    const uint32_t count = job->instance->size;
    const size_t stride = count + 2;
    Room *room = calloc(1, sizeof *room + (2 * stride * stride + count) * sizeof(uint32_t));
    if (room == NULL) {
        return NULL;
    }
    room->count = count;
    room->tolerance = job->instance->steps;
    room->stride = stride;
    room->map = room->memory;
    room->next = room->map + stride * stride;
    room->queue = room->next + stride * stride;
    for (uint32_t tank = 0; tank < count; tank++) {
        *at(room, 1, tank + 1) = as_tanks(job->instance)->fish[tank] + 1;
    }
    return room;
}

static bool settled(const Room *room) {
    uint32_t least = UINT32_MAX;
    uint32_t most = 0;
    for (size_t height = 1; height <= room->count; height++) {
        for (size_t column = 1; column <= room->count; column++) {
            if (*at(room, height, column) != NO_TANK) {
                least = min_u32(least, *at(room, height, column));
                most = max_u32(most, *at(room, height, column));
            }
        }
    }
    return most - least <= room->tolerance;
}

static void add_fish(const Room *room) {
    uint32_t least = UINT32_MAX;
    uint32_t found = 0;
    for (size_t height = 1; height <= room->count; height++) {
        for (size_t column = 1; column <= room->count; column++) {
            const uint32_t fish = *at(room, height, column);
            if (fish != NO_TANK && fish <= least) {
                found = fish < least ? 0 : found;
                least = fish;
                room->queue[found++] = (uint32_t)(height * room->stride + column);
            }
        }
    }
    for (uint32_t i = 0; i < found; i++) {
        room->map[room->queue[i]]++;
    }
}

static void move(uint32_t *from, uint32_t *to) {
    *to = *from;
    *from = NO_TANK;
}

static void roll(const Room *room) {
    size_t left = 1;
    size_t width = 1;
    size_t height = 1;
    while (left + width + height <= room->count + 1) {
        for (size_t x = 0; x < width; x++) {
            for (size_t y = 0; y < height; y++) {
                move(at(room, 1 + y, left + x), at(room, 1 + width - x, left + width + y));
            }
        }
        const size_t lifted_width = width;
        left += width;
        width = height;
        height = lifted_width + 1;
    }
}

static void level(const Room *room) {
    const size_t stride = room->stride;
    const size_t count = room->count;
    const uint32_t *map = room->map;
    memset(room->next, 0, stride * stride * sizeof *map);
    for (size_t height = 1; height <= count; height++) {
        for (size_t place = height * stride + 1; place <= height * stride + count; place++) {
            if (map[place] == NO_TANK) {
                continue;
            }
            room->next[place] += map[place];
            const size_t neighbours[4] = {place - 1, place + 1, place - stride, place + stride};
            for (size_t way = 0; way < 4; way++) {
                const uint32_t other = map[neighbours[way]];
                if (other != NO_TANK && other < map[place]) {
                    const uint32_t flow = (map[place] - other) / TANKS_FLOW_DIVISOR;
                    room->next[place] -= flow;
                    room->next[neighbours[way]] += flow;
                }
            }
        }
    }
    memcpy(room->map, room->next, stride * stride * sizeof *map);
}

static void flatten(const Room *room) {
    uint32_t queued = 0;
    for (size_t column = 1; column <= room->count; column++) {
        for (size_t height = 1; *at(room, height, column) != NO_TANK; height++) {
            move(at(room, height, column), &room->queue[queued++]);
        }
    }
    memcpy(at(room, 1, 1), room->queue, queued * sizeof *room->queue);
}

/* The first three quarters land on the fourth: backwards, forwards and backwards again. */
static void fold(const Room *room) {
    const size_t quarter = room->count / 4;
    for (size_t layer = 0; layer < 3; layer++) {
        for (size_t i = 0; i < quarter; i++) {
            const size_t column = layer == 1 ? 3 * quarter + 1 + i : room->count - i;
            move(at(room, 1, layer * quarter + 1 + i), at(room, 2 + layer, column));
        }
    }
}

static gridlab_status advance(void *state, Steps *rounds) {
    static const struct {
        const char *name;
        void (*play)(const Room *room);
    } stages[] = {{"add", add_fish}, {"roll", roll},   {"level", level},    {"flatten", flatten},
                  {"fold", fold},    {"level", level}, {"flatten", flatten}};
    Room *room = state;
    uint32_t played = 0;
    for (; played < rounds->count && !settled(room); played++) {
        for (size_t i = 0; i < COUNT_OF(stages); i++) {
            stage_begin(rounds, stages[i].name);
            stages[i].play(room);
            stage_end(rounds, stages[i].name);
        }
    }
    rounds->count = played;
    return GRIDLAB_OK;
}

static void snapshot(const void *state, Snapshot *out) {
    const Room *room = state;
    uint32_t left = 1;
    uint32_t top = 1;
    while (*at(room, 1, left) == NO_TANK) {
        left++;
    }
    while (*at(room, top + 1, left) != NO_TANK) {
        top++;
    }
    snapshot_push(out, room->count + 1 - left);
    for (size_t height = top; height > 0; height--) {
        for (size_t column = left; column <= room->count; column++) {
            const uint32_t held = *at(room, height, column);
            snapshot_push(out, held == NO_TANK ? TANKS_NO_TANK : held - 1);
        }
    }
}

const Variant tanks_grid = {
    .problem = &tanks_problem,
    .name = "grid",
    .summary = "moves the tanks about on an N x N map, and scans all of it at each stage",
    .has_stages = true,
    .limit = "its N x N map would need too much memory",
    .max_size = MAX_TANKS,
    .create = create,
    .advance = advance,
    .snapshot = snapshot,
    .destroy = free,
};
