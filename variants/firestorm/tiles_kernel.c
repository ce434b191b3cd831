/* One cast on a board of 8 x 8 tiles.
 *
 * Layout. A tile is 64 bytes, one cache line and one AVX-512 register. Tiles lie row by row.
 *
 * Idea. The lowest three digits of a rotation (turns.h) are one byte shuffle, the same in every
 * tile; the higher digits only choose which tile to read. While a tile is in registers, one bit
 * per cell records where it has ice. The melt is then bit logic on those 64-bit masks.
 *
 * No lane overflows: only a cell that has ice loses 1. */
#include "variants/firestorm/bit_logic.h"
#include "variants/firestorm/tiles.h"

static void turn(void *context, Part part) {
    const Tiles tiles = *(const Tiles *)context;
    const Turns turns = turns_after_cast((Turns){0}, tiles.level);
    const Turns tile_turns = turns_from_digit(turns, TILE_DIGITS);
    Shuffle shuffles[BLOCK_VECTORS];
    for (size_t v = 0; v < BLOCK_VECTORS; v++) {
        shuffles[v] =
            shuffle_prepare(sources_in_square(((const U64s *)byte_places)[v], turns, TILE_DIGITS));
    }
    const Range rows = part_range(part, tiles.across);
    for (uint32_t row = rows.begin; row < rows.end; row++) {
        uint64_t *has_ice = tiles.has_ice + (size_t)row * tiles_mask_stride(tiles.across);
        U8s *turned = (U8s *)(tiles.spare + (size_t)row * tiles.across * TILE_CELLS);
        for (uint32_t column = 0; column < tiles.across; column++) {
            const Spot from = turns_source(tile_turns, (Spot){row, column});
            const uint8_t *tile =
                tiles.ice + ((size_t)from.row * tiles.across + from.column) * TILE_CELLS;
            U8s parts[BLOCK_VECTORS];
            for (size_t v = 0; v < BLOCK_VECTORS; v++) {
                parts[v] = shuffle_apply(&shuffles[v], tile);
            }
            has_ice[column] = block_nonzero_bits((const uint8_t *)parts);
            for (size_t v = 0; v < BLOCK_VECTORS; v++) {
                *turned++ = parts[v];
            }
        }
    }
}

/* For a vector of tiles side by side. In a mask, the cell below is 8 bits higher. */
ALWAYS_INLINE U64s melting_in_tiles(const uint64_t *masks, size_t stride) {
    const uint64_t first_column = EACH_BYTE;
    const uint64_t last_column = EACH_BYTE << 7;
    const U64s ice = *(const U64s *)masks;
    return melting(ice, ice << 8 | *(const U64s *)(masks - stride) >> 56,
                   ice >> 8 | *(const U64s *)(masks + stride) << 56,
                   (ice << 1 & ~first_column) | (*(const U64s *)(masks - 1) >> 7 & first_column),
                   (ice >> 1 & ~last_column) | (*(const U64s *)(masks + 1) << 7 & last_column));
}

static void melt(void *context, Part part) {
    const Tiles tiles = *(const Tiles *)context;
    const size_t stride = tiles_mask_stride(tiles.across);
    const Range rows = part_range(part, tiles.across);
    for (size_t row = rows.begin; row < rows.end; row++) {
        U8s *ice = (U8s *)(tiles.spare + row * tiles.across * TILE_CELLS);
        for (size_t column = 0; column < tiles.across; column += U64_LANES) {
            const U64s melts = melting_in_tiles(tiles.has_ice + row * stride + column, stride);
            for (size_t lane = 0; lane < min_size(U64_LANES, tiles.across); lane++) {
                for (size_t v = 0; v < BLOCK_VECTORS; v++) {
                    *ice++ += u8_from_bits(melts[lane] >> v * VECTOR_BYTES); /* 255 is -1 */
                }
            }
        }
    }
}

const TilesKernel ISA_NAME(tiles_kernel) = {turn, melt};
