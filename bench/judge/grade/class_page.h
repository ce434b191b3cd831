/* The page of `gridlab grade`: its table, and each program's report and failing input. */
#pragma once

#include "bench/judge/grade/class.h"

#define GRADE_TITLE "gridlab grade"

/* Writes the page to the path `wanted`. If a file is in the way that it may not replace, it takes
 * another name. */
bool class_write_page(const Class *class, const char *wanted, bool may_replace, GError **error);
