/* Put in front of a problem's harness. It gives the three functions C's names in C++ too, and
 * makes a program of them where that is asked for. */
#include <stdio.h>
#include <stdlib.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)
void *gridlab_prepare(const char *input, size_t size);
__attribute__((visibility("protected"))) void gridlab_work(void *state);
void gridlab_finish(void *state, FILE *output);
void gridlab_work_on_each(void *const *states, size_t count);
#pragma GCC visibility pop

/* The timed loop of a batch. It is compiled with the harness, so that a small gridlab_work can be
 * inlined in it, and a solve pays only for its call of the variant. The barrier keeps the compiler
 * from merging the work of several solves. */
#ifndef GRIDLAB_HARNESS_PROGRAM
void gridlab_work_on_each(void *const *states, size_t count) {
    size_t i;
    for (i = 0; i < count; i++) {
        gridlab_work(states[i]);
        __asm__ __volatile__("" : : : "memory");
    }
}
#endif
#ifdef __cplusplus
}
#endif

#ifdef GRIDLAB_HARNESS_PROGRAM
static char *gridlab_input;
static int gridlab_is_done;

#ifdef GRIDLAB_HARNESS_SANITIZED
#include <sanitizer/common_interface_defs.h>

/* Shows whose code called exit. */
__attribute__((destructor)) static void gridlab_trace_exit(void) {
    if (!gridlab_is_done) {
        __sanitizer_print_stack_trace();
    }
}
#endif

int main(void) {
    size_t size = 0;
    for (size_t room = (size_t)1 << 16;; room *= 2) {
        gridlab_input = (char *)realloc(gridlab_input, room + 1);
        if (gridlab_input == NULL) {
            fputs("MemoryError: the input does not fit\n", stderr);
            return 1;
        }
        size += fread(gridlab_input + size, 1, room - size, stdin);
        if (size < room) {
            break;
        }
    }
    gridlab_input[size] = '\0';
    void *state = gridlab_prepare(gridlab_input, size);
    gridlab_work(state);
    gridlab_finish(state, stdout);
    gridlab_is_done = 1;
    return 0;
}
#endif
