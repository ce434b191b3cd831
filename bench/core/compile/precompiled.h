/* Most C++ solutions include <bits/stdc++.h>, which then takes most of their compiling. A command
 * that compiles several of them in the same way precompiles it once. */
#pragma once

#include "bench/core/base/failure.h"

/* `command` is the compiler and its flags. Returns a folder to search for headers first, or NULL if
 * there is none yet. Failing to make one is no error, since the plain header serves. */
const char *precompiled_folder(const char *source, char *const *command);
