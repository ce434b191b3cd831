/* Caching what a language other than C and C++ has compiled, from one command to the next. */
#pragma once

#include "bench/core/compile/language.h"

/* Does what the language's `compile` does, and also sets the fingerprint. A program that is to be
 * timed or counted comes from the cache while its fingerprint is unchanged. */
bool compile_or_reuse(const Language *language, Compilation *compilation, GError **error);
