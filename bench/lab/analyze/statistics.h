/* The statistics behind every verdict. docs/method.md gives the reasons. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

/* The chance that any interval of one case, or of some joint cases, misses its true value. */
#define FAMILY_ERROR 0.05

/* `low` and `high` are NAN where there are too few values for an interval. */
typedef struct {
    double middle, low, high;
} Estimate;

#define ESTIMATE_NONE ((Estimate){NAN, NAN, NAN})

static inline Estimate estimate_scaled(Estimate estimate, double factor) {
    return (Estimate){estimate.middle * factor, estimate.low * factor, estimate.high * factor};
}

/* The largest k for which the k-th smallest and k-th largest of `count` values enclose the true
 * median with a chance of at least 1 - `error`. 0 if not even the extremes do. */
size_t sign_test_rank(size_t count, double error);

/* The same for an interval that holds however often it is looked at as values come in. `prior` is
 * the a of the test's Beta(a, a) mixture. A small one gives a large difference its interval soon.
 */
size_t sequential_rank(size_t count, double error, double prior);

/* The prior of new races, and that of results which state none. Where the functions below take a
 * prior, FIXED_ROUNDS selects the exact sign test instead. */
#define USUAL_PRIOR 0.5
#define UNSTATED_PRIOR 5.0
#define FIXED_ROUNDS 0.0

size_t fewest_for_interval(double error, double prior);

/* Each of these three sorts the values in place. There must be at least one value. */
void sort_values(double *values, size_t count);
double median(double *values, size_t count);
Estimate estimate_median(double *values, size_t count, double error, double prior);

/* An interval for the logarithms of ratios that are too few for the sign test. It needs at least
 * three ratios, all beyond a factor of two in the same direction, and is then their range widened
 * by that factor. It can miss only if noise puts every ratio out by more than that factor, the same
 * way. If noise does so in one round of twenty, that is a chance of 2 in 8,000. This sorts the
 * values too. */
Estimate estimate_large_difference(double *logs, size_t count);

/* The sums that a ratio of two means needs, over pairs of a numerator and a denominator. Start from
 * `PairSums sums = {0}`. */
typedef struct {
    double count, top, bottom, top_squares, bottom_squares, products;
} PairSums;

void pair_sums_add(PairSums *sums, double top, double bottom);

/* The ratio of the two means. Its interval allows for being looked at after every pair. There is
 * none while a few pairs make up most of either sum. */
Estimate estimate_ratio_of_means(const PairSums *sums, double error);

/* The least-squares slope of y against x. Its interval runs from the flattest to the steepest such
 * line that values within the intervals of y can give. All NAN if all x are equal. */
Estimate fit_slope(const double *x, const Estimate *y, size_t count);
