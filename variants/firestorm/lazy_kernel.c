/* One cast of `lazy-planes`: `still-ice` with a cheaper subtraction. Read still_ice.c first.
 *
 * Idea. A cell loses at most 1 in a cast, so bit 0 of its amount borrows at most once in two casts,
 * bit 1 once in four, and so on. So plane k is lowered only every 2^k casts, by the borrows that
 * plane k - 1 has made since. Half of the casts write one plane, and a quarter write two. Planes 3
 * to 7 are lowered together, every eighth cast.
 *
 * Layout. Planes 0 to 2 have two copies each. The first of two subtractions leaves copy 0 alone and
 * writes copy 1. The second writes copy 0 again, and passes a borrow on where either of them turned
 * a 0 into a 1. In between, a cell whose copies read 0 and 1 owes the next plane a borrow.
 *
 * For example, a cell with 4 melts in every cast. The present copy is in brackets:
 *
 *     after cast    plane 2    plane 1    plane 0    ice
 *         0          [1] .      [0] .      [0] .     4
 *         1          [1] .      [0] .       0 [1]    4 + 1, less 2 owed by plane 0 = 3
 *         2          [1] .       0 [1]     [0] .     4 + 2, less 4 owed by plane 1 = 2
 *         3          [1] .       0 [1]      0 [1]    4 + 2 + 1, less 4 and 2 owed  = 1
 *         4           1 [0]     [0] .      [0] .     0
 *
 * Nothing overflows. A bit that has borrowed is 1, so the next subtraction cannot make it borrow
 * again, and one bit holds all that a plane owes. Only a cell with ice melts, so a higher plane
 * can always pay.
 *
 * A cell has ice if any present bit is set, whatever it owes. When plane k borrows, the planes
 * below it have just paid, so the cell has at least 2^k. That lasts until plane k is lowered again.
 * Each of planes 0 to 2 notes whether a bit is set above it, so the test reads only two Bits.
 *
 * A large board does not fit the cache, so a cast goes over it only once: it turns each row of
 * tiles just before it melts the row above, and keeps only three turned rows. */
#define NARROW_VECTORS 1

#include "variants/firestorm/lazy_planes.h"
#include "variants/firestorm/tile_view.h"

enum { KEPT_ROWS = 3 };

ALWAYS_INLINE void turn_tile(const View *view, Presence from, Bits *to) {
#pragma GCC unroll 16
    for (size_t s = 0; s < SLICES; s++) {
        for (size_t v = 0; v < SLICE_VECTORS; v++) {
            const U32s has_ice =
                cells_with_ice(from, slice_offset(view->slices, s) + v * VECTOR_BYTES);
            VECTOR_AT(*to, s, v) = (U32s)u8_shuffle_by_16((U8s)has_ice, view->forward);
        }
    }
}

/* A cell keeps its ice if it has both neighbours of one pair, and either of the other. The pair
 * above and to the right is the pair to the left and below of another cell, so the compiler works
 * some pairs out only once. */
ALWAYS_INLINE U32s melting_by_pairs(U32s ice, U32s up, U32s down, U32s left, U32s right) {
    return ice & ~(((up & right) & (down | left)) | ((up | right) & (down & left)));
}

/* One tile's amounts. */
typedef struct {
    LazyIce *low;
    HighIce *high;
} Home;

ALWAYS_INLINE Home home_of(const BitTiles *tiles, size_t index) {
    return (Home){&tiles->lazy[index], &tiles->high[index]};
}

ALWAYS_INLINE void prefetch_to_turn(Presence planes, size_t at) {
    __builtin_prefetch(&VECTOR_FROM(planes.ones, at));
    __builtin_prefetch(&VECTOR_FROM(planes.more, at));
}

/* The tiles that will be lowered and turned next. */
typedef struct {
    Home to_lower;
    Presence to_turn;
    size_t passing;
} Ahead;

/* Asks for one cache line of each plane that will be used. */
ALWAYS_INLINE void prefetch_ahead(const Ahead *ahead, size_t at) {
    prefetch_to_turn(ahead->to_turn, at);
    for (size_t plane = 0; plane < LOW_PLANES && plane <= ahead->passing; plane++) {
        const LazyPlane *low = &ahead->to_lower.low->low[plane];
        __builtin_prefetch(&VECTOR_FROM(&low->copies[0], at));
        __builtin_prefetch(&VECTOR_FROM(&low->copies[1], at));
        __builtin_prefetch(&VECTOR_FROM(&low->any_above, at));
    }
    for (size_t plane = 0; ahead->passing == LOW_PLANES && plane < HIGH_PLANES; plane++) {
        __builtin_prefetch(&VECTOR_FROM(&ahead->to_lower.high->high[plane], at));
    }
}

/* Finds the cells that melt, and turns them back. It walks along two rows of slices at once, so
 * that most neighbours are already in a register. Unless the tile is alone, it also asks the memory
 * for `ahead`. */
ALWAYS_INLINE void find_melts(const View *view, Surroundings around, const Ahead *ahead,
                              Bits *melts) {
#pragma GCC unroll 2
    for (size_t first = 0; first < SLICES; first += 8) {
        for (size_t v = 0; v < SLICE_VECTORS; v++) {
            U32s left[2] = {left_of(around, view->half, first, v),
                            left_of(around, view->half, first + 4, v)};
            U32s here[2] = {VECTOR_AT(*around.here, first, v),
                            VECTOR_AT(*around.here, first + 4, v)};
#pragma GCC unroll 4
            for (size_t s = first; s < first + 4; s++) {
                if (!around.alone && v == 0) {
                    prefetch_ahead(ahead, (first / 2 + s % 4) * CACHE_LINE);
                }
                const U32s right[2] = {right_of(around, view->half, s, v),
                                       right_of(around, view->half, s + 4, v)};
                const U32s found[2] = {melting_by_pairs(here[0], above(around, view->half, s, v),
                                                        here[1], left[0], right[0]),
                                       melting_by_pairs(here[1], here[0],
                                                        below(around, view->half, s + 4, v),
                                                        left[1], right[1])};
#pragma GCC unroll 2
                for (size_t row = 0; row < 2; row++) {
                    VECTOR_FROM(melts, slice_offset(view->slices, s + 4 * row) + v * VECTOR_BYTES) =
                        (U32s)u8_shuffle_by_16((U8s)found[row], view->back);
                    left[row] = here[row];
                    here[row] = right[row];
                }
            }
        }
    }
}

ALWAYS_INLINE void lower_tile(Home home, const Bits *melts, size_t passing) {
    for (size_t at = 0; at < sizeof(Bits); at += VECTOR_BYTES) {
        lower_lazily(home.low, home.high, at, VECTOR_FROM(melts, at), passing);
    }
}

/* Fills a row of `turned` from the amounts as they are after `casts`. */
static void turn_row(const BitTiles *tiles, uint32_t row, uint32_t casts) {
    const uint32_t across = tiles->across;
    const View view = view_of(bit_tiles_held_turns(tiles));
    for (uint32_t column = 0; column < across; column++) {
        const size_t next = source_tile(&view, across, row, (column + 1) & (across - 1));
        for (size_t at = 0; at < sizeof(Bits); at += CACHE_LINE) {
            prefetch_to_turn(presence_after(&tiles->lazy[next], casts), at);
        }
        const LazyIce *from = &tiles->lazy[source_tile(&view, across, row, column)];
        turn_tile(&view, presence_after(from, casts),
                  &tiles->turned[(size_t)row * across + column]);
    }
}

static void turn(void *context, Part part) {
    const BitTiles *tiles = context;
    const Range rows = part_range(part, tiles->across);
    for (uint32_t row = rows.begin; row < rows.end; row++) {
        turn_row(tiles, row, tiles->casts);
    }
}

/* Other parts read a part's first and last row, so those are turned before anything melts. Every
 * part has at least two rows. `casts` already counts this cast. */
static void turn_outer_rows(void *context, Part part) {
    const BitTiles *tiles = context;
    const Range rows = part_range(part, tiles->across);
    turn_row(tiles, rows.begin, tiles->casts - 1);
    turn_row(tiles, rows.end - 1, tiles->casts - 1);
}

static bool is_inner_row(Range rows, uint32_t row) {
    return row > rows.begin && row < rows.end - 1;
}

/* A part's inner rows take turns in the places of the first three. NULL past the board. */
static Bits *turned_row(const BitTiles *tiles, Range rows, uint32_t row) {
    if (row >= tiles->across) {
        return NULL;
    }
    const uint32_t first = rows.begin + 1;
    const uint32_t place = is_inner_row(rows, row) ? first + (row - first) % KEPT_ROWS : row;
    return tiles->turned + (size_t)place * tiles->across;
}

static void melt(void *context, Part part) {
    const BitTiles tiles = *(const BitTiles *)context;
    const uint32_t across = tiles.across;
    const View view = view_of(bit_tiles_held_turns(&tiles));
    const Range rows = part_range(part, across);
    bool ice_left = false;
    for (uint32_t row = rows.begin; row < rows.end; row++) {
        Bits *next_row = turned_row(&tiles, rows, row + 1);
        const Bits *const near[3] = {row > 0 ? turned_row(&tiles, rows, row - 1) : NULL,
                                     turned_row(&tiles, rows, row), next_row};
        for (uint32_t column = 0; column < across; column++) {
            if (is_inner_row(rows, row + 1)) {
                const LazyIce *from = &tiles.lazy[source_tile(&view, across, row + 1, column)];
                turn_tile(&view, presence_after(from, tiles.casts - 1), &next_row[column]);
            }
            const uint32_t soon = (column + 1) & (across - 1);
            const size_t to_turn = source_tile(&view, across, (row + 1) & (across - 1), soon);
            const Ahead ahead = {home_of(&tiles, source_tile(&view, across, row, soon)),
                                 presence_after(&tiles.lazy[to_turn], tiles.casts - 1),
                                 planes_passing(tiles.casts)};
            const Home home = home_of(&tiles, source_tile(&view, across, row, column));
            _Alignas(CACHE_LINE) Bits melts;
            find_melts(&view, surroundings(&tiles, near, column), &ahead, &melts);
            WITH_PLANES_PASSING(tiles.casts, lower_tile, home, &melts)
            ice_left = ice_left || may_have_ice(home.low, tiles.casts);
        }
    }
    tiles.part_is_bare[part.index] = !ice_left;
}

/* A tile that is alone is turned for the next cast while its new bits are in a register. */
ALWAYS_INLINE void lower_and_turn(Home home, const Bits *melts, Turns next, Bits *turned,
                                  size_t passing) {
    const U8s forward = view_of(next).forward;
    uint64_t targets = view_of(turns_inverse(next)).slices;
    for (size_t first = 0; first < SLICES; first += 4, targets >>= 16) {
#pragma GCC unroll 4
        for (size_t s = 0; s < 4; s++) {
            for (size_t v = 0; v < SLICE_VECTORS; v++) {
                const size_t at = (first + s) * SLICE_BYTES + v * VECTOR_BYTES;
                const U32s has_ice =
                    lower_lazily(home.low, home.high, at, VECTOR_FROM(melts, at), passing);
                VECTOR_FROM(turned, slice_offset(targets, s) + v * VECTOR_BYTES) =
                    (U32s)u8_shuffle_by_16((U8s)has_ice, forward);
            }
        }
    }
}

/* The held turns after one more cast, if there is one up to `last`. */
ALWAYS_INLINE Turns next_turns(BitTiles tiles, uint32_t last) {
    if (tiles.casts < last) {
        tiles.turns = turns_after_cast(tiles.turns, tiles.instance->levels[tiles.casts]);
    }
    return bit_tiles_held_turns(&tiles);
}

static void cast_alone(BitTiles *shared, uint32_t last) {
    BitTiles tiles = *shared; /* a private copy is not read again after every vector store */
    const FirestormInstance instance = *tiles.instance;
    tiles.instance = &instance;
    Turns held = next_turns(tiles, last);
    const View first = view_of(held);
    turn_tile(&first, presence_after(tiles.lazy, tiles.casts), tiles.turned);
    bool ice_left = !tiles.part_is_bare[0];
    while (ice_left && tiles.casts < last) {
        tiles.turns = turns_after_cast(tiles.turns, instance.levels[tiles.casts++]);
        /* Or the compiler starts on this cast within the last one, and runs out of registers. */
        __asm__ volatile("" : "+r"(tiles.turned), "+r"(held.odd), "+r"(held.half) : : "memory");
        const View view = view_of(held);
        held = next_turns(tiles, last);
        _Alignas(CACHE_LINE) Bits melts;
        find_melts(&view, (Surroundings){.here = tiles.turned, .alone = true}, NULL, &melts);
        WITH_PLANES_PASSING(tiles.casts, lower_and_turn, home_of(&tiles, 0), &melts, held,
                            tiles.turned)
        ice_left = may_have_ice(tiles.lazy, tiles.casts);
    }
    tiles.part_is_bare[0] = !ice_left;
    shared->casts = tiles.casts;
    shared->turns = tiles.turns;
}

const BitTilesKernel ISA_NAME(lazy_kernel) = {turn, turn_outer_rows, melt, cast_alone};
