/* The largest blob by union-find over runs, in strips of two rows.
 *
 * Idea. The two cells of a column in a strip touch. So a column belongs to at most one piece of
 * ice within the strip, and each piece is a stretch of columns: a run. A run goes on into the next
 * column if either row has ice in both.
 *
 *     top      # # . . # . # #
 *     bottom   . # # . . # . #
 *     starts   1 0 0 0 1 1 1 0      four runs, of 4, 1, 1 and 3 cells
 *
 * All of that is bit logic on 64 columns at once. Counting the starts up to a column names its run,
 * and counting the cells between two starts gives a run's size. A run touches one in the strip
 * above where its top row and that strip's bottom row both have ice; there the two are merged. So
 * the work is per run, not per cell. The worst case is a checkerboard, with a run in each column.
 *
 * Layout. Only two strips are kept. Their runs are the nodes of the union-find, and the two halves
 * of each array swap roles. A merge always makes the newest run the root, so within a strip every
 * link points right, and one pass from the right flattens them all.
 *
 * A size is at most the 2^28 cells of the largest board, and fits 32 bits. */
#include "variants/arena.h"
#include "variants/firestorm/runs.h"
#include "variants/vector/vector.h"

/* Loops over bits take this many at a time, even past the last, so that their length is easier to
 * predict. */
enum { BATCH = 4 };

typedef struct {
    uint64_t *top, *bottom, *starts;
    uint32_t first_node, runs;
} Strip;

typedef struct {
    uint32_t words;
    uint32_t *cells_before; /* for each run of the newest strip, the cells to its left */
    uint32_t *links, *sizes;
} Blobs;

/* Makes a blob of each run. */
static void find_runs(const Blobs *blobs, Strip *strip) {
    uint32_t *next = blobs->cells_before;
    uint32_t cells = 0;
    uint64_t top_carry = 0;
    uint64_t bottom_carry = 0;
    for (uint32_t word = 0; word < blobs->words; word++) {
        const uint64_t top = strip->top[word];
        const uint64_t bottom = strip->bottom[word];
        const uint64_t goes_on =
            (top & (top << 1 | top_carry)) | (bottom & (bottom << 1 | bottom_carry));
        uint64_t starts = strip->starts[word] = (top | bottom) & ~goes_on;
        uint32_t *const end = next + count_bits(starts);
        for (; next < end; next += BATCH) {
            for (size_t i = 0; i < BATCH; i++, starts &= starts - 1) {
                const uint64_t before = ~starts & (starts - 1);
                next[i] = cells + count_bits(top & before) + count_bits(bottom & before);
            }
        }
        next = end;
        cells += count_bits(top) + count_bits(bottom);
        top_carry = top >> 63;
        bottom_carry = bottom >> 63;
    }
    *next = cells;
    const uint32_t runs = strip->runs = (uint32_t)(next - blobs->cells_before);
    const uint32_t first = strip->first_node;
    uint32_t *restrict links = blobs->links + first;
    uint32_t *restrict sizes = blobs->sizes + first;
    for (size_t run = 0; run < runs; run++) {
        links[run] = first + (uint32_t)run;
        sizes[run] = blobs->cells_before[run + 1] - blobs->cells_before[run];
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

/* Two runs may touch in many columns, but only the first contact after a start in either strip
 * joins a new pair. An addition finds those: a 1 added at a start carries through the columns
 * without contact, and lands on the first that has one. `*carry` goes on into the next word. */
ALWAYS_INLINE uint64_t first_contacts(uint64_t contacts, uint64_t starts, uint64_t *carry) {
    starts |= *carry;
    const uint64_t sum = ~contacts + (starts & ~contacts);
    *carry = sum < ~contacts;
    return (sum | starts) & contacts;
}

static void join_strips(const Blobs *blobs, const Strip *upper, const Strip *lower) {
    uint64_t carry = 0;
    /* The node of the last run that started before this word. */
    uint32_t upper_node = upper->first_node - 1;
    uint32_t lower_node = lower->first_node - 1;
    for (uint32_t word = 0; word < blobs->words; word++) {
        const uint64_t upper_starts = upper->starts[word];
        const uint64_t lower_starts = lower->starts[word];
        uint64_t left = first_contacts(upper->bottom[word] & lower->top[word],
                                       upper_starts | lower_starts, &carry);
        for (; left != 0; left &= left - 1) {
            const uint64_t so_far = left ^ (left - 1);
            merge(blobs->links, blobs->sizes, upper_node + count_bits(upper_starts & so_far),
                  lower_node + count_bits(lower_starts & so_far));
        }
        upper_node += count_bits(upper_starts);
        lower_node += count_bits(lower_starts);
    }
}

/* Points each run straight at its root, and returns the largest size in the strip. */
static uint32_t flatten(const Blobs *blobs, const Strip *strip) {
    uint32_t *links = blobs->links;
    for (size_t node = strip->first_node + strip->runs; node-- > strip->first_node;) {
        links[node] = links[links[node]];
    }
    uint32_t largest = 0;
    for (size_t run = 0; run < strip->runs; run++) {
        largest = max_u32(largest, blobs->sizes[strip->first_node + run]);
    }
    return largest;
}

/* `side` is a power of two from 2 up, so the rows pair up. */
static bool largest(uint32_t side, ReadRow *read_row, const void *board, uint64_t *cells) {
    const size_t words = (side + 63) / 64;
    Arena arena = {0};
    const size_t bits = arena_reserve(&arena, 6 * sizeof(uint64_t) * words);
    const size_t cells_before = arena_reserve(&arena, (side + BATCH) * sizeof(uint32_t));
    const size_t links = arena_reserve(&arena, 2 * sizeof(uint32_t) * side);
    const size_t sizes = arena_reserve(&arena, 2 * sizeof(uint32_t) * side);
    uint8_t *base = arena_open(&arena);
    if (base == NULL) {
        return false;
    }
    const Blobs blobs = {(uint32_t)words, (uint32_t *)(base + cells_before),
                         (uint32_t *)(base + links), (uint32_t *)(base + sizes)};
    uint64_t *rows = (uint64_t *)(base + bits);
    Strip strips[2] = {{rows, rows + words, rows + 2 * words, 0, 0},
                       {rows + 3 * words, rows + 4 * words, rows + 5 * words, side, 0}};
    uint32_t best = 0;
    for (uint32_t index = 0; index < side / 2; index++) {
        Strip *strip = &strips[index % 2];
        read_row(board, 2 * index, strip->top);
        read_row(board, 2 * index + 1, strip->bottom);
        find_runs(&blobs, strip);
        join_strips(&blobs, &strips[1 - index % 2], strip);
        best = max_u32(best, flatten(&blobs, strip));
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
