/* gen SIZE SEED prints that many random bytes. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    if (argc != 3) {
        return 2;
    }
    uint64_t state = strtoull(argv[2], NULL, 10);
    for (uint64_t left = strtoull(argv[1], NULL, 10); left > 0; left--) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        putchar((uint8_t)(state >> 56));
    }
    return 0;
}
