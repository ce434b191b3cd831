/* A variant behind its problem's harness: three functions in a library that solver.h loads. Each
 * solve gets a state of its own from a fresh copy of the input, and its output is looked at. */
#pragma once

#include "bench/lab/worker/phases.h"

extern const PhaseCode harness_code;

/* The outputs go into this folder, as protocol.h says. */
void harness_open(const char *output_folder);
