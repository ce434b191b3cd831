/* Deals the numbers out by each of their four bytes, so the work does not depend on their order. */
#include <stdint.h>
#include <stdlib.h>

/* With the sign bit flipped, negative numbers come first. */
static uint32_t byte_of(int32_t number, uint32_t shift) {
    return (((uint32_t)number ^ 0x80000000U) >> shift) & 0xFF;
}

static void deal(const int32_t *from, int32_t *to, size_t count, uint32_t shift) {
    size_t starts[257] = {0};
    for (size_t i = 0; i < count; i++) {
        starts[byte_of(from[i], shift) + 1]++;
    }
    for (size_t byte = 1; byte < 256; byte++) {
        starts[byte] += starts[byte - 1];
    }
    for (size_t i = 0; i < count; i++) {
        to[starts[byte_of(from[i], shift)]++] = from[i];
    }
}

void sort(int32_t *numbers, size_t count) {
    int32_t *spare = calloc(count + 1, sizeof *spare);
    for (uint32_t shift = 0; shift < 32; shift += 16) {
        deal(numbers, spare, count, shift);
        deal(spare, numbers, count, shift + 8);
    }
    free(spare);
}
