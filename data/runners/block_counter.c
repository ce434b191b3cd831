/* Linked into a sanitized program, whose compiler calls the last function in every basic block. It
 * ends the program after GRIDLAB_BLOCKS of them, so that how far a slow program gets under the
 * sanitizers does not depend on the machine. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static unsigned long long blocks_left = -1ULL;

__attribute__((constructor)) static void read_budget(void) {
    const char *budget = getenv("GRIDLAB_BLOCKS");
    if (budget != NULL) {
        blocks_left = strtoull(budget, NULL, 10);
    }
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the compiler's name */
void __sanitizer_cov_trace_pc(void);

__attribute__((no_sanitize("address", "undefined"))) void __sanitizer_cov_trace_pc(void) {
    if (blocks_left-- == 0) {
        fputs("\ngridlab-blocks-spent\n", stderr);
        _exit(1);
    }
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
