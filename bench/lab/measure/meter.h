/* A meter is one way of timing a case's contestants. There are three: kernel_meter.c times a
 * solve inside a worker, process_meter.c times a whole program, and benchmark_meter.c has a user's
 * Google Benchmark program time itself. race.c drives them all in the same way.
 *
 * The lab's units of work, from the smallest: a solve is one contestant's work on one input. A pass
 * is one solve of each input. A slice is a few passes that are timed together, or one run of a
 * program. In a turn, every contestant runs one slice. A round is a number of turns, and gives one
 * row of the results for each contestant.
 *
 * A machine's speed drifts. Slices are as short as the solves allow, so that the contestants of one
 * turn meet nearly the same machine. */
#pragma once

#include "bench/core/libexec/predictor.h"
#include "bench/lab/measure/inputs.h"

typedef struct {
    uint64_t solves; /* the timed solves in one slice */
    /* What a worker is asked for, but for the layout and the input. A program has only the untimed
     * runs before its timed one, and the predictor flush. */
    Slice slice;
} Pace;

/* What the kernel timer has found out about a contestant's code. */
typedef struct {
    /* Its solves leave something behind, which may be their answers. So it never meets an input
     * twice without being loaded anew. */
    bool keeps_state;
    bool is_stuck;       /* it cannot be unloaded, so each pass needs a new process */
    bool shares_state;   /* its harness cannot have the states of several solves at once */
    bool is_learnable;   /* a replay of the inputs makes it faster */
    const char *warm_up; /* the input on which it builds its tables; or NULL */
} Traits;

/* One contestant in one case, and what is known of it so far. */
typedef struct {
    const Contestant *contestant;
    const char *note; /* why an answer was accepted although it differs; or NULL */
    Sample verified;  /* the figures that need no rounds */
    double cost_ns;   /* about what one solve takes, with its untimed preparation */
    double work_ns;   /* under the kernel timer, the part of that which is timed */
    Traits traits;
    Pace pace;
    Outcome outcome; /* once it has failed, it is not run again */
    bool has_threads;
    bool has_helpers; /* other threads or child processes do some of a program's work */
    /* The hottest functions and lines, if the contestant was counted. They are interned strings,
     * because a ContestantState is copied and never freed. */
    const char *hottest, *hottest_lines;
} ContestantState;

typedef struct {
    const Case *bench_case;
    Inputs *inputs;
    ContestantState *contestants;
    guint count;
    double budget_seconds; /* the case's, or what that has been scaled to */
    uint32_t turns;        /* in a whole round */
    uint32_t layouts;      /* how many code layouts are timed (core/compile/layouts.h) */
    /* Each layout is timed on one of the inputs, and not on all of them. */
    bool splits_inputs;
    guint wanted_inputs; /* the number of inputs that would give a pass a better length; or 0 */
} CaseState;

typedef struct Round {
    const CaseState *state;
    uint32_t number; /* from 0 */
    uint64_t seed;
    ContestantState **members; /* those that take part, in the case's order */
    guint count;
    Sample *slices; /* by turn, then by member */
    /* The turns are divided evenly among the layouts, which come one after another. */
    uint32_t turns;
    int32_t cpu; /* to which gridlab and its children are pinned; or NO_CPU */
} Round;

/* A meter's functions fail only if the whole race cannot go on. A contestant's failure goes into
 * its outcome. */
typedef struct {
    /* Finds the meter's tool, before any results are written. It may be NULL. */
    bool (*open)(GError **error);
    /* Checks the answer on each of the inputs, and sets `verified` and `cost_ns`. */
    bool (*verify)(const CaseState *state, Inputs *inputs, ContestantState *contestant,
                   GError **error);
    /* Sets the turns and each contestant's pace, and may ask for another number of inputs. */
    bool (*pace)(CaseState *state, GError **error);
    /* Fills in the round's slices. It leaves no process behind. */
    bool (*sample)(Round *round, GError **error);
} Meter;

extern const Meter kernel_meter, process_meter, benchmark_meter;

static inline bool contestant_ok(const ContestantState *contestant) {
    return outcome_ok(&contestant->outcome);
}

/* Gives the contestant that outcome, unless it has already failed. A time-out is worded by the
 * case's budget, and not by the looser limit that stopped the process. */
void meter_take_outcome(const CaseState *state, ContestantState *contestant,
                        const Outcome *outcome);

/* Fails the contestant unless `output` is the answer to that input. */
bool meter_check_answer(Inputs *inputs, guint index, ContestantState *contestant,
                        const GString *output, GError **error);

/* A control is the baseline run a second time, so it copies the baseline's state and is neither
 * verified nor calibrated. */
void meter_copy_to_control(const CaseState *state, ContestantState *control);

/* Returns the largest `cost_ns` among the contestants that have not failed. */
double meter_slowest_cost(const CaseState *state);

/* A case is lopsided if it is to be decided between two contestants, one of them is many times
 * slower, and the slower one has no time for the rounds of a narrow interval when it makes `solves`
 * solves in each. Such a case ends after three rounds with a wide interval, which neither more
 * inputs nor more layouts could change. */
bool meter_is_lopsided(const CaseState *state, guint solves);

/* Sets the case's layouts and turns. `turns` is rounded up so that every layout gets the same
 * number. A lopsided case times only one layout. */
void meter_set_turns(CaseState *state, uint32_t turns);

/* Returns the turns in the round of that number. Most races are decided by their first few rounds,
 * however short those are. So the first rounds are short, and only a close race gets whole ones. */
uint32_t meter_turns_in_round(const CaseState *state, uint32_t number);

/* Whether two contestants are about as fast, or one is the other's twin. */
bool meter_are_close(const ContestantState *later, const ContestantState *earlier);

/* Calibration is noisy, and equal code must still be sampled alike. So a twin, which is a control
 * or a variant from another build, gets the pace of its original. Any other contestant gets the
 * pace of an earlier one that is about as fast. Neither holds between two whose traits differ. */
void meter_share_paces(CaseState *state);

/* If the case asks for counts, counts each verified contestant on the first input. Counts are an
 * extra, so a machine without valgrind goes on without them. The user is told the cause, unless it
 * is the same as `*last_cause`, which starts as NULL. */
bool meter_take_counts(const CaseState *state, const char **last_cause, GError **error);
