/* Keeps the different numbers at the front, and looks for each new one among them. */
#include <stddef.h>
#include <stdint.h>

size_t count_different(int32_t *numbers, size_t count) {
    size_t different = 0;
    for (size_t i = 0; i < count; i++) {
        size_t place = 0;
        while (place < different && numbers[place] != numbers[i]) {
            place++;
        }
        if (place == different) {
            numbers[different++] = numbers[i];
        }
    }
    return different;
}
