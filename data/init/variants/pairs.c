/* Looks for each number among those before it. */
#include <stddef.h>
#include <stdint.h>

size_t count_different(int32_t *numbers, size_t count) {
    size_t different = 0;
    for (size_t i = 0; i < count; i++) {
        size_t first = 0;
        while (numbers[first] != numbers[i]) {
            first++;
        }
        different += first == i;
    }
    return different;
}
