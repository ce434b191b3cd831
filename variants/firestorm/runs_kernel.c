/* The largest blob by union-find over runs: stretches of ice within one row.
 *
 * Idea. A run begins and ends where a row's bits change. Two runs touch where the AND of their
 * rows has a run, and counting the changes before that place names both of them. So the work is
 * per run, not per cell, and it has almost no branch to mispredict.
 *
 * Layout. Only two rows are kept. Their runs are the nodes; the two halves of each array swap
 * roles. A merge always makes the newest run the root, so within a row every link points right,
 * and one pass from the right flattens them all.
 *
 * A size is at most the 2^28 cells of the largest board, and fits 32 bits. */
#include "variants/arena.h"
#include "variants/firestorm/runs.h"
#include "variants/vector/vector.h"

typedef struct {
    uint64_t *bits; /* with one more word, which is zero and ends the last run */
    uint32_t first_node, runs;
} Row;

typedef struct {
    uint32_t words;
    uint16_t *edges;
    uint32_t *links, *sizes;
} Blobs;

/* The bits that differ from the one before. `*carry` is the last bit of the previous word. */
ALWAYS_INLINE uint64_t changes(uint64_t bits, uint64_t *carry) {
    const uint64_t changed = bits ^ (bits << 1 | *carry);
    *carry = bits >> 63;
    return changed;
}

/* Makes a blob of each run. */
static void find_runs(const Blobs *blobs, Row *row) {
    uint16_t *edge = blobs->edges;
    uint64_t carry = 0;
    for (uint32_t word = 0; word <= blobs->words; word++) {
        uint64_t changed = changes(row->bits[word], &carry);
        uint16_t *const end = edge + count_bits(changed);
        /* Eight at a time, even past the last: the loop's length is then easier to predict. */
        for (; edge < end; edge += 8) {
            for (size_t i = 0; i < 8; i++, changed &= changed - 1) {
                edge[i] = (uint16_t)(64 * word + (changed != 0 ? lowest_bit(changed) : 64));
            }
        }
        edge = end;
    }
    const uint32_t runs = row->runs = (uint32_t)(edge - blobs->edges) / 2;
    const uint32_t first = row->first_node;
    for (size_t run = 0; run < runs; run++) {
        blobs->links[first + run] = first + (uint32_t)run;
        blobs->sizes[first + run] = (uint32_t)blobs->edges[2 * run + 1] - blobs->edges[2 * run];
    }
}

ALWAYS_INLINE void merge(uint32_t *restrict links, uint32_t *restrict sizes, uint32_t upper,
                         uint32_t newest) {
    const uint32_t blob = links[upper];
    uint32_t root = links[links[blob]]; /* nearly always far enough */
    while (links[root] != root) {
        root = links[root] = links[links[root]];
    }
    const uint32_t moved = sizes[root];
    sizes[root] = 0;
    sizes[newest] += moved;
    links[root] = links[blob] = newest;
}

static void join_rows(const Blobs *blobs, const Row *upper, const Row *lower) {
    uint64_t upper_carry = 0;
    uint64_t lower_carry = 0;
    /* Twice the node of the next run, less one: each change adds one, and a run takes two. */
    uint32_t upper_count = 2 * upper->first_node - 1;
    uint32_t lower_count = 2 * lower->first_node - 1;
    for (uint32_t word = 0; word < blobs->words; word++) {
        const uint64_t both = upper->bits[word] & lower->bits[word];
        uint64_t touches = both & ~(both << 1 | (upper_carry & lower_carry));
        const uint64_t upper_changes = changes(upper->bits[word], &upper_carry);
        const uint64_t lower_changes = changes(lower->bits[word], &lower_carry);
        for (; touches != 0; touches &= touches - 1) {
            const uint64_t so_far = touches ^ (touches - 1);
            merge(blobs->links, blobs->sizes,
                  (upper_count + count_bits(upper_changes & so_far)) / 2,
                  (lower_count + count_bits(lower_changes & so_far)) / 2);
        }
        upper_count += count_bits(upper_changes);
        lower_count += count_bits(lower_changes);
    }
}

/* Points each run straight at its root, and returns the largest size in the row. */
static uint32_t flatten(const Blobs *blobs, const Row *row) {
    uint32_t *links = blobs->links;
    for (size_t node = row->first_node + row->runs; node-- > row->first_node;) {
        links[node] = links[links[node]];
    }
    uint32_t largest = 0;
    for (size_t run = 0; run < row->runs; run++) {
        largest = max_u32(largest, blobs->sizes[row->first_node + run]);
    }
    return largest;
}

static bool largest(uint32_t side, ReadRow *read_row, const void *board, uint64_t *cells) {
    const uint32_t words = (side + 63) / 64;
    Arena arena = {0};
    const size_t bits = arena_reserve(&arena, 2 * sizeof(uint64_t) * (words + 1));
    const size_t edges = arena_reserve(&arena, (side + 8) * sizeof(uint16_t));
    const size_t nodes = arena_reserve(&arena, 2 * sizeof(uint32_t) * side);
    uint8_t *base = arena_open(&arena);
    if (base == NULL) {
        return false;
    }
    const Blobs blobs = {words, (uint16_t *)(base + edges), (uint32_t *)(base + nodes),
                         (uint32_t *)(base + nodes) + side};
    Row rows[2] = {{(uint64_t *)(base + bits), 0, 0},
                   {(uint64_t *)(base + bits) + words + 1, side / 2, 0}};
    uint32_t best = 0;
    for (uint32_t index = 0; index < side; index++) {
        Row *row = &rows[index % 2];
        read_row(board, index, row->bits);
        find_runs(&blobs, row);
        join_rows(&blobs, &rows[1 - index % 2], row);
        best = max_u32(best, flatten(&blobs, row));
    }
    arena_free(base);
    *cells = best;
    return true;
}

static void read_bytes(const void *context, uint32_t row, uint64_t *bits) {
    const Board board = *(const Board *)context;
    const uint8_t *ice = board.ice + (size_t)row * board.side;
    if (board.side < BLOCK_BYTES) {
        uint64_t word = 0;
        for (uint32_t column = 0; column < board.side; column++) {
            word |= (uint64_t)(ice[column] > 0) << column;
        }
        bits[0] = word;
    }
    for (size_t word = 0; word < board.side / BLOCK_BYTES; word++) {
        bits[word] = block_nonzero_bits(ice + word * BLOCK_BYTES);
    }
}

const RunsKernel ISA_NAME(runs_kernel) = {largest, read_bytes};
