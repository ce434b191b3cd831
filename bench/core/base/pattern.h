/* Regular expressions on a user's text, which is any bytes and need not be UTF-8. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Returns the compiled pattern, which lasts as long as the process. Each is compiled only once.
 * The pattern must be valid, so one that is made from a user's text does not belong here.
 * With (?m) in front, ^ and $ hold at each line, and (?i) ignores case. */
const GRegex *pattern_compiled(const char *pattern);

/* Whether the pattern matches anywhere in the text. */
bool pattern_found(const char *pattern, const char *text);

/* The first group of each match. */
GPtrArray *pattern_find_all(const char *pattern, const char *text);
