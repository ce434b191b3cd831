/* What compared results show, in sentences computed from them. */
#pragma once

#include "bench/lab/analyze/series.h"
#include "bench/report/text/text_table.h"

typedef struct {
    GString *heading; /* may be empty */
    GString *body;
} Finding;

/* A list of Finding, as the functions below return them. */
GPtrArray *findings_new(void);

/* Adds one with that heading, and returns its body for the caller to write. */
GString *findings_add(GPtrArray *list, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* About one screen: failures, changes against another build, the answers to the questions, where
 * the winner of a sweep changes, the fastest variant of each problem, and the other sweeps. */
GPtrArray *findings_main(const Results *results);

/* The start of that: failures, changes against another build, and the times of the user's code. */
GPtrArray *findings_of_contestants(const Results *results);

/* The winner of each workload that asks no question. */
GPtrArray *findings_by_workload(const Results *results);

/* How far the figures can be trusted: rare slow runs, the controls' noise, the load, and unpaired
 * runs. */
GPtrArray *findings_caveats(const Results *results);

/* Takes the array. */
void findings_print(GPtrArray *findings, TextStyle style, GString *out);
