/* Keeping what a language other than C and C++ has compiled, from one command to the next. */
#pragma once

#include "bench/core/compile/language.h"

/* As the language's `compile`, and it also takes the fingerprint. What is timed or counted comes
 * from the cache while that is unchanged. */
bool compile_or_reuse(const Language *language, Compilation *compilation, GError **error);
