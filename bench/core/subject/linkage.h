/* Whether the programs of a race are linked alike. gridlab links C and C++ statically, unless their
 * flags ask otherwise or allow nothing else. */
#pragma once

#include "bench/core/subject/subject.h"

/* Whether gridlab has linked it, and dynamically. */
bool linkage_is_dynamic(const Subject *subject);

/* Says so, once in a run, if gridlab linked one of these dynamically and another statically. */
void linkage_mention_unlike(const Subject *const *subjects, guint count);
