/* Keeping what a language other than C and C++ has compiled, from one command to the next. */
#pragma once

#include "bench/compile/language.h"

/* As the language's `compile`. What is timed or counted comes from the cache while its source and
 * its compiler are unchanged. `*entry` then is the folder that its files lie in, as a new string.
 */
bool compile_or_reuse(const Language *language, Compilation *compilation, char **entry,
                      GError **error);
