/* A variant behind its problem's harness: three functions in a library that solver.h loads. Each
 * solve gets a state of its own from a fresh copy of the input, and its output is looked at. */
#pragma once

#include "bench/worker/phases.h"

extern const PhaseCode harness_code;

/* Each input's first output goes into this folder, as protocol.h says. */
void harness_open(const char *output_folder);

/* The input, from 1, of the first output that differed from that input's first; or 0. */
uint64_t harness_changed_input(void);
