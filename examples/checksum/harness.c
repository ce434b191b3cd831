#include <stdio.h>
#include <stdlib.h>
#include <string.h>
size_t checksum(const void *bytes, size_t size);
void *gridlab_prepare(const char *input, size_t size) { /* a state is the size and the bytes */
    size_t *state = malloc(sizeof size + size);
    *state = size;
    memcpy(state + 1, input, size);
    return state;
}
void gridlab_work(void *state) { /* the checksum takes the place of the size */
    *(size_t *)state = checksum((size_t *)state + 1, *(size_t *)state);
}
void gridlab_finish(void *state, FILE *output) {
    fprintf(output, "%08zx\n", *(size_t *)state);
    free(state);
}
