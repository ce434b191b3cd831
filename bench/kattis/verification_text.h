/* A verification of a package as one table, with what differs from the stated verdicts. */
#pragma once

#include "bench/kattis/verification.h"
#include "bench/report/text/output.h"

#define VERIFICATION_CSV_HEADER                                                                    \
    "program,verdict,expected,as_stated,cause,slowest_ns,cut_off,slowest_case,limit_ns,peak_"      \
    "bytes\n"

GString *verification_text(const Verification *verification, OutputFormat format);

/* Whether every input is valid, and every submission that ran got its stated verdict. */
bool verification_is_as_stated(const Verification *verification);

/* Whether it got its stated verdict. It has no skip reason. */
bool submission_is_as_stated(const Verification *verification, const SubmissionResult *result);

/* The one verdict that stands for all of its cases, or "skipped". */
const char *submission_verdict(const Verification *verification, const SubmissionResult *result);

/* The first trial with a verdict that is not permitted; or NULL. */
const Trial *verification_first_surprise(const Verification *verification,
                                         const SubmissionResult *result);
