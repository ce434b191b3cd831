/* The closed lists of words that results files and workers use. The figures are one more such
 * list, with a file of their own. Needs only libc. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "bench/core/base/figures.h"
#include "gridlab.h"

/* What results call the problem where a user has named none. */
#define COMMANDS_NAME "commands"
#define BENCHMARKS_NAME "benchmarks"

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
    ROLE_FLOOR,     /* it solves nothing, and shows the least that the work could take */
    ROLE_BENCHMARK, /* one benchmark of a user's Google Benchmark program */
} Role;
extern const char *const role_names[];

/* A stage goes by the name that its problem gives it, so the list leaves it out. */
typedef enum { PHASE_TOTAL, PHASE_STEPS, PHASE_ANSWER, PHASE_READ, PHASE_STAGE } PhaseKind;
extern const char *const phase_names[];

typedef struct {
    PhaseKind kind;
    const char *name;
} Phase;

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
