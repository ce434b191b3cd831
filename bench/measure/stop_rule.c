#include "bench/measure/stop_rule.h"

#include <math.h>

#include "bench/analyze/compare.h"

/* The first round that it has no row for. Rows are recorded in the order of their rounds. */
static uint32_t first_missing(const ContestantResult *contestant) {
    return contestant != NULL ? (uint32_t)contestant_last_round(contestant) : 0;
}

static bool next_fixed(const Case *bench_case, ContestantResult *const *recorded, bool *wanted,
                       uint32_t *round) {
    *round = UINT32_MAX;
    for (guint i = 0; i < bench_case->contestants->len; i++) {
        *round = MIN(*round, first_missing(recorded[i]));
    }
    for (guint i = 0; i < bench_case->contestants->len; i++) {
        wanted[i] = first_missing(recorded[i]) == *round;
    }
    return *round < bench_case->stopping.rounds;
}

/* Whether a comparison that this contestant is a side of is still open. */
static bool is_needed(const CaseResult *case_result, const ContestantResult *contestant) {
    bool needed = isnan(contestant->time.low);
    for (guint i = 0; i < case_result->contestants->len; i++) {
        const ContestantResult *other = case_contestant(case_result, i);
        if (!other->timed) {
            continue;
        }
        /* A floor gets no verdict, so any interval will do. */
        const bool open = other->role == ROLE_FLOOR ? isnan(other->own_speedup.ratio.low)
                                                    : !other->own_speedup.decided;
        needed |= other->baseline != NULL && other != other->baseline && open &&
                  (contestant == other || contestant == other->baseline);
        needed |= other->role == ROLE_AGAINST && other->original != NULL &&
                  !other->change.decided && (contestant == other || contestant == other->original);
        needed |= other->before != NULL && !other->step.decided &&
                  (contestant == other || contestant == other->before);
    }
    return needed;
}

double stop_rule_seconds(const CaseResult *case_result) {
    double seconds = 0;
    for (guint i = 0; case_result != NULL && i < case_result->contestants->len; i++) {
        seconds = fmax(seconds, case_contestant(case_result, i)->seconds);
    }
    return seconds;
}

bool stop_rule_next(const Case *bench_case, CaseResult *case_result,
                    ContestantResult *const *recorded, bool *wanted, uint32_t *round) {
    if (!bench_case->stopping.decide) {
        return next_fixed(bench_case, recorded, wanted, round);
    }
    if (case_result != NULL) {
        case_compare(case_result, NULL, NULL, NULL);
    }
    const bool in_time =
        case_result != NULL && stop_rule_seconds(case_result) < bench_case->stopping.max_seconds;
    bool any = false;
    *round = 0;
    for (guint i = 0; i < bench_case->contestants->len; i++) {
        const ContestantResult *own = recorded[i];
        /* One whose only rounds were split by a break has no time yet, and has not failed. */
        wanted[i] =
            own == NULL || (in_time && own->status == STATUS_OK && is_needed(case_result, own));
        any |= wanted[i];
        *round = MAX(*round, first_missing(own));
    }
    return any;
}
