/* The harness for small_functions.c. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

uint64_t digest(const uint8_t *bytes, size_t size);
void *gridlab_prepare(const char *input, size_t size);
void gridlab_work(void *given);
void gridlab_finish(void *given, FILE *output);

typedef struct {
    const uint8_t *bytes;
    size_t size;
    uint64_t answer;
} State;

void *gridlab_prepare(const char *input, size_t size) {
    State *state = malloc(sizeof *state);
    *state = (State){(const uint8_t *)input, size, 0};
    return state;
}

void gridlab_work(void *given) {
    State *state = given;
    state->answer = digest(state->bytes, state->size);
}

void gridlab_finish(void *given, FILE *output) {
    fprintf(output, "%" PRIu64 "\n", ((State *)given)->answer);
    free(given);
}
