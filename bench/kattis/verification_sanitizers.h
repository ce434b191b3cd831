/* The sanitizers, for a package's submissions. The package's rules decide, so they only warn. */
#pragma once

#include "bench/kattis/verification.h"

/* For each C or C++ submission that is meant to pass, on a few of the tests. What they find is kept
 * in the cache, so an unchanged submission is not compiled again. */
bool verification_warn_of_undefined(const Verification *verification, GError **error);
