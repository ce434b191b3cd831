/* A meter verifies contestants and samples them in rounds.
 *
 * In a round the contestants take turns. In each turn every one of them runs one slice, which is
 * far shorter than the machine's drift wherever a solve is. */
#pragma once

#include "bench/core/libexec/predictor.h"
#include "bench/lab/measure/inputs.h"

typedef struct {
    uint64_t solves;         /* the timed ones of one slice */
    uint64_t warm_ups;       /* untimed passes before them, to refill the caches after a rival */
    uint64_t flush_branches; /* the branches for predictor_flush, before each pass; or 0 */
} Pace;

/* One contestant in one case, and what is known of it so far. */
typedef struct {
    const Contestant *contestant;
    const char *note; /* why an answer was accepted although it differs; or NULL */
    Sample verified;  /* the figures that need no rounds */
    double cost_ns;   /* about what one solve takes */
    Pace pace;
    Outcome outcome; /* once it has failed, it is not run again */
    bool has_threads;
    bool has_helpers; /* a program's first thread does not do all of its work */
    bool remembers;   /* a solver cannot be loaded anew, so each pass needs a process of its own */
    /* If it was counted. These are interned strings, because a state is copied and never freed. */
    const char *hottest, *hottest_lines;
} ContestantState;

typedef struct {
    const Case *bench_case;
    Inputs *inputs;
    ContestantState *contestants;
    guint count;
    uint32_t turns;      /* in each round: as many for each layout, one layout after another */
    uint32_t layouts;    /* that are timed */
    bool can_be_learnt;  /* a replay of the inputs has made some contestant faster */
    guint wanted_inputs; /* with which a pass would be long or short enough; or 0 */
} CaseState;

typedef struct Round {
    const CaseState *state;
    uint32_t number; /* from 0 */
    uint64_t seed;
    ContestantState **members; /* those that take part, in the case's order */
    guint count;
    Sample *slices; /* by turn, then by member */
} Round;

/* These fail only if the run cannot go on. A contestant's failure goes into its outcome. */
typedef struct {
    /* Finds the tool, before anything is written. Or NULL. */
    bool (*open)(GError **error);
    /* Checks the answer on each of the inputs, and sets `verified` and `cost_ns`. */
    bool (*verify)(const CaseState *state, Inputs *inputs, ContestantState *contestant,
                   GError **error);
    /* Sets the turns and each contestant's pace, and may ask for another number of inputs. */
    bool (*pace)(CaseState *state, GError **error);
    /* Fills in the round's slices. It leaves no process behind. */
    bool (*sample)(Round *round, GError **error);
} Meter;

extern const Meter kernel_meter, process_meter;

static inline bool contestant_ok(const ContestantState *contestant) {
    return outcome_ok(&contestant->outcome);
}

/* Takes over a subject's outcome, and words a time-out by the case's budget. */
void meter_take_outcome(const CaseState *state, ContestantState *contestant,
                        const Outcome *outcome);

/* Fails the contestant unless `output` is the answer to that input. */
bool meter_check_answer(Inputs *inputs, guint index, ContestantState *contestant,
                        const GString *output, GError **error);

/* A control is the same code as the baseline, so it takes over what was found of that. */
void meter_copy_to_control(const CaseState *state, ContestantState *control);

/* The longest `cost_ns` of those that have not failed. */
double meter_slowest_cost(const CaseState *state);

/* Whether the case is to be decided between two contestants, of which one is many times slower, and
 * too slow for a narrow interval if it takes `solves` in each round. Three rounds will give a wide
 * one, which neither more inputs nor more layouts could change. */
bool meter_is_lopsided(const CaseState *state, guint solves);

/* Takes the turns that a round needs, and raises them so that each layout gets as many. A lopsided
 * case has one layout. */
void meter_set_turns(CaseState *state, uint32_t turns);

/* Equal code must be sampled alike, whatever its calibration saw. Gives a twin its original's
 * pace, and any other contestant that of an earlier one that is about as fast. */
void meter_share_paces(CaseState *state);

/* If the case asks for counts, counts each verified contestant on the first input. Counts are an
 * extra, so a machine without valgrind goes on without them. The user is told the cause, unless it
 * is the same as `*last_cause`, which starts as NULL. */
bool meter_take_counts(const CaseState *state, const char **last_cause, GError **error);
