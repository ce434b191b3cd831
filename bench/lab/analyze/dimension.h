/* What a sweep can vary: the size, or a parameter. */
#pragma once

#include "bench/lab/analyze/results.h"

typedef struct {
    const char *parameter; /* NULL for the size */
} Dimension;

#define DIMENSION_SIZE ((Dimension){NULL})

static inline bool dimension_is_size(Dimension dimension) {
    return dimension.parameter == NULL;
}

/* The case's value along the dimension. Its size is the number of its cells, if it has any. NAN if
 * the case has no such value, or if the value is a word. */
double dimension_number(Dimension dimension, const CaseResult *case_result);

/* "4,096", "40" or "sorted"; empty if the case has no such value. A new string. */
char *dimension_value(Dimension dimension, const CaseResult *case_result);

/* "cells", the unit, "size", or the parameter's name or noun. */
const char *dimension_name(Dimension dimension, const CaseResult *case_result);

/* Appends a value, or a phrase of several values, with the dimension's name: "64 and 256 cells" or
 * "density 40 to 50". */
void dimension_append_named(Dimension dimension, const CaseResult *case_result, const char *values,
                            GString *text);

/* The case's own value with its name: "1 cell", "density 40"; or nothing. A new string. */
char *dimension_describe(Dimension dimension, const CaseResult *case_result);

/* The time for one unit of work: "time per cell and step", "time per byte". A new string. */
char *size_describe_cost(const CaseResult *case_result);

/* Of Dimension: the size if the case has one, and its parameters. Its build is none, since
 * consensus.h sets builds side by side. */
GArray *case_dimensions(const CaseResult *case_result);

/* "4,096 cells, density 40", for an array of Dimension. A new string. */
char *dimensions_describe(const GArray *dimensions, const CaseResult *case_result);
