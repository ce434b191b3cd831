/* What compared results show, in sentences computed from them. Each function returns an array of
 * strings; the part of one before a tab is its heading. */
#pragma once

#include "bench/analyze/results.h"
#include "bench/present/text_table.h"

/* About one screen: failures, changes against another build, the answers to the questions, and the
 * fastest variant of each problem. */
GPtrArray *findings_main(const Results *results);

/* The winner of each workload that asks no question. */
GPtrArray *findings_by_workload(const Results *results);

/* How far the figures can be trusted: the controls' noise, the load, and unpaired runs. */
GPtrArray *findings_caveats(const Results *results);

/* Takes the array. */
void findings_print(GPtrArray *findings, TextStyle style, GString *out);
