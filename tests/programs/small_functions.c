/* Functions of a few nanoseconds to a microsecond, for tests/scripts/noise. With FUNCTION defined
 * as one of their names, this is a variant for small_harness.c. With PLAIN_LOOP as well, it is a
 * program that times that function without the lab. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#ifndef FUNCTION
#define FUNCTION nothing
#endif

uint64_t digest(const uint8_t *bytes, size_t size);

__attribute__((unused)) static inline uint64_t nothing(const uint8_t *bytes, size_t size) {
    (void)bytes;
    (void)size;
    return 0;
}

/* FNV-1a, in which each byte waits for the one before. */
__attribute__((unused)) static inline uint64_t chain(const uint8_t *bytes, size_t size) {
    uint64_t hash = 0xcbf29ce484222325;
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ bytes[i]) * 0x100000001b3;
    }
    return hash;
}

/* An insertion sort of the first bytes, whose branches a predictor can learn by heart. */
__attribute__((unused)) static inline uint64_t branchy(const uint8_t *bytes, size_t size) {
    uint8_t sorted[32];
    const size_t count = size < sizeof sorted ? size : sizeof sorted;
    for (size_t i = 0; i < count; i++) {
        size_t place = i;
        for (; place > 0 && sorted[place - 1] > bytes[i]; place--) {
            sorted[place] = sorted[place - 1];
        }
        sorted[place] = bytes[i];
    }
    return count > 0 ? sorted[count / 2] : 0;
}

/* It builds a table on first use. */
__attribute__((unused)) static inline uint64_t table(const uint8_t *bytes, size_t size) {
    static uint64_t values[256];
    for (size_t i = 0; values[255] == 0; i++) {
        values[i] = chain((const uint8_t *)values, sizeof values);
    }
    uint64_t hash = 0;
    for (size_t i = 0; i < size; i++) {
        hash = hash >> 8 ^ values[(uint8_t)hash ^ bytes[i]];
    }
    return hash;
}

/* It is `chain`, but remembers its answers by the first bytes of their inputs. */
__attribute__((unused)) static inline uint64_t memo(const uint8_t *bytes, size_t size) {
    static struct {
        uint32_t key;
        uint64_t answer;
    } known[1024];
    uint32_t key = 0;
    memcpy(&key, bytes, sizeof key);
    if (known[key % 1024].key != key + 1) {
        known[key % 1024].key = key + 1;
        known[key % 1024].answer = chain(bytes, size);
    }
    return known[key % 1024].answer;
}

__attribute__((noinline)) uint64_t digest(const uint8_t *bytes, size_t size) {
    const uint64_t answer = FUNCTION(bytes, size);
    __asm__ volatile("" : : "r"(answer));
    return answer;
}

#ifdef PLAIN_LOOP
static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* PROGRAM SIZE prints the median nanoseconds for a call, over loops in which every input is new. */
int main(int argc, char **argv) {
    enum { LOOPS = 51, MOST_BYTES = 1 << 19 };
    static uint8_t bytes[MOST_BYTES];
    const size_t size = argc > 1 ? strtoul(argv[1], NULL, 10) : 4;
    const size_t count = MOST_BYTES / size < 4096 ? MOST_BYTES / size : 4096;
    double times[LOOPS];
    for (size_t loop = 0; loop < LOOPS; loop++) {
        for (size_t i = 0; i < count * size; i++) {
            bytes[i] = (uint8_t)random();
        }
        struct timespec start;
        struct timespec end;
        clock_gettime(CLOCK_MONOTONIC, &start);
        for (size_t i = 0; i < count; i++) {
            digest(bytes + i * size, size);
        }
        clock_gettime(CLOCK_MONOTONIC, &end);
        times[loop] =
            1e9 * (double)(end.tv_sec - start.tv_sec) + (double)(end.tv_nsec - start.tv_nsec);
    }
    qsort(times, LOOPS, sizeof *times, compare);
    printf("%.2f\n", times[LOOPS / 2] / (double)count);
    return 0;
}
#endif
