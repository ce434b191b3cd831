/* How a subject fared on an input. Every command takes its words for that from here. */
#pragma once

#include "bench/core/base/terms.h"
#include "bench/core/process/child.h"

typedef enum {
    OUTCOME_OK,
    OUTCOME_WRONG,
    OUTCOME_CRASH,
    OUTCOME_TOO_SLOW,
    OUTCOME_OUT_OF_MEMORY,
    OUTCOME_DECLINED,
    OUTCOME_NOT_COMPILED,
    OUTCOME_ENDLESS,
    OUTCOME_UNDEFINED, /* its answers are right, but the sanitizers object */
    OUTCOME_DISPUTED,  /* variants differ, and nothing says which is right */
} OutcomeKind;

typedef struct {
    OutcomeKind kind;
    char detail[400]; /* one line, fit to print */
} Outcome;

Outcome outcome_new(OutcomeKind kind, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Adds to the detail what the sandbox refused, as refusal_find words it. A NULL `refusal` adds
 * nothing. */
void outcome_add_refusal(Outcome *outcome, const char *refusal);

/* The outcome of a process that ended like this. It does not look at the answer. */
Outcome outcome_of_ending(const GuardReport *report);

/* "passed", "wrong answer" and so on. */
const char *outcome_name(OutcomeKind kind);
OutcomeKind outcome_named(const char *name); /* a crash, if it is none of those names */

/* The status that a results file records for it. */
Status outcome_status(OutcomeKind kind);

static inline bool outcome_ok(const Outcome *outcome) {
    return outcome->kind == OUTCOME_OK;
}
