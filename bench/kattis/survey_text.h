/* A survey of a package as one table, with what differs from the stated verdicts. */
#pragma once

#include "bench/kattis/survey.h"
#include "bench/report/text/output.h"

#define SURVEY_CSV_HEADER                                                                          \
    "program,verdict,expected,as_stated,cause,slowest_ns,cut_off,slowest_case,limit_ns,peak_"      \
    "bytes\n"

GString *survey_text(const Survey *survey, OutputFormat format);

/* Whether every input is valid, and every submission that ran got its stated verdict. */
bool survey_is_as_stated(const Survey *survey);

/* Whether it got its stated verdict. It has no skip reason. */
bool standing_is_as_stated(const Survey *survey, const Standing *standing);

/* The one verdict that stands for all of its cases, or "skipped". */
const char *standing_verdict(const Survey *survey, const Standing *standing);

/* The first test with a verdict that is not permitted; or NULL. */
const PackageTest *survey_first_surprise(const Survey *survey, const Standing *standing);
