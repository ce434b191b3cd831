#include "bench/lab/measure/stop_rule.h"

#include <math.h>

#include "bench/lab/analyze/compare.h"
#include "bench/lab/analyze/lead.h"

/* Returns the number, from 0, of the first round for which the contestant has no row. Rows are
 * recorded in the order of their rounds. */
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

/* What more rounds would be for, from the least to the most pressing. */
typedef enum {
    NEED_NOTHING,
    NEED_NARROWING, /* a narrower interval, until `max_seconds` */
    NEED_GATE,      /* an interval on one side of the gate's limit, until `gate_seconds` */
    NEED_INTERVAL,  /* any interval at all, however long that takes */
} Need;

static Need need_for_verdict(const Speedup *speedup) {
    if (!speedup_has_interval(speedup)) {
        return NEED_INTERVAL;
    }
    return speedup->decided ? NEED_NOTHING : NEED_NARROWING;
}

/* Under --fail-if-slower, a comparison needs rounds while its interval includes the gate's limit.
 * The interval that a large difference gets after three rounds is very wide. If that one includes
 * the limit, the race goes on to a regular interval, however long that takes. */
static Need need_of(const Speedup *speedup, const Stopping *stopping) {
    if (!stopping->gated || !speedup_has_interval(speedup) ||
        speedup_within(speedup, stopping->gate_percent)) {
        return need_for_verdict(speedup);
    }
    if (speedup_slower_by(speedup, stopping->gate_percent)) {
        return NEED_NOTHING;
    }
    return speedup->early ? NEED_INTERVAL : NEED_GATE;
}

/* The least pressing need that still gets rounds once the case has taken that long. */
static Need least_need_served(const Stopping *stopping, double seconds) {
    if (seconds < stopping->max_seconds) {
        return NEED_NARROWING;
    }
    return stopping->gated && seconds < stopping->gate_seconds ? NEED_GATE : NEED_INTERVAL;
}

/* Two contestants that are compared, and what their comparison needs. */
typedef struct {
    const ContestantResult *one, *other;
    Need need;
} Pairing;

/* A gauge is a contestant that only shows the noise or the floor of the timer, and is no rival. */
static bool is_gauge(const ContestantResult *contestant) {
    return contestant->role == ROLE_CONTROL || contestant->role == ROLE_FLOOR;
}

static void add_pairings(GArray *pairings, const ContestantResult *one, const Stopping *stopping) {
    if (one != one->baseline) {
        Pairing pairing = {one, one->baseline, need_of(&one->own_speedup, stopping)};
        if (one->role == ROLE_FLOOR && pairing.need == NEED_NARROWING) {
            pairing.need = NEED_NOTHING; /* a floor gets no verdict, so any interval will do */
        }
        g_array_append_val(pairings, pairing);
    }
    if (one->role == ROLE_AGAINST && one->original != NULL && one->original->timed) {
        const Pairing pairing = {one, one->original, need_of(&one->change, stopping)};
        g_array_append_val(pairings, pairing);
    }
    if (one->before != NULL) {
        const Pairing pairing = {one, one->before, need_of(&one->step, stopping)};
        g_array_append_val(pairings, pairing);
    }
}

/* Beside real rivals, a gauge has done its job once it has an interval that includes 1. It is never
 * worth going past the time limit for. */
static void release_gauges(GArray *pairings) {
    bool has_rivals = false;
    for (guint i = 0; i < pairings->len; i++) {
        has_rivals |= !is_gauge(g_array_index(pairings, Pairing, i).one);
    }
    for (guint i = 0; has_rivals && i < pairings->len; i++) {
        Pairing *pairing = &g_array_index(pairings, Pairing, i);
        if (is_gauge(pairing->one)) {
            const Speedup *speedup = &pairing->one->own_speedup;
            const bool is_quiet =
                speedup_has_interval(speedup) && !verdict_differs(speedup->verdict);
            pairing->need = is_quiet ? NEED_NOTHING : MIN(pairing->need, NEED_NARROWING);
        }
    }
}

/* A contestant that is far ahead of the baseline is soon decided against it. The findings also say
 * which contestant wins, so the leader races on against each one that it is not yet shown to
 * beat. */
static void add_close_rivals(GArray *pairings, const CaseResult *case_result) {
    const Lead lead = lead_find(case_result);
    for (guint i = 1; i < lead.ahead_count; i++) {
        const Speedup speedup = speedup_over(lead.ahead[0], lead.ahead[i]);
        const Pairing pairing = {lead.ahead[0], lead.ahead[i], need_for_verdict(&speedup)};
        g_array_append_val(pairings, pairing);
    }
}

static GArray *list_pairings(const CaseResult *case_result, const Stopping *stopping) {
    GArray *pairings = g_array_new(FALSE, FALSE, sizeof(Pairing));
    for (guint i = 0; i < case_result->contestants->len; i++) {
        if (case_contestant(case_result, i)->timed) {
            add_pairings(pairings, case_contestant(case_result, i), stopping);
        }
    }
    release_gauges(pairings);
    add_close_rivals(pairings, case_result);
    return pairings;
}

/* Nothing cancels the machine's drift for a contestant without rivals, so its time must cover some
 * of that. */
static const double LEAST_LONE_SECONDS = 1;

static Need need_of_contestant(const ContestantResult *contestant, bool has_no_rivals,
                               const GArray *pairings) {
    if (contestant->status != STATUS_OK) {
        return NEED_NOTHING;
    }
    if (!contestant->timed) {
        return NEED_INTERVAL; /* an interruption split its only rounds, so it has no time yet */
    }
    bool is_alone = true;
    Need need = NEED_NOTHING;
    for (guint i = 0; i < pairings->len; i++) {
        const Pairing *pairing = &g_array_index(pairings, Pairing, i);
        if (contestant == pairing->one || contestant == pairing->other) {
            is_alone = false;
            need = MAX(need, pairing->need);
        }
    }
    const bool is_rough =
        isnan(contestant->time.low) || (has_no_rivals && contestant->seconds < LEAST_LONE_SECONDS);
    return is_alone && is_rough ? NEED_NARROWING : need;
}

static bool spoils_pair(const ContestantResult *side) {
    return status_is_faulty(side->status) ||
           (side->role == ROLE_BENCHMARK && side->status == STATUS_DECLINED);
}

/* A pair has nothing left to decide if a side is wrong, or does not run the benchmark. */
static bool is_spoilt_pair(const Case *bench_case, const CaseResult *case_result) {
    return bench_case->matching == MATCH_IN_PAIRS && case_result->contestants->len == 2 &&
           (spoils_pair(case_contestant(case_result, 0)) ||
            spoils_pair(case_contestant(case_result, 1)));
}

/* A difference beyond this, as a logarithm, is plain enough, and only its interval is in doubt. */
static const double PLAIN_DIFFERENCE = 0.05;

/* How far the undecided interval of a ratio reaches from 1, as a logarithm. A reach falls with the
 * root of the rounds, so its square is divided by them once more. A comparison that stays noisy
 * then gives way to others. */
static double doubt_of(const Speedup *speedup) {
    if (speedup->decided || !speedup_has_interval(speedup)) {
        return 0;
    }
    const Estimate ratio = speedup->ratio;
    const double reach =
        fmin(fabs(log(ratio.middle)), PLAIN_DIFFERENCE) + log(ratio.high / ratio.low) / 2;
    return reach * reach / speedup->rounds;
}

double stop_rule_doubt(const CaseResult *case_result) {
    double doubt = 0;
    for (guint i = 0; i < case_result->contestants->len; i++) {
        const ContestantResult *one = case_contestant(case_result, i);
        if (one->timed && isnan(one->time.low) && one->own_speedup.basis != BASIS_MEANS) {
            doubt = fmax(doubt, 1.0 / one->times->len);
        }
        doubt = fmax(doubt, fmax(doubt_of(&one->own_speedup), doubt_of(&one->step)));
    }
    return doubt;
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
    const Stopping *stopping = &bench_case->stopping;
    const bool is_first = case_result == NULL; /* everyone plays the first round */
    if (!stopping->decide || is_first) {
        return next_fixed(bench_case, recorded, wanted, round);
    }
    if (is_spoilt_pair(bench_case, case_result)) {
        return false;
    }
    case_compare(case_result, NULL, NULL, NULL);
    g_autoptr(GArray) pairings = list_pairings(case_result, stopping);
    const Need enough = least_need_served(stopping, stop_rule_seconds(case_result));
    bool any = false;
    *round = 0;
    for (guint i = 0; i < bench_case->contestants->len; i++) {
        const ContestantResult *rows = recorded[i];
        wanted[i] = rows == NULL ||
                    need_of_contestant(rows, bench_case->contestants->len == 1, pairings) >= enough;
        any |= wanted[i];
        *round = MAX(*round, first_missing(rows));
    }
    return any;
}
