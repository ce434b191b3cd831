#include "bench/lab/analyze/statistics.h"

#include <math.h>
#include <stdlib.h>

#include "bench/core/base/sorting.h"

/* Sums the binomial tail term by term, in logarithms so that a million values do not underflow. */
size_t sign_test_rank(size_t count, double error) {
    double log_term = -(double)count * M_LN2;
    double tail = exp(log_term);
    size_t rank = 0;
    while (2 * tail <= error && rank < count / 2) {
        log_term += log((double)(count - rank) / (double)(rank + 1));
        tail += exp(log_term);
        rank++;
    }
    return rank;
}

/* The chance of k of n values on one side, if that side's share were drawn from a Beta(a, a),
 * over the chance if it is a half. With a true half this ratio is a martingale, so by Ville's
 * inequality it ever reaches 1 / error with a chance of at most `error`. */
static double log_evidence(double n, double k, double a) {
    return n * M_LN2 + lgamma(a + k) + lgamma(a + n - k) - lgamma(2 * a + n) + lgamma(2 * a) -
           2 * lgamma(a);
}

/* The evidence falls as k rises to n / 2, so the last k that suffices is found by halving. */
size_t sequential_rank(size_t count, double error, double prior) {
    size_t low = 0;
    for (size_t high = (count + 1) / 2; low < high;) {
        const size_t k = (low + high) / 2;
        if (log_evidence((double)count, (double)k, prior) >= -log(error)) {
            low = k + 1;
        } else {
            high = k;
        }
    }
    return low;
}

static size_t rank_for(size_t count, double error, double prior) {
    return prior != FIXED_ROUNDS ? sequential_rank(count, error, prior)
                                 : sign_test_rank(count, error);
}

size_t fewest_for_interval(double error, double prior) {
    size_t count = 1;
    while (rank_for(count, error, prior) == 0) {
        count++;
    }
    return count;
}

static int compare_values(const void *a, const void *b) {
    return smaller_first(*(const double *)a, *(const double *)b);
}

void sort_values(double *values, size_t count) {
    qsort(values, count, sizeof *values, compare_values);
}

double median(double *values, size_t count) {
    sort_values(values, count);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

Estimate estimate_median(double *values, size_t count, double error, double prior) {
    const double middle = median(values, count);
    const size_t rank = rank_for(count, error, prior);
    return (Estimate){middle, rank > 0 ? values[rank - 1] : NAN,
                      rank > 0 ? values[count - rank] : NAN};
}

Estimate estimate_large_difference(double *logs, size_t count) {
    const size_t fewest = 3;
    const double middle = median(logs, count);
    const Estimate widened = {middle, logs[0] - M_LN2, logs[count - 1] + M_LN2};
    const bool is_large = widened.low > 0 || widened.high < 0;
    return count >= fewest && is_large ? widened : (Estimate){middle, NAN, NAN};
}

void pair_sums_add(PairSums *sums, double top, double bottom) {
    sums->count++;
    sums->top += top;
    sums->bottom += bottom;
    sums->top_squares += top * top;
    sums->bottom_squares += bottom * bottom;
    sums->products += top * bottom;
}

/* This is Fieller's interval. At the true ratio r, the differences top - r * bottom have a mean of
 * zero, so the square of their sum stays below `bound` times the sum of their squares. The bound is
 * that of a normal mixture, which holds at every count at once if the differences are symmetric, as
 * for equal code, and nearly so otherwise. One huge difference raises both sides alike, so a single
 * hiccup shows nothing. The condition is a quadratic in r, and the interval lies between its roots.
 */
Estimate estimate_ratio_of_means(const PairSums *sums, double error) {
    const double bound = (1 + 1 / sums->count) * log((sums->count + 1) / (error * error));
    const double quadratic = sums->bottom * sums->bottom - bound * sums->bottom_squares;
    const double half_linear = sums->top * sums->bottom - bound * sums->products;
    const double constant = sums->top * sums->top - bound * sums->top_squares;
    const double ratio = sums->top / sums->bottom;
    if (!(quadratic > 0 && constant > 0)) {
        return (Estimate){ratio, NAN, NAN};
    }
    const double reach = sqrt(fmax(half_linear * half_linear - quadratic * constant, 0));
    return (Estimate){ratio, (half_linear - reach) / quadratic, (half_linear + reach) / quadratic};
}

Estimate fit_slope(const double *x, const Estimate *y, size_t count) {
    double mean = 0;
    for (size_t i = 0; i < count; i++) {
        mean += x[i] / (double)count;
    }
    double spread = 0;
    Estimate joint = {0};
    for (size_t i = 0; i < count; i++) {
        const double lever = x[i] - mean;
        spread += lever * lever;
        joint.middle += lever * y[i].middle;
        joint.low += lever * (lever > 0 ? y[i].low : y[i].high);
        joint.high += lever * (lever > 0 ? y[i].high : y[i].low);
    }
    return spread > 1e-12 ? estimate_scaled(joint, 1 / spread) : ESTIMATE_NONE;
}
