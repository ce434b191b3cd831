/* The findings: what compared results show, in sentences that are computed from them. The functions
 * here choose what is worth saying, and each returns an array of Finding. */
#pragma once

#include "bench/lab/analyze/series.h"
#include "bench/report/text/text_table.h"

typedef struct {
    GString *heading; /* may be empty */
    GString *body;
} Finding;

/* About one screen: failures, changes against another build, the answers to the questions, where
 * the winner of a sweep changes, the fastest variant of each problem, and the other sweeps. */
GPtrArray *findings_main(const Results *results);

/* Only the first of those: failures, changes against another build, and the times of the user's
 * code. */
GPtrArray *findings_of_contestants(const Results *results);

/* The winner of each workload that asks no question. */
GPtrArray *findings_by_workload(const Results *results);

/* How far the figures can be trusted: rare slow runs, the controls' noise, the load, unpaired
 * runs and what holds in all of them, and outputs that differ or were not checked. */
GPtrArray *findings_caveats(const Results *results);

/* Appends the findings to `out`, and frees the array. */
void findings_print(GPtrArray *findings, TextStyle style, GString *out);
