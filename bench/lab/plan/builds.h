/* The parameter `compiler`: which of a suite's compilers race, and building with them. */
#pragma once

#include "bench/lab/plan/case.h"

/* Takes out of the suite, with a note, each compiler that is not installed. With --against it takes
 * out all of them, since the other builds of gridlab come compiled. */
void builds_choose(Suite *suite, const Choices *choices);

/* Gives each contestant of an array of Case the build that its case asks for. Each build is made
 * once, and several are made at a time. Rivals under the process timer are then linked alike. */
bool builds_make(const GPtrArray *cases, GError **error);
