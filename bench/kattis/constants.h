/* The `constants` of problem.yaml, which a package's programs, commands and arguments use as
 * {{NAME}} or {{NAME.SPELLING}}. */
#pragma once

#include "bench/kattis/package.h"

/* Replaces each constant in the text, and leaves any other braces as they are. It stops replacing
 * once the text is over LARGEST_SOURCE, so that constants cannot multiply a text without bound. */
void constants_fill_in(const Package *package, GString *text);
