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
 * For example, a cell has 4 and loses 1 in every cast. The present copy is in brackets:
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
 * tiles just before it melts the row beside it, and keeps only three turned rows. The casts go down
 * and up by turns, so that each starts on the rows that the last one has left in the cache. */
#define NARROW_VECTORS 1

#include "variants/firestorm/lazy_planes.h"
#include "variants/firestorm/tile_view.h"

enum { KEPT_ROWS = 3, TILES_AHEAD = 2 };

ALWAYS_INLINE void turn_tile(const View *view, Presence from, Bits *to) {
#pragma GCC unroll 16
    for (size_t s = 0; s < SLICES; s++) {
        for (size_t v = 0; v < SLICE_VECTORS; v++) {
            const U32s has_ice = cells_with_ice(from, view->slices->sources[s] + v * VECTOR_BYTES);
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

/* What becomes of a tile's melts. They wait in `melts`, unless that is NULL. A tile that is alone
 * is also turned for the next cast, while its new bits are in a register. */
typedef struct {
    Bits *melts;
    Home home;
    size_t passing;
    Bits *next;              /* turned for the next cast, */
    const uint16_t *targets; /* with each slice at this offset, */
    U8s forward;             /* and its bytes in this order */
} Outlet;

/* Vector `v` of the slice that is `home` bytes into its plane, and number `s` of the targets. */
ALWAYS_INLINE void lower_and_turn(Outlet out, size_t home, size_t s, size_t v, U32s melts) {
    const U32s has_ice =
        lower_lazily(out.home.low, out.home.high, home + v * VECTOR_BYTES, melts, out.passing);
    VECTOR_FROM(out.next, out.targets[s] + v * VECTOR_BYTES) =
        (U32s)u8_shuffle_by_16((U8s)has_ice, out.forward);
}

ALWAYS_INLINE void turn_back(const View *view, Outlet out, size_t s, size_t v, U32s found) {
    const size_t home = view->slices->sources[s];
    const U32s melts = (U32s)u8_shuffle_by_16((U8s)found, view->back);
    if (out.melts != NULL) {
        VECTOR_FROM(out.melts, home + v * VECTOR_BYTES) = melts;
    } else {
        lower_and_turn(out, home, s, v, melts);
    }
}

/* Finds the cells that melt, and turns them back. It walks along two rows of slices at once, so
 * that most neighbours are already in a register. Unless the tile is alone, it also asks the memory
 * for `ahead`. */
ALWAYS_INLINE void find_melts(const View *view, Surroundings around, const Ahead *ahead,
                              Outlet out) {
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
                    turn_back(view, out, s + 4 * row, v, found[row]);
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
    const bool goes_down = tiles.casts % 2 == 0;
    const uint32_t step = goes_down ? 1 : UINT32_MAX; /* which wraps around to -1 */
    uint32_t row = goes_down ? rows.begin : rows.end - 1;
    for (; row >= rows.begin && row < rows.end; row += step) {
        Bits *next_row = turned_row(&tiles, rows, row + step);
        const Bits *const near[3] = {turned_row(&tiles, rows, row - 1),
                                     turned_row(&tiles, rows, row),
                                     turned_row(&tiles, rows, row + 1)};
        for (uint32_t column = 0; column < across; column++) {
            if (is_inner_row(rows, row + step)) {
                const LazyIce *from = &tiles.lazy[source_tile(&view, across, row + step, column)];
                turn_tile(&view, presence_after(from, tiles.casts - 1), &next_row[column]);
            }
            const uint32_t soon = (column + TILES_AHEAD) & (across - 1);
            const uint32_t soon_row = (soon > column ? row : row + step) & (across - 1);
            const size_t to_turn =
                source_tile(&view, across, (soon_row + step) & (across - 1), soon);
            const Ahead ahead = {home_of(&tiles, source_tile(&view, across, soon_row, soon)),
                                 presence_after(&tiles.lazy[to_turn], tiles.casts - 1),
                                 planes_passing(tiles.casts)};
            const Home home = home_of(&tiles, source_tile(&view, across, row, column));
            _Alignas(CACHE_LINE) Bits melts;
            find_melts(&view, surroundings(&tiles, near, column), &ahead,
                       (Outlet){.melts = &melts});
            WITH_PLANES_PASSING(tiles.casts, lower_tile, home, &melts)
            ice_left = ice_left || may_have_ice(home.low, tiles.casts);
        }
    }
    tiles.part_is_bare[part.index] = !ice_left;
}

/* The held turns of a tile's six digits in one word, which takes fewer instructions to add and to
 * look up. Each nibble is a turns_two_counts. */
typedef uint32_t Counts;

ALWAYS_INLINE Counts counts_of(Turns turns) {
    const Turns held = turns_holding_digit(turns, HELD_DIGIT, BIT_TILE_DIGITS);
    return turns_two_counts(held, 0) | turns_two_counts(held, 2) << 4 |
           turns_two_counts(held, 4) << 8;
}

ALWAYS_INLINE Counts counts_add(Counts a, Counts b) {
    return a ^ b ^ (a & b & 0x333) << 2;
}

ALWAYS_INLINE View view_of_counts(Counts counts) {
    const Square *bytes = &squares[counts >> 4 & 15];
    return (View){.slices = &squares[counts & 15],
                  .forward = *(const U8s *)bytes->forward,
                  .back = *(const U8s *)bytes->back,
                  .half = &halves[(counts >> 9 & 1) | (counts >> 10 & 2)]};
}

ALWAYS_INLINE void melt_alone(Counts counts, const Bits *turned, Outlet out) {
    /* Or the compiler merges the three forms of this, and runs out of registers. */
    __asm__ volatile("" : "+r"(counts), "+r"(turned), "+r"(out.next) : "X"(out.passing) : "memory");
    const View view = view_of_counts(counts);
    find_melts(&view, (Surroundings){.here = turned, .alone = true}, NULL, out);
}

/* Takes the melts that wait, in their order at home. */
ALWAYS_INLINE void lower_waiting(Outlet out, size_t passing) {
    out.passing = passing;
    for (size_t first = 0; first < SLICES; first += 4) {
#pragma GCC unroll 4
        for (size_t i = 0; i < 4; i++) {
            for (size_t v = 0; v < SLICE_VECTORS; v++) {
                const size_t s = first + i;
                lower_and_turn(out, s * SLICE_BYTES, s, v, VECTOR_AT(*out.melts, s, v));
            }
        }
    }
}

/* Three casts in four lower each slice as soon as its melts are known. The others have too much to
 * do for that: unrolled, their code would not fit the processor's cache of decoded instructions.
 * Where a slice takes two vectors, that goes for every cast. */
enum { AT_ONCE = SLICE_VECTORS == 1 };

static void cast_alone(BitTiles *tiles, uint32_t last) {
    const uint8_t *levels = tiles->instance->levels;
    const uint32_t first = tiles->casts;
    if (first == last || tiles->part_is_bare[0]) {
        return;
    }
    Counts of_level[BIT_TILE_DIGITS + 1];
    for (uint32_t level = 0; level < COUNT_OF(of_level); level++) {
        of_level[level] = counts_of(turns_after_cast((Turns){0}, level));
    }
    const Home home = home_of(tiles, 0);
    _Alignas(CACHE_LINE) Bits scratch[3];
    Bits *turned = &scratch[0];
    Bits *next = &scratch[1];
    Counts counts = counts_add(counts_of(tiles->turns), of_level[levels[first]]);
    const View view = view_of_counts(counts);
    turn_tile(&view, presence_after(home.low, first), turned);

    uint32_t casts = first;
    while (casts < last) {
        casts++;
        const Counts step = casts < last ? of_level[levels[casts]] : 0;
        const Counts after = counts_add(counts, step);
        Outlet out = {NULL,
                      home,
                      0,
                      next,
                      view_of_counts(step).slices->targets,
                      view_of_counts(after).forward};
        if (AT_ONCE && casts % 2 == 1) {
            melt_alone(counts, turned, out);
        } else if (AT_ONCE && casts % 4 == 2) {
            out.passing = 1;
            melt_alone(counts, turned, out);
        } else {
            out.melts = &scratch[2];
            out.passing = 2;
            out.targets = view_of_counts(after).slices->targets;
            melt_alone(counts, turned, out);
            if (!AT_ONCE && casts % 2 == 1) {
                lower_waiting(out, 0);
            } else if (!AT_ONCE && casts % 4 == 2) {
                lower_waiting(out, 1);
            } else if (casts % BORROW_PERIOD != 0) {
                lower_waiting(out, 2);
            } else {
                lower_waiting(out, LOW_PLANES);
                if (!may_have_ice(home.low, casts)) {
                    tiles->part_is_bare[0] = true;
                    break;
                }
            }
        }
        counts = after;
        next = turned;
        turned = out.next;
    }
    tiles->turns = turns_after_casts(tiles->turns, levels + first, casts - first, BIT_TILE_DIGITS);
    tiles->casts = casts;
}

const BitTilesKernel ISA_NAME(lazy_kernel) = {turn, turn_outer_rows, melt, cast_alone};
