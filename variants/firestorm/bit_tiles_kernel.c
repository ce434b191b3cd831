/* One cast of `still-ice`. still_ice.c has the idea, and bit_tiles.h the layout.
 *
 * `turn` fills `turned` from `has_ice`. `melt` finds the melting cells in `turned`, turns them back
 * and subtracts them. Neither branches on the level, so every cast takes the same time, and the
 * worst case is any board that keeps some ice to the end.
 *
 * A cell has ice if `low` or `high` is not 0. That ignores `borrow`, and is still right: a borrow
 * leaves `low` at 7, which takes seven more casts to reach 0, and by then the borrow has been taken
 * out of `high`. For the same reason a cell never borrows twice in between. And only a cell with
 * ice melts, so `high` is at least 1 when `low` borrows from it. */
#define NARROW_VECTORS 1

#include "variants/firestorm/bit_logic.h"
#include "variants/firestorm/subtract.h"
#include "variants/firestorm/tile_view.h"

ALWAYS_INLINE void turn_tile(const View *view, const Bits *from, Bits *to) {
#pragma GCC unroll 16
    for (size_t s = 0; s < SLICES; s++) {
        for (size_t v = 0; v < SLICE_VECTORS; v++) {
            VECTOR_AT(*to, s, v) = (U32s)u8_shuffle_by_16(
                (U8s)VECTOR_FROM(from, view->slices->sources[s] + v * VECTOR_BYTES), view->forward);
        }
    }
}

static void turn(void *context, Part part) {
    const BitTiles *tiles = context;
    const uint32_t across = tiles->across;
    const View view = view_of(bit_tiles_held_turns(tiles));
    const Range rows = part_range(part, across);
    for (uint32_t row = rows.begin; row < rows.end; row++) {
        for (uint32_t column = 0; column < across; column++) {
            prefetch(&tiles->has_ice[source_tile(&view, across, row, (column + 4) & (across - 1))],
                     sizeof(Bits));
            turn_tile(&view, &tiles->has_ice[source_tile(&view, across, row, column)],
                      &tiles->turned[(size_t)row * across + column]);
        }
    }
}

/* Takes 1 from the cells in `melts`, which are one vector, `at` bytes into each plane. */
ALWAYS_INLINE void melt_at_home(LowIce *low, Bits *has_ice, size_t at, U32s melts) {
    uint8_t *cells = (uint8_t *)low + at;
    __asm__("" : "+r"(cells)); /* or the compiler works out each plane's address anew */
    U32s any = VECTOR_FROM(cells, offsetof(LowIce, any_high));
    VECTOR_FROM(cells, offsetof(LowIce, borrow)) |= subtract(cells, LOW_PLANES, melts, &any);
    VECTOR_FROM(has_ice, at) = any;
}

/* Takes the borrows out of `high`. Returns whether the tile has any ice. Inlined, it would take
 * registers from the cast. */
__attribute__((noinline)) static bool apply_borrows(LowIce *low, HighIce *high, Bits *has_ice) {
    U32s any_in_tile = {0};
    for (size_t at = 0; at < sizeof(Bits); at += VECTOR_BYTES) {
        U32s any = {0};
        subtract((uint8_t *)high + at, HIGH_PLANES, VECTOR_FROM(&low->borrow, at), &any);
        VECTOR_FROM(&low->borrow, at) = (U32s){0};
        VECTOR_FROM(&low->any_high, at) = any;
        for (size_t plane = 0; plane < LOW_PLANES; plane++) {
            any |= VECTOR_FROM(&low->low[plane], at);
        }
        VECTOR_FROM(has_ice, at) = any;
        any_in_tile |= any;
    }
    return u16_any((U16s)any_in_tile);
}

/* `next` is the tile to prefetch. Returns false if the tile is known to be bare. */
ALWAYS_INLINE bool melt_tile(const BitTiles *tiles, const View *view, Surroundings around,
                             size_t index, size_t next) {
    LowIce *low = &tiles->low[index];
    Bits *has_ice = &tiles->has_ice[index];
    const uint8_t *next_low = (const uint8_t *)&tiles->low[next];
    const uint8_t *next_has_ice = (const uint8_t *)&tiles->has_ice[next];
#pragma GCC unroll 16
    for (size_t s = 0; s < SLICES; s++) {
        if (!around.alone && s % 2 == 0) {
            prefetch(next_low + s * sizeof(LowIce) / SLICES, 2 * sizeof(LowIce) / SLICES);
            prefetch(next_has_ice + s * sizeof(Bits) / SLICES, 2 * sizeof(Bits) / SLICES);
        }
        for (size_t v = 0; v < SLICE_VECTORS; v++) {
            const U64s melts = melting(
                (U64s)VECTOR_AT(*around.here, s, v), (U64s)above(around, view->half, s, v),
                (U64s)below(around, view->half, s, v), (U64s)left_of(around, view->half, s, v),
                (U64s)right_of(around, view->half, s, v));
            const U32s turned_back = (U32s)u8_shuffle_by_16((U8s)melts, view->back);
            melt_at_home(low, has_ice, view->slices->sources[s] + v * VECTOR_BYTES, turned_back);
        }
    }
    return tiles->casts % BORROW_PERIOD != 0 || apply_borrows(low, &tiles->high[index], has_ice);
}

static void melt(void *context, Part part) {
    BitTiles *tiles = context;
    const uint32_t across = tiles->across;
    const View view = view_of(bit_tiles_held_turns(tiles));
    const Range rows = part_range(part, across);
    bool ice_left = false;
    for (uint32_t row = rows.begin; row < rows.end; row++) {
        const Bits *here = tiles->turned + (size_t)row * across;
        const Bits *const near[3] = {row > 0 ? here - across : NULL, here,
                                     row + 1 < across ? here + across : NULL};
        for (uint32_t column = 0; column < across; column++) {
            const Surroundings around = surroundings(tiles, near, column);
            ice_left |= melt_tile(tiles, &view, around, source_tile(&view, across, row, column),
                                  source_tile(&view, across, row, (column + 2) & (across - 1)));
        }
    }
    tiles->part_is_bare[part.index] = !ice_left;
}

/* Up to the judge's limits a cast is a few hundred instructions, so even two calls would show. */
static void cast_alone(BitTiles *shared, uint32_t last) {
    BitTiles tiles = *shared; /* a private copy is not read again after every vector store */
    const uint8_t *levels = tiles.instance->levels;
    bool ice_left = !tiles.part_is_bare[0];
    while (ice_left && tiles.casts < last) {
        tiles.turns = turns_after_cast(tiles.turns, levels[tiles.casts++]);
        View view = view_of(bit_tiles_held_turns(&tiles));
        /* Or the compiler copies these tables into registers, of which it has too few. */
        __asm__("" : "+r"(view.slices), "+r"(view.half));
        _Alignas(CACHE_LINE) Bits turned;
        turn_tile(&view, tiles.has_ice, &turned);
        ice_left = melt_tile(&tiles, &view, (Surroundings){.here = &turned, .alone = true}, 0, 0);
    }
    tiles.part_is_bare[0] = !ice_left;
    *shared = tiles;
}

const BitTilesKernel ISA_NAME(bit_tiles_kernel) = {turn, turn, melt, cast_alone};
