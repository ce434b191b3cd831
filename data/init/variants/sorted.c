/* Sorts the numbers, so that equal ones are neighbours. */
#include <stdint.h>
#include <stdlib.h>

static int compare(const void *left, const void *right) {
    const int32_t a = *(const int32_t *)left;
    const int32_t b = *(const int32_t *)right;
    return (a > b) - (a < b);
}

size_t count_different(int32_t *numbers, size_t count) {
    qsort(numbers, count, sizeof *numbers, compare);
    size_t different = 0;
    for (size_t i = 0; i < count; i++) {
        different += i == 0 || numbers[i] != numbers[i - 1];
    }
    return different;
}
