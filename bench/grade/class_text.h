/* What `gridlab grade` prints, and its page. */
#pragma once

#include "bench/grade/class.h"
#include "bench/present/output.h"

#define GRADE_TITLE "gridlab grade"

void class_print(const Class *class, OutputFormat format);

/* Unless it may replace a file, it takes another name if `wanted` is taken. */
bool class_write_page(const Class *class, const char *wanted, bool may_replace, GError **error);
