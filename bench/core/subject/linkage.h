/* Whether the programs of a race are linked alike. gridlab links C and C++ statically, unless a
 * --build asks otherwise or allows nothing else. */
#pragma once

#include "bench/core/subject/subject.h"

/* Says so, once in a run, if gridlab linked one of these dynamically and another statically. */
void linkage_mention_unlike(const Subject *const *subjects, guint count);
