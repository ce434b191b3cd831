/* Whether a winner is the same in every setup. A setup is one build in one run, so a workload that
 * sweeps `compiler`, or that was run on several machines, has several. Rounds are paired only
 * within a setup. So each has a lead of its own, and only those leads are compared here. */
#pragma once

#include "bench/lab/analyze/results.h"

typedef struct {
    const CaseResult *case_result;
    const RunInfo *run;
    const char *label; /* such as "gcc -O2" or "run 2"; empty if it is the only setup */
    Lead lead;
} Setup;

typedef enum {
    AGREEMENT_NONE,    /* no setup has a clear winner */
    AGREEMENT_HOLDS,   /* all have the same one */
    AGREEMENT_SLIGHT,  /* they have, but its lead is small beside the spread among them */
    AGREEMENT_PARTLY,  /* some have the same one, and the others have none */
    AGREEMENT_DEPENDS, /* two have different ones */
    AGREEMENT_COUNT,
} Agreement;

/* The least and the most of some ratios. With none, the least is above the most. */
typedef struct {
    double least, most;
} Span;

#define SPAN_EMPTY ((Span){INFINITY, 0})

static inline Span span_with(Span span, double ratio) {
    return (Span){fmin(span.least, ratio), fmax(span.most, ratio)};
}

struct Consensus {
    GPtrArray *cases; /* that differ only in their builds; the first stands for them in a series */
    GArray *setups;   /* of Setup; at least one */
    bool has_builds, has_runs, has_machines; /* several of each; several machines are runs too */
    Agreement agreement;
    const ContestantResult *winner; /* of the first setup that has one; or NULL */
    Span lead;                      /* of that winner, in the setups that it wins */
    LeadKind weakest;               /* of the setups' leads */
};

/* Gives each compared case its `consensus`. The leads must have been found. */
void consensus_find_all(Results *results);

/* The name that its builds share, as a new string. */
char *case_workload_without_build(const CaseResult *case_result);

static inline const Setup *consensus_setup(const Consensus *consensus, guint index) {
    return &g_array_index(consensus->setups, Setup, index);
}

static inline const CaseResult *consensus_case(const Consensus *consensus, guint index) {
    return g_ptr_array_index(consensus->cases, index);
}

static inline bool case_has_setups(const CaseResult *case_result) {
    return case_result->consensus->setups->len > 1;
}

/* Whether the case stands for all of its builds. */
static inline bool case_is_first_build(const CaseResult *case_result) {
    return consensus_case(case_result->consensus, 0) == case_result;
}

/* The contestant that is shown to be faster than all its rivals in every setup, and by enough to
 * say so; or NULL. */
static inline const ContestantResult *case_winner(const CaseResult *case_result) {
    const Consensus *consensus = case_result->consensus;
    return consensus->agreement == AGREEMENT_HOLDS ? consensus->winner : NULL;
}

static inline const ContestantResult *setup_winner(const Setup *setup) {
    return setup->lead.kind == LEAD_CLEAR ? setup->lead.ahead[0] : NULL;
}

/* NULL if the setup has no contestant of that name. */
const ContestantResult *setup_contestant(const Setup *setup, const char *name);

/* The paired speed-up of one contestant over another, by their names. It has no verdict unless both
 * have a time in that setup. */
Speedup setup_speedup(const Setup *setup, const char *name, const char *rival);

/* Those speed-ups over all the setups. */
Span consensus_span(const Consensus *consensus, const char *name, const char *rival);

/* The verdict that every setup gives to that speed-up. It is VERDICT_INCONCLUSIVE if they differ,
 * and VERDICT_NONE if fewer than two give any. */
Verdict consensus_verdict(const Consensus *consensus, const char *name, const char *rival);
