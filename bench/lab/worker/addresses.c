#define _GNU_SOURCE
#include "bench/lab/worker/addresses.h"

#include <alloca.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/personality.h>
#include <sys/resource.h>
#include <unistd.h>

#include "engine/random.h"

#define PLACED "GRIDLAB_PLACED"

enum {
    PAGE_BYTES = 4096,
    CODE_PLACES = 1 << 14,       /* in pages */
    LEAST_STACK_GAP = 128 << 20, /* that Linux leaves, however low the limit is */
    DATA_SPAN = 1 << 16,         /* over which the heap and the stack move */
    DATA_STEP = 16,
};

/* Finds the path of the dynamic loader. dl_iterate_phdr gives the program first, and returning 1
 * stops it there. */
static int find_loader(struct dl_phdr_info *program, size_t size, void *found) {
    (void)size;
    for (size_t i = 0; i < program->dlpi_phnum; i++) {
        if (program->dlpi_phdr[i].p_type == PT_INTERP) {
            *(char **)found = (char *)(program->dlpi_addr + program->dlpi_phdr[i].p_vaddr);
        }
    }
    return 1;
}

/* With address randomization off, Linux maps libraries from just below the room that it leaves for
 * the stack. So changing the stack's limit moves them. A program that is started as an argument of
 * its loader is mapped like a library, and so moves with them. */
void addresses_place_code(uint64_t seed, char **argv) {
    char *loader = NULL;
    dl_iterate_phdr(find_loader, &loader);
    struct rlimit stack;
    if (getenv(PLACED) != NULL || loader == NULL || getrlimit(RLIMIT_STACK, &stack) != 0 ||
        stack.rlim_cur == RLIM_INFINITY) {
        return;
    }
    stack.rlim_cur = stack.rlim_cur > LEAST_STACK_GAP ? stack.rlim_cur : LEAST_STACK_GAP;
    stack.rlim_cur += (rlim_t)random_between(&(Random){seed}, 0, CODE_PLACES) * PAGE_BYTES;
    size_t count = 0;
    while (argv[count] != NULL) {
        count++;
    }
    char **command = calloc(count + 2, sizeof *command);
    if (command != NULL && setrlimit(RLIMIT_STACK, &stack) == 0 &&
        personality(ADDR_NO_RANDOMIZE) >= 0 && setenv(PLACED, "1", 1) == 0) {
        command[0] = loader;
        memcpy(command + 1, argv, count * sizeof *argv);
        execv(loader, command);
    }
    free(command);
}

/* Workers have different arguments, so they have used different amounts of heap and stack by now.
 * One block of padding on each makes up for that, and ends at the place within DATA_SPAN that the
 * seed chooses. */
void addresses_call(uint64_t seed, void (*function)(void *context), void *context) {
    Random random = {~seed};
    const uintptr_t heap_place = random_between(&random, 0, DATA_SPAN / DATA_STEP) * DATA_STEP;
    const uintptr_t stack_place = random_between(&random, 0, DATA_SPAN / DATA_STEP) * DATA_STEP;
    char *heap_end = malloc(DATA_SPAN);
    char *volatile heap_block =
        malloc(DATA_SPAN + (heap_place - (uintptr_t)heap_end) % DATA_SPAN / DATA_STEP * DATA_STEP);
    char *volatile stack_block =
        alloca(1 + ((uintptr_t)__builtin_frame_address(0) - stack_place) % DATA_SPAN);
    (void)stack_block;
    function(context);
    free(heap_block);
    free(heap_end);
}
