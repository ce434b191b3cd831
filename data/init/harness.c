/* gridlab links this with each C or C++ variant that has no main, and calls the three functions in
 * turn for every solve. Only gridlab_work is timed. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

/* What each variant defines. One in C++ puts extern "C" in front. */
size_t count_different(int32_t *numbers, size_t count);

typedef struct {
    size_t count, answer;
    int32_t numbers[];
} State;

/* Makes a new state from the input, which has `size` bytes and then a NUL. */
void *gridlab_prepare(const char *input, size_t size) {
    (void)size;
    char *rest = NULL;
    const size_t count = strtoul(input, &rest, 10);
    State *state = malloc(sizeof *state + count * sizeof(int32_t));
    state->count = count;
    for (size_t i = 0; i < count; i++) {
        state->numbers[i] = (int32_t)strtol(rest, &rest, 10);
    }
    return state;
}

/* It may change the state, which no later solve sees. */
void gridlab_work(void *given) {
    State *state = given;
    state->answer = count_different(state->numbers, state->count);
}

/* Prints the answer, and frees the state. */
void gridlab_finish(void *given, FILE *output) {
    State *state = given;
    fprintf(output, "%zu\n", state->answer);
    free(state);
}
