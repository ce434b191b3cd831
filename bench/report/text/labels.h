/* What inputs and contestants are called in tables, findings and charts. Every `char *` that is
 * returned is a new string. */
#pragma once

#include "bench/core/base/format.h"
#include "bench/lab/analyze/series.h"

/* The input, in plain words if the suite gave any: "solid ice (4,096 cells)". A series names in
 * brackets only the values that all of its cases share. */
char *case_describe_input(const CaseResult *case_result);
char *series_describe_input(const Series *series);

/* The same with all that decides its times and counts: its steps, and its build. */
char *case_describe_input_in_full(const CaseResult *case_result);

/* How large the input is: "100 cells, density 2, 60 steps". */
char *case_describe_size(const CaseResult *case_result);

/* What is timed: "a whole solve" or "the steps alone". */
char *case_describe_work(const CaseResult *case_result);

/* For the subtitle of a chart of several inputs: "The times are for a whole solve, with gcc -O2."
 */
char *case_describe_times(const CaseResult *case_result);

/* For a subtitle: "The times are for a whole solve, on solid ice (4,096 cells)." */
char *case_describe_setting(const CaseResult *case_result);
char *series_describe_setting(const Series *series);

/* Its label. Brackets add that it fails on another workload, or which run it is from if that is not
 * the baseline's. */
char *contestant_label(const ContestantResult *contestant);

/* The same for a case's own table, with the name that commands take: "DFS (copy+dfs)". */
char *contestant_label_in_full(const ContestantResult *contestant);

/* Such as "2.10 GB/s, 525 M items/s". It has only the rates that are known, and may be empty. */
char *contestant_describe_throughput(const CaseResult *case_result,
                                     const ContestantResult *contestant);

/* Its peak memory, such as "12.1 KiB". It is empty if that was not measured. */
Formatted contestant_describe_memory(const ContestantResult *contestant);
