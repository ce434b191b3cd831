/* The verdicts that a package states for a submission. */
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

typedef struct {
    CaseVerdicts permitted; /* every case gets one of these */
    CaseVerdicts required;  /* and some case gets one of these */
} Expectation;

static const Expectation EXPECT_ACCEPTED = {CASE_ACCEPTED, CASE_ACCEPTED};

/* Of a folder in submissions/. Nothing is expected of an unknown one. */
Expectation expectation_of_folder(const char *name, bool is_legacy);

/* Takes DOMjudge's @EXPECTED_RESULTS@ line, if the source has one. */
void expectation_read_source(Expectation *expected, const char *source);

/* Takes `permitted` and `required` from a rule of submissions.yaml. */
bool expectation_read_rule(Expectation *expected, const Node *rule, GError **error);

bool expectation_is_met(Expectation expected, CaseVerdicts found);

static inline bool expectation_is_accepted(Expectation expected) {
    return expected.permitted == CASE_ACCEPTED;
}

static inline bool expectation_is_too_slow(Expectation expected) {
    return expected.required == CASE_TOO_SLOW;
}

/* Such as "wrong answer or crash". A new string. */
char *expectation_describe(Expectation expected);
const char *case_verdict_name(CaseVerdict verdict);
