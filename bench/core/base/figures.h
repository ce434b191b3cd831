/* The figures: all that a meter can find out about one solve. A count is a figure that needs no
 * rounds, because it comes out the same in every solve, or nearly so.
 *
 * FIGURES is the only list of them. The enum, the worker's messages, the columns of every CSV, the
 * JSON, and the tables, charts and sentences about counts all follow from it. To add a count, put
 * an entry at its end and store the value in a Sample; docs/contributing.md has an example.
 *
 * This file needs only libc, because the worker includes it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* How a sentence blames a count for a longer time: "copy DOES MORE WORK. It takes 2.10× as long as
 * in place, and RUNS 2.22× the INSTRUCTIONS." */
typedef struct {
    const char *effect, *verb, *noun;
    bool is_of_memory; /* a much larger peak memory would explain it, and is then named too */
} Blame;

typedef struct {
    const char *name; /* of its column in a CSV, its key in JSON and its field in a message */
    int32_t decimals; /* that a results file keeps */
    bool is_timing;   /* it differs in every round, so a comparison derives other figures from it */

    /* The rest is for counts. Each must have a label and a weight. */
    bool is_bytes;
    bool is_noisy;     /* it moves by a few percent with where code and data happen to lie */
    const char *label; /* for tables and charts */
    /* How many instructions one of it is worth, so that counts of different kinds can be ranked. */
    double weight;
    /* Only for an event that takes time of its own, whose weight is then that time. An allocation's
     * instructions are counted already, and a peak takes no time, so those are never blamed. */
    Blame blame;
} FigureInfo;

/* Each entry is a constant of the enum Figure, and then the fields of its FigureInfo. Scripts count
 * columns, and the CSV files take their order from here, so a new entry goes at the end. */
// clang-format off
#define FIGURES(FIGURE)                                                                            \
    /* A round's wall and CPU times go by the median of its slices. */                             \
    FIGURE(FIGURE_WALL_NS, "wall_ns", .decimals = 2, .is_timing = true)                            \
    FIGURE(FIGURE_CPU_NS, "cpu_ns", .decimals = 2, .is_timing = true)                              \
    FIGURE(FIGURE_CPU_SHARE, "cpu_share", .decimals = 2, .is_timing = true)                        \
    /* The mean and the slowest of those slices show the rare slow runs that a median hides. */    \
    FIGURE(FIGURE_MEAN_NS, "mean_ns", .decimals = 2, .is_timing = true)                            \
    FIGURE(FIGURE_SLOWEST_NS, "slowest_ns", .decimals = 2, .is_timing = true)                      \
    FIGURE(FIGURE_PEAK_BYTES, "peak_bytes", .decimals = 0)                                         \
    /* What a benchmark says that it processes in one iteration. */                                \
    FIGURE(FIGURE_PROCESSED_BYTES, "processed_bytes", .decimals = 2)                               \
    FIGURE(FIGURE_PROCESSED_ITEMS, "processed_items", .decimals = 2)                               \
    FIGURE(FIGURE_SKIPPED_STEPS, "skipped_steps", .decimals = 0)                                   \
    /* All from here on are counts. */                                                             \
    FIGURE(FIGURE_INSTRUCTIONS, "instructions",                                                    \
           .label = "instructions", .weight = 1,                                                   \
           .blame = {"does more work", "runs", "instructions", .is_of_memory = false})             \
    FIGURE(FIGURE_L1_MISSES, "l1_misses",                                                          \
           .label = "L1 misses (simulated)", .weight = 30, .is_noisy = true,                       \
           .blame = {"waits longer for memory", "has", "simulated L1 cache misses",                \
                     .is_of_memory = true})                                                        \
    FIGURE(FIGURE_LAST_LEVEL_MISSES, "last_level_misses",                                          \
           .label = "last-level misses (simulated)", .weight = 200, .is_noisy = true,              \
           .blame = {"outgrows the caches", "has", "simulated last-level cache misses",            \
                     .is_of_memory = true})                                                        \
    FIGURE(FIGURE_BRANCH_MISSES, "branch_misses",                                                  \
           .label = "branch misses (simulated)", .weight = 40, .is_noisy = true,                   \
           .blame = {"makes the processor guess wrong more often", "has",                          \
                     "simulated branch misses", .is_of_memory = false})                            \
    FIGURE(FIGURE_ALLOCATIONS, "allocations",                                                      \
           .label = "allocations", .weight = 100)                                                  \
    FIGURE(FIGURE_ALLOCATED_BYTES, "allocated_bytes",                                              \
           .label = "bytes allocated", .weight = 0.1, .is_bytes = true)                            \
    FIGURE(FIGURE_PEAK_HEAP_BYTES, "peak_heap_bytes",                                              \
           .label = "peak heap", .weight = 10, .is_bytes = true)                                   \
    FIGURE(FIGURE_PEAK_STACK_BYTES, "peak_stack_bytes",                                            \
           .label = "peak stack", .weight = 100, .is_bytes = true)                                 \
    FIGURE(FIGURE_PAGE_FAULTS, "page_faults",                                                      \
           .label = "page faults", .weight = 3000, .is_noisy = true,                               \
           .blame = {"waits for fresh memory from the system", "has", "page faults",               \
                     .is_of_memory = true})                                                        \
    /* A new count goes above this line. */

#define FIGURE_CONSTANT(constant, ...) constant,
typedef enum {
    FIGURES(FIGURE_CONSTANT)
    FIGURE_COUNT, /* the number of all figures, be they counts or not */
    FIGURE_FIRST_COUNT = FIGURE_INSTRUCTIONS,
} Figure;
#undef FIGURE_CONSTANT
// clang-format on

extern const FigureInfo figure_info[FIGURE_COUNT];

/* The Figure that has this name, or -1. */
int32_t figure_find(const char *name);

/* The figures of one solve. */
typedef struct {
    double figures[FIGURE_COUNT]; /* NAN for one that was not measured */
} Sample;

/* A sample in which nothing has been measured yet. */
Sample sample_empty(void);
