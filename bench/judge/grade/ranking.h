/* Ranking the programs of a class that passed. */
#pragma once

#include "bench/judge/grade/class.h"

/* Times them in paired rounds, and puts them first, by rank. After Ctrl-C it fails, but has ranked
 * them by the rounds so far. */
bool class_rank(Class *class, const char *command, GError **error);
