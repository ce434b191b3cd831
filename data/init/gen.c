/* gen SIZE RANGE SEED prints one input. The same words must always give the same input. */
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    if (argc != 4) {
        return 2;
    }
    const long size = strtol(argv[1], NULL, 10);
    const long range = strtol(argv[2], NULL, 10);
    srandom((unsigned)strtoul(argv[3], NULL, 10));
    printf("%ld\n", size);
    for (long i = 0; i < size; i++) {
        printf("%ld\n", random() % range);
    }
    return 0;
}
