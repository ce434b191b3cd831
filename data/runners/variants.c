/* The entry point of a built-in problem's variants, when a suite's `compiler` builds them. The
 * macro SOLVERS is the name of that problem's table. */
#include "variants/solvers.h"

#ifdef GRIDLAB_PROGRAM
int solve_main(int argc, char **argv);

int main(int argc, char **argv) {
    return solve_main(argc, argv);
}
#else
extern const Solvers SOLVERS;

__attribute__((visibility("default"))) const Solvers *const gridlab_solvers = &SOLVERS;
#endif
