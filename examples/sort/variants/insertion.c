/* Moves each number back to its place, so the work is how far the numbers are out of place. */
#include <stddef.h>
#include <stdint.h>

void sort(int32_t *numbers, size_t count) {
    for (size_t i = 1; i < count; i++) {
        const int32_t number = numbers[i];
        size_t place = i;
        for (; place > 0 && numbers[place - 1] > number; place--) {
            numbers[place] = numbers[place - 1];
        }
        numbers[place] = number;
    }
}
