#include "bench/lab/measure/round.h"

#include <math.h>

#include "bench/lab/analyze/statistics.h"
#include "engine/random.h"

void order_of_turn(uint64_t seed, uint64_t turn, uint32_t count, uint32_t *order) {
    if (count == 0) {
        return;
    }
    Random random = {seed + (turn / (2 * count) << 32)};
    const uint32_t shift = (uint32_t)(turn / 2 % count);
    for (uint32_t i = 0; i < count; i++) {
        /* Contestant i takes a random place, and whoever had that place moves to the end. */
        const uint32_t end = (i + shift) % count;
        const uint32_t taken = (random_between(&random, 0, i) + shift) % count;
        if (taken != end) {
            order[end] = order[taken];
        }
        order[taken] = i;
    }
    for (uint32_t i = 0; turn % 2 == 1 && i < count / 2; i++) {
        const uint32_t moved = order[i];
        order[i] = order[count - 1 - i];
        order[count - 1 - i] = moved;
    }
}

void round_order(const Round *round, uint32_t turn, uint32_t *order) {
    /* If each layout has an odd number of turns, the turn numbers skip one after every round.
     * Otherwise a layout would get the same direction, forwards or reversed, in every round. */
    const CaseState *state = round->state;
    uint32_t counted = round->turns;
    if (state->layouts > 1 && round->turns / state->layouts % 2 == 1) {
        counted++;
    }
    order_of_turn(round->seed, (uint64_t)round->number * counted + turn, round->count, order);
}

uint64_t round_addresses(const Round *round) {
    return 1 + (random_next(&(Random){round->seed + ((uint64_t)round->number << 32)}) >> 2);
}

static double log_figure(const Round *round, uint32_t turn, guint member, Figure figure) {
    return log(fmax(round_slice(round, turn, member)->figures[figure], 0.01));
}

/* Returns the logarithm of the ratio of a member's figure to its anchor's: the median over each
 * layout's turns, averaged over the layouts. For a member that is its own anchor, it is the
 * logarithm of the figure itself. */
static double median_step(const Round *round, guint member, guint anchor, Figure figure) {
    const uint32_t turns = round->turns;
    g_autofree double *logs = g_new(double, turns);
    for (uint32_t turn = 0; turn < turns; turn++) {
        logs[turn] = log_figure(round, turn, member, figure) -
                     (anchor != member ? log_figure(round, turn, anchor, figure) : 0);
    }
    const uint32_t layouts = round->state->layouts;
    double sum = 0;
    for (uint32_t layout = 0; layout < layouts; layout++) {
        sum += median(logs + layout * (turns / layouts), turns / layouts);
    }
    // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): it does not see automatic cleanup
    return sum / layouts;
}

/* Returns the member's anchor, the one that its slices are compared with. That is its original if
 * it is a twin, and otherwise the first member, which is its own anchor. A member that failed in
 * this round has too few slices to be an anchor. */
static guint anchor_of(const Round *round, guint member) {
    guint anchor = member;
    for (guint other = member; other-- > 0;) {
        if (contestant_ok(round->members[other])) {
            anchor = other;
            if (round->members[other]->contestant == round->members[member]->contestant->original) {
                break;
            }
        }
    }
    return anchor;
}

/* Returns a member's figure as the product of the ratios along its chain of anchors, and of the
 * figure of the member at the chain's end. */
static double chained(const Round *round, guint member, Figure figure) {
    double sum = 0;
    for (;;) {
        const guint anchor = anchor_of(round, member);
        sum += median_step(round, member, anchor, figure);
        if (anchor == member) {
            return exp(sum);
        }
        member = anchor;
    }
}

Sample round_summarize(const Round *round, guint member) {
    Sample sample = round->members[member]->verified;
    double wall = 0;
    double cpu = 0;
    double slowest = 0;
    for (uint32_t turn = 0; turn < round->turns; turn++) {
        const double *slice = round_slice(round, turn, member)->figures;
        wall += slice[FIGURE_WALL_NS];
        cpu += slice[FIGURE_CPU_NS];
        slowest = fmax(slowest, slice[FIGURE_WALL_NS]);
    }
    sample.figures[FIGURE_WALL_NS] = chained(round, member, FIGURE_WALL_NS);
    sample.figures[FIGURE_CPU_NS] = isnan(cpu) ? NAN : chained(round, member, FIGURE_CPU_NS);
    sample.figures[FIGURE_CPU_SHARE] = wall > 0 ? cpu / wall : NAN;
    sample.figures[FIGURE_MEAN_NS] = wall / round->turns;
    sample.figures[FIGURE_SLOWEST_NS] = slowest;
    return sample;
}
