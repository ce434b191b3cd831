/* Code from outside gridlab's variants that can race in one phase of the kernel timer. */
#include "bench/lab/worker/phases.h"

extern const PhaseCode peer_memcpy, peer_scanf, peer_opencv;

const PhaseCode *const peer_codes[] = {
    &peer_memcpy,
    &peer_scanf,
#ifdef GRIDLAB_OPENCV
    &peer_opencv,
#endif
    NULL,
};
