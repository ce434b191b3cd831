#include "bench/core/libexec/predictor.h"

#include <stdlib.h>

#include "bench/core/libexec/clock.h"

enum {
    /* The size of a flush is found with "lessons". A lesson is a short, repeatable series of random
     * branches that stands in for a solve. The predictor has learnt a lesson if that runs faster
     * than a new one. */
    WORD_BRANCHES = 64,
    LESSON_BRANCHES = 4096, /* as many as a search of a small board has */
    READINGS = 9,
    FEWEST_BRANCHES = 1 << 14,
    MOST_BRANCHES = 1 << 19,
};

/* As a flush grows, the gain from replaying a lesson falls steeply at first, and then fades into
 * the noise. Only the steep part can be measured well. So the search stops at the flush that leaves
 * this share of the gain, and the flush that is used is twice as large. */
static const double REMEMBERED_SHARE = 0.25;

/* Marsaglia's xorshift. */
static uint64_t next_word(uint64_t word) {
    word ^= word << 13;
    word ^= word >> 7;
    return word ^ word << 17;
}

/* A compiler cannot turn a volatile statement into a conditional move. */
#define BRANCH_IF(condition)                                                                       \
    if ((condition) != 0) {                                                                        \
        __asm__ volatile("nop");                                                                   \
    }

/* Branches on each bit of the random words that follow `word`, and returns the last of those words.
 * It is inlined, so that a lesson's branch instructions are not the flush's, just as a solver's are
 * not. */
__attribute__((always_inline)) static inline uint64_t branch_on(uint64_t word, uint64_t branches) {
    for (uint64_t i = 0; i < branches / WORD_BRANCHES; i++) {
        word = next_word(word);
#pragma GCC unroll 1
        for (uint32_t bit = 0; bit < WORD_BRANCHES; bit += 4) {
            BRANCH_IF(word >> bit & 1)
            BRANCH_IF(word >> bit & 2)
            BRANCH_IF(word >> bit & 4)
            BRANCH_IF(word >> bit & 8)
        }
    }
    return word;
}

__attribute__((noinline)) void predictor_flush(uint64_t branches) {
    static uint64_t word;
    word = branch_on(word != 0 ? word : clock_ns(CLOCK_THREAD_CPUTIME_ID) | 1, branches);
}

/* Returns the nanoseconds that one lesson takes. `lesson` is the seed of its branches. */
__attribute__((noinline)) static double time_lesson(uint64_t lesson) {
    const uint64_t started = clock_ns(CLOCK_THREAD_CPUTIME_ID);
    branch_on(lesson, LESSON_BRANCHES);
    return (double)(clock_ns(CLOCK_THREAD_CPUTIME_ID) - started);
}

static int compare_values(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Returns the share of its time that a lesson saves by having been played before, when a flush of
 * that size comes in between. It is the median of several comparisons with a new lesson. */
static double replay_gain(uint64_t flush_branches, uint64_t *last_lesson) {
    const uint64_t replayed = *last_lesson = next_word(*last_lesson + 1);
    double gains[READINGS];
    for (size_t i = 0; i < READINGS; i++) {
        predictor_flush(flush_branches);
        const double again = time_lesson(replayed);
        *last_lesson = next_word(*last_lesson + 1);
        gains[i] = 1 - again / time_lesson(*last_lesson);
    }
    qsort(gains, READINGS, sizeof *gains, compare_values);
    return gains[READINGS / 2];
}

/* Returns the number of branches that a flush needs on this processor. If a replay gains under a
 * fifth even without a flush, there is too little to measure, and the smallest size is taken. */
static uint64_t measure_flush(void) {
    uint64_t last_lesson = 1;
    const double whole_gain = replay_gain(0, &last_lesson);
    const double allowed_gain = whole_gain > 0.2 ? REMEMBERED_SHARE * whole_gain : 1;
    uint64_t branches = FEWEST_BRANCHES;
    while (branches < MOST_BRANCHES && replay_gain(branches, &last_lesson) > allowed_gain) {
        branches += branches / 3;
    }
    return 2 * branches;
}

PredictorFlush predictor_flush_here(void) {
    static PredictorFlush found;
    if (found.branches == 0) {
        found.branches = measure_flush();
        const clock_t started = clock();
        predictor_flush(found.branches);
        found.nanoseconds = (double)(clock() - started) * 1e9 / CLOCKS_PER_SEC;
    }
    return found;
}
