/* gridlab-solve: `gridlab solve` alone, so that a process starts with nothing else to load. */
#include "bench/cli/solve.h"

#ifdef GRIDLAB_WRAPS_SYSCONF
#include <unistd.h>

long __real_sysconf(int name);
long __wrap_sysconf(int name);

/* Before main, libgomp asks how many CPUs there could be, only to size a mask that it enlarges if
 * it must. The C library would read that from /sys, which adds 3% to a small solve. */
long __wrap_sysconf(int name) {
    enum { USUAL_MASK_BITS = 1024 };
    return name == _SC_NPROCESSORS_CONF ? USUAL_MASK_BITS : __real_sysconf(name);
}
#endif

int main(int argc, char **argv) {
    return solve_main(argc, argv);
}
