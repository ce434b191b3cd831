/* The page of `gridlab grade`: its table, and each program's report and failing input. */
#pragma once

#include "bench/judge/grade/class.h"

#define GRADE_TITLE "gridlab grade"

/* Unless it may replace a file, it takes another name if `wanted` is taken. */
bool class_write_page(const Class *class, const char *wanted, bool may_replace, GError **error);
