/* The verdicts that a package states for a submission, and the submission's part in setting the
 * time limit. Both come from its folder, from submissions.yaml, and from a line in its source. */
#pragma once

#include "bench/kattis/document.h"

/* The verdict on one case. They are bits, so that a set of them is a number. */
typedef enum {
    CASE_ACCEPTED = 1,
    CASE_WRONG = 2,
    CASE_TOO_SLOW = 4,
    CASE_CRASH = 8,
    CASE_NOT_COMPILED = 16,
} CaseVerdict;

typedef uint32_t CaseVerdicts;

/* What a submission's slowest case says about the time limit. */
typedef enum {
    LIMIT_UNBOUNDED,
    LIMIT_LOWER_BOUND, /* the submission must not be too slow, so the limit lies above its time */
    LIMIT_UPPER_BOUND, /* the submission must be too slow, so the limit lies below its time */
} LimitBound;

typedef struct {
    CaseVerdicts permitted; /* every case gets one of these */
    CaseVerdicts required;  /* and some case gets one of these */
    /* Several rules may each require a verdict. Bit number S of this is set if some case must also
     * get one of the verdicts in the set S. It is usually 0. */
    uint32_t also_required;
    LimitBound bound;
} Expectation;

/* For a user's own program, which has no say in the time limit. */
static const Expectation EXPECT_ACCEPTED = {.permitted = CASE_ACCEPTED, .required = CASE_ACCEPTED};

/* What a folder in submissions/ states by its name. An unknown name states nothing. */
Expectation expectation_of_folder(const char *name, bool is_legacy);

/* Where a package states what it expects of one submission. */
typedef struct {
    bool is_legacy;
    const char *folder;      /* the name of the submission's folder */
    const Node *folder_rule; /* the rule that submissions.yaml has under that name; or NULL */
    GPtrArray *glob_rules;   /* of Node: the other rules there that match the submission */
    CaseVerdicts listed;     /* by expectation_listed_in; or 0 */
} Statements;

/* The folder's own rule replaces what the folder's name states, key by key. Every other rule adds
 * to that, so a submission must meet them all. A line in the source replaces all of them. */
bool expectation_read(const Statements *statements, Expectation *expected, GError **error);

/* The verdicts on DOMjudge's @EXPECTED_RESULTS@ line; or 0 if the source has no such line. */
CaseVerdicts expectation_listed_in(const char *source);

/* `found` has the verdicts of all of a submission's cases. */
bool expectation_is_met(Expectation expected, CaseVerdicts found);

/* False if the package says nothing of the submission, so that any verdict will do. */
bool expectation_is_stated(Expectation expected);

/* False if the submission's rules contradict each other. */
bool expectation_is_possible(Expectation expected);

static inline bool expectation_is_accepted(Expectation expected) {
    return expected.permitted == CASE_ACCEPTED;
}

static inline bool expectation_is_too_slow(Expectation expected) {
    return expected.required == CASE_TOO_SLOW ||
           (expected.also_required & UINT32_C(1) << CASE_TOO_SLOW) != 0;
}

/* Such as "wrong answer or crash". A new string. */
char *expectation_describe(Expectation expected);
const char *case_verdict_name(CaseVerdict verdict);
