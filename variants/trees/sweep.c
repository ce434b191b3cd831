/* Seeds travel one row a year. So a tile can play its next year as soon as the row below has
 * played this one, and a front that moves down the field plays several years in each pass while
 * the tiles are in the cache.
 *
 * Threads each take a band. A band narrows by one row a year where it meets another, so no
 * thread needs another's results; a second pass then fills the wedges left between them. */
#include "variants/trees/sweep.h"

enum {
    YEARS_PER_PASS = 12,
    FRONT_TILES = 32,
    CACHED_TILES = 256, /* a field this small gains nothing from a front */
    TILES_PER_THREAD = 512,
};

typedef struct {
    const Lanes *lanes;
    const LanesKernel *kernel;
    int64_t reach; /* a tile reads no further than this many tiles away */
    uint32_t year, years;
    bool failed[PARALLEL_MAX_PARTS];
} Pass;

/* The tiles of a pass's first year, and how far each end moves in each later year. */
typedef struct {
    int64_t begin, end, begin_drift, end_drift;
} Band;

static bool play_band(const Pass *pass, Band band) {
    const int64_t last_front = band.end + 2 * pass->reach * pass->years;
    for (int64_t front = band.begin; front < last_front; front += FRONT_TILES) {
        for (uint32_t k = 0; k < pass->years; k++) {
            const int64_t trailing = front - k * pass->reach;
            const int64_t begin = band.begin + k * band.begin_drift;
            const int64_t end = band.end + k * band.end_drift;
            const int64_t from = trailing > begin ? trailing : begin;
            const int64_t to = trailing + FRONT_TILES < end ? trailing + FRONT_TILES : end;
            if (from < to && !pass->kernel->play(pass->lanes, pass->year + k,
                                                 (Range){(uint32_t)from, (uint32_t)to})) {
                return false;
            }
        }
    }
    return true;
}

static void play_own_band(void *context, Part part) {
    Pass *pass = context;
    const Range tiles = part_range(part, pass->lanes->tile_count);
    const Band band = {tiles.begin, tiles.end, part.index > 0 ? pass->reach : 0,
                       part.index + 1 < part.count ? -pass->reach : 0};
    pass->failed[part.index] = !play_band(pass, band);
}

static void play_wedge(void *context, Part part) {
    Pass *pass = context;
    const int64_t seam = part_range(part, pass->lanes->tile_count).begin;
    if (part.index > 0) {
        pass->failed[part.index] = !play_band(pass, (Band){seam, seam, -pass->reach, pass->reach});
    }
}

static bool run_parts(Pass *pass, uint32_t parts, ParallelWork *work) {
    parallel_run(parts, work, pass);
    bool failed = false;
    for (uint32_t part = 0; part < parts; part++) {
        failed |= pass->failed[part];
    }
    return !failed;
}

static uint32_t reach_of(const Lanes *lanes) {
    return lanes->stride / TILE_LANES + 3;
}

uint32_t sweep_parts(const Lanes *lanes, uint32_t threads) {
    const uint32_t narrowest_band =
        max_u32(TILES_PER_THREAD, 2 * reach_of(lanes) * (YEARS_PER_PASS + 1));
    return parallel_parts(threads, lanes->tile_count / narrowest_band);
}

bool sweep_years(const Lanes *lanes, const Job *job, Steps years) {
    const LanesKernel *kernel = ISA_PICK(lanes_kernel, job->isa);
    const uint32_t end = years.first + years.count;
    bool fits = true;
    if (lanes->tile_count <= CACHED_TILES) {
        for (uint32_t year = years.first; fits && year < end; year++) {
            fits = kernel->play(lanes, year, (Range){0, lanes->tile_count});
        }
        return fits;
    }
    const uint32_t parts = sweep_parts(lanes, job->threads);
    Pass pass = {.lanes = lanes, .kernel = kernel, .reach = reach_of(lanes), .year = years.first};
    for (; fits && pass.year < end; pass.year += pass.years) {
        pass.years = min_u32(YEARS_PER_PASS, end - pass.year);
        fits = run_parts(&pass, parts, play_own_band) && run_parts(&pass, parts, play_wedge);
    }
    return fits;
}
