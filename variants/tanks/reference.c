/* The reference of tanks. It judges the variants, so it shares no function or constant with them.
 *
 * A picture is a rectangle, column by column from the bottom up, that holds a tank's number in
 * the row or a gap. The pictures of the roll and of the fold are drawn once. */
#include <stdlib.h>
#include <string.h>

#include "engine/tanks/tanks.h"
#include "variants/variant.h"

enum { GAP = -1 };

typedef struct {
    size_t width, height;
    int32_t *tanks;
} Picture;

typedef struct {
    size_t count;
    uint32_t tolerance;
    Picture rolled, folded;
    int32_t *fish, *next;
} Shelf;

static void destroy(void *state) {
    Shelf *shelf = state;
    free(shelf->rolled.tanks);
    free(shelf->folded.tanks);
    free(shelf->fish);
    free(shelf->next);
    free(shelf);
}

static bool open_picture(Picture *picture, size_t width, size_t height) {
    *picture = (Picture){width, height, malloc(width * height * sizeof(int32_t))};
    for (size_t i = 0; picture->tanks != NULL && i < width * height; i++) {
        picture->tanks[i] = GAP;
    }
    return picture->tanks != NULL;
}

/* A move turns the block and sets it on as many new tanks as it was high. So the bottom row of a
 * block holds its last tanks, and what lies above is the block before, turned clockwise. */
static bool draw_roll(Picture *picture, size_t count) {
    size_t width = 1;
    size_t height = 1;
    size_t moves = 0;
    for (; width * height + height <= count; moves++) {
        const size_t lifted_width = width;
        width = height;
        height = lifted_width + 1;
    }
    const size_t stacked = width * height;
    if (!open_picture(picture, width + count - stacked, height)) {
        return false;
    }
    for (size_t tank = stacked; tank < count; tank++) {
        picture->tanks[(width + tank - stacked) * height] = (int32_t)tank;
    }
    /* Undo the moves one by one. `corner` is the block's bottom left, and `right` and `up` are
     * the steps along its own axes, all as places in the picture. */
    ptrdiff_t corner = 0;
    ptrdiff_t right = (ptrdiff_t)height;
    ptrdiff_t up = 1;
    for (size_t undone = 0; undone <= moves; undone++) {
        for (size_t x = 0; x < width; x++) {
            picture->tanks[corner + (ptrdiff_t)x * right] = (int32_t)(width * (height - 1) + x);
        }
        corner += (ptrdiff_t)(height - 1) * up;
        const ptrdiff_t old_right = right;
        right = -up;
        up = old_right;
        const size_t old_width = width;
        width = height - 1;
        height = old_width;
    }
    return true;
}

static bool draw_fold(Picture *picture, size_t count) {
    if (!open_picture(picture, count / 4, 4)) {
        return false;
    }
    for (size_t tank = 0; tank < count; tank++) {
        size_t x = tank;
        size_t y = 0;
        for (size_t half = count / 2, height = 1; height < 4; half /= 2, height *= 2) {
            y = x < half ? 2 * height - 1 - y : y;
            x = x < half ? half - 1 - x : x - half;
        }
        picture->tanks[x * 4 + y] = (int32_t)tank;
    }
    return true;
}

static void *create(const Job *job) {
    const size_t count = job->instance->size;
    Shelf *shelf = malloc(sizeof *shelf);
    if (shelf == NULL) {
        return NULL;
    }
    *shelf = (Shelf){.count = count,
                     .tolerance = job->instance->steps,
                     .fish = malloc(count * sizeof(int32_t)),
                     .next = malloc(count * sizeof(int32_t))};
    if (shelf->fish == NULL || shelf->next == NULL || !draw_roll(&shelf->rolled, count) ||
        !draw_fold(&shelf->folded, count)) {
        destroy(shelf);
        return NULL;
    }
    memcpy(shelf->fish, as_tanks(job->instance)->fish, count * sizeof(int32_t));
    return shelf;
}

static void level_and_flatten(const Shelf *shelf, Picture picture) {
    int32_t *next = shelf->next;
    for (size_t x = 0; x < picture.width; x++) {
        const int32_t *column = picture.tanks + x * picture.height;
        for (size_t y = 0; y < picture.height && column[y] != GAP; y++) {
            const int32_t around[] = {y > 0 ? column[y - 1] : GAP,
                                      y + 1 < picture.height ? column[y + 1] : GAP,
                                      x > 0 ? (column - picture.height)[y] : GAP,
                                      x + 1 < picture.width ? column[y + picture.height] : GAP};
            const int32_t own = shelf->fish[column[y]];
            int32_t gained = 0;
            for (size_t i = 0; i < 4; i++) {
                gained += around[i] != GAP ? (shelf->fish[around[i]] - own) / 5 : 0;
            }
            *next++ = own + gained;
        }
    }
    memcpy(shelf->fish, shelf->next, shelf->count * sizeof *next);
}

static gridlab_status advance(void *state, Steps *rounds) {
    const Shelf *shelf = state;
    for (uint32_t round = 0; round < rounds->count; round++) {
        int32_t least = INT32_MAX;
        int32_t most = 0;
        for (size_t tank = 0; tank < shelf->count; tank++) {
            least = shelf->fish[tank] < least ? shelf->fish[tank] : least;
            most = shelf->fish[tank] > most ? shelf->fish[tank] : most;
        }
        if ((uint32_t)(most - least) <= shelf->tolerance) {
            rounds->count = round;
            break;
        }
        for (size_t tank = 0; tank < shelf->count; tank++) {
            shelf->fish[tank] += shelf->fish[tank] == least;
        }
        level_and_flatten(shelf, shelf->rolled);
        level_and_flatten(shelf, shelf->folded);
    }
    return GRIDLAB_OK;
}

static void snapshot(const void *state, Snapshot *out) {
    const Shelf *shelf = state;
    snapshot_push(out, (uint32_t)shelf->count);
    for (size_t tank = 0; tank < shelf->count; tank++) {
        snapshot_push(out, (uint32_t)shelf->fish[tank]);
    }
}

const Variant tanks_reference = {
    .problem = &tanks_problem,
    .name = "reference",
    .create = create,
    .advance = advance,
    .snapshot = snapshot,
    .destroy = destroy,
};
