/* Names in braces in a user's command, such as {input}, and the values that take their places. A
 * value stays text and stays within its word, whatever it holds. Braces around any other name stay
 * as they are, and so does a shell's ${NAME}. */
#pragma once

#include <stdbool.h>

#include "bench/core/base/settings.h"

/* The name that stands for the path of the input. */
#define INPUT_NAME "input"

/* Whether the text has that name in braces. A NULL text has none. */
bool braces_have(const char *text, const char *name);

/* For text that no shell will read. Returns a new string. */
char *braces_fill_word(const char *word, const Settings *values);

/* For the script of a POSIX shell. Returns a new string. */
char *braces_fill_script(const char *script, const Settings *values);
