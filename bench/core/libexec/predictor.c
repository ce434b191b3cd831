#include "bench/core/libexec/predictor.h"

#include <stdlib.h>

#include "bench/core/libexec/clock.h"

enum {
    WORD_BRANCHES = 64,
    LESSON_BRANCHES = 4096, /* as many as a search of a small board has */
    READINGS = 9,
    FEWEST_BRANCHES = 1 << 14,
    MOST_BRANCHES = 1 << 19,
};

/* Forgetting is steep at first, and then fades out in the noise. So the search ends on the steep
 * part, where this share of a replay's gain is left, and the result is twice that amount. */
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

/* A branch on each bit of the words that follow `word`. Returns the last of them. It is inlined, so
 * that a lesson has branches of its own, as a solver has. */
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

/* A lesson is the branches that follow from one word. */
__attribute__((noinline)) static double time_lesson(uint64_t lesson) {
    const uint64_t started = clock_ns(CLOCK_THREAD_CPUTIME_ID);
    branch_on(lesson, LESSON_BRANCHES);
    return (double)(clock_ns(CLOCK_THREAD_CPUTIME_ID) - started);
}

static int compare_values(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The share of a new lesson's time that one saves which was played before. */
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
