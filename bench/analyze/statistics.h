/* The statistics behind every verdict. docs/method.md gives the reasons. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* The chance that any interval of one case misses its true value. */
#define FAMILY_ERROR 0.05

/* `low` and `high` are NAN where there are too few values for an interval. */
typedef struct {
    double middle, low, high;
} Estimate;

/* The largest k for which the k-th smallest and k-th largest of `count` values enclose the true
 * median with a chance of at least 1 - `error`. 0 if not even the extremes do. */
size_t sign_test_rank(size_t count, double error);

/* The same for an interval that holds however often it is looked at as values come in. */
size_t sequential_rank(size_t count, double error);

size_t fewest_for_interval(double error, bool sequential);

/* These sort the values, of which there must be at least one. */
void sort_values(double *values, size_t count);
double median(double *values, size_t count);
Estimate estimate_median(double *values, size_t count, double error, bool sequential);

/* The least-squares slope of y against x. NAN if all x are equal. */
double fit_slope(const double *x, const double *y, size_t count);
