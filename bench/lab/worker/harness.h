/* Timing a variant behind its problem's harness. The harness is three functions in a library that
 * solver.h loads. gridlab_prepare makes a state from a fresh copy of the input, gridlab_work is
 * timed, and gridlab_finish prints the output. The output of every solve is compared with the one
 * before, and saved for gridlab to judge if it differs. */
#pragma once

#include "bench/lab/worker/phases.h"

extern const PhaseCode harness_code;

/* The outputs go into this folder, as protocol.h says. */
void harness_open(const char *output_folder);
