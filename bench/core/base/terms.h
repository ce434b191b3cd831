/* The closed lists of words that results files and workers use. Needs only libc. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "gridlab.h"

/* Each list of names is in the order of its enum, and ends with NULL. */

typedef enum { STATUS_OK, STATUS_WRONG, STATUS_TIMEOUT, STATUS_CRASH, STATUS_DECLINED } Status;
extern const char *const status_names[];

typedef enum { TIMER_KERNEL, TIMER_PROCESS, TIMER_COUNT } Timer;
extern const char *const timer_names[];

typedef enum {
    ROLE_VARIANT,
    ROLE_CONTROL, /* the baseline, run a second time */
    ROLE_AGAINST, /* a variant from another build */
    ROLE_PEER,
    ROLE_PROGRAM,
    ROLE_SOLVER,
    ROLE_FLOOR, /* it solves nothing, and shows the least that the work could take */
} Role;
extern const char *const role_names[];

/* A stage goes by the name that its problem gives it, so the list leaves it out. */
typedef enum { PHASE_TOTAL, PHASE_STEPS, PHASE_ANSWER, PHASE_READ, PHASE_STAGE } PhaseKind;
extern const char *const phase_names[];

typedef struct {
    PhaseKind kind;
    const char *name;
} Phase;

/* What a meter can find out about one solve. Each is a column of the results. */
typedef enum {
    FIGURE_WALL_NS,
    FIGURE_CPU_NS,
    FIGURE_CPU_SHARE,
    FIGURE_MEAN_NS,    /* over a round's slices, where FIGURE_WALL_NS goes by their median */
    FIGURE_SLOWEST_NS, /* of those slices */
    FIGURE_PEAK_BYTES,
    FIGURE_SKIPPED_STEPS,
    FIGURE_INSTRUCTIONS,
    FIGURE_L1_MISSES,
    FIGURE_LAST_LEVEL_MISSES,
    FIGURE_BRANCH_MISSES,
    FIGURE_ALLOCATIONS,
    FIGURE_ALLOCATED_BYTES,
    FIGURE_PEAK_HEAP_BYTES,
    FIGURE_PEAK_STACK_BYTES,
    FIGURE_PAGE_FAULTS,
    FIGURE_COUNT,
    FIGURE_FIRST_COUNT = FIGURE_INSTRUCTIONS, /* from here on they need no rounds */
} Figure;
extern const char *const figure_names[];

typedef struct {
    double figures[FIGURE_COUNT]; /* NAN for one that was not measured */
} Sample;

Sample sample_empty(void);

/* The index of a name in a list, or -1. */
int32_t term_find(const char *const *names, const char *name);

/* Any name that is not in the list is taken for a stage. */
Phase phase_named(const char *name);

/* Whether the phase is one of the list or a stage of the problem. If not, `error` names them. */
struct Problem;
bool phase_check(const struct Problem *problem, const char *name, gridlab_error *error);

/* Whether the status is the contestant's fault, and not a matter of time or size. */
static inline bool status_is_faulty(Status status) {
    return status == STATUS_WRONG || status == STATUS_CRASH;
}
