/* The counts of events are converted into instructions, by the weights in the table of figures. The
 * winner's time, divided by its weighted total, is the price of one instruction. The loser's extra
 * events are charged at that price, and a count is blamed if that covers enough of the loser's
 * extra time. */
#include "bench/lab/analyze/cause.h"

static const double ENOUGH_SHARE = 0.5; /* of the gap in time, which the blamed counts must cover */

/* A winner that takes longer than this for each instruction is waiting for something that no count
 * shows. That must not raise the price, or it would make a few extra events look like the cause. */
static const double HIGHEST_PRICE_NS = 2;

/* The counted solve starts with empty caches, and a timed one does not. So its last-level misses
 * are real only if its memory is too large for the machine's last cache. */
static bool fits_in_cache(const ContestantResult *one) {
    double largest = NAN;
    for (size_t level = 0; level < CACHE_LEVELS; level++) {
        largest = fmax(largest, one->run->caches.bytes[level]);
    }
    return isnan(largest) || contestant_peak_bytes(one) <= largest;
}

static double weighed(const ContestantResult *one, Figure figure) {
    const double events = one->highest.figures[figure];
    if (figure_info[figure].blame.effect == NULL || isnan(events) ||
        (figure == FIGURE_LAST_LEVEL_MISSES && fits_in_cache(one))) {
        return 0;
    }
    return events * figure_info[figure].weight;
}

Cause cause_find(const ContestantResult *loser, const ContestantResult *winner, double ratio) {
    double work = 0;
    double further[FIGURE_COUNT] = {0};
    for (Figure figure = FIGURE_FIRST_COUNT; figure < FIGURE_COUNT; figure++) {
        work += weighed(winner, figure);
        if (!isnan(winner->highest.figures[figure])) {
            further[figure] = weighed(loser, figure) - weighed(winner, figure);
        }
    }
    const double price = fmin(winner->time.middle / work, HIGHEST_PRICE_NS);
    const double gap = winner->time.middle * (ratio - 1);
    Cause cause = {0};
    double share = 0;
    while (cause.count < MOST_CAUSES) {
        Figure largest = FIGURE_FIRST_COUNT;
        for (Figure figure = FIGURE_FIRST_COUNT; figure < FIGURE_COUNT; figure++) {
            if (further[figure] > further[largest]) {
                largest = figure;
            }
        }
        cause.figures[cause.count++] = largest;
        share += further[largest] * price / gap;
        if (share >= ENOUGH_SHARE) {
            return cause;
        }
        further[largest] = 0;
    }
    return (Cause){0};
}
