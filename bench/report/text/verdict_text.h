/* Where a verdict on speed is put into words. Tables, findings, charts and pages all take their
 * phrases from here. lab/analyze/speedup.c decides the verdict between two contestants, and
 * lab/analyze/lead.c decides who is ahead in a case.
 *
 * Longer texts are built from these phrases: series_text.h says who wins along a sweep,
 * consensus_text.h who wins under several builds, conclusion.h answers a suite's question, and
 * findings.h chooses what is worth saying. The verdict on whether an output is right is another
 * matter, and is worded in judge/check/judgement_text.h.
 *
 * Every `char *` that is returned is a new string. */
#pragma once

#include "bench/core/base/format.h"
#include "bench/lab/analyze/input_set.h"

/* One word, such as "faster" or "same". Scripts match these in CSV. It is empty for no verdict. */
const char *verdict_name(Verdict verdict);

/* For the column "verdict": the contestant's verdict against the baseline, or why it has none. */
const char *contestant_outcome(const ContestantResult *contestant);

/* The cells of a table: "2.00×" and "1.95 to 2.05". Both are empty if there is no speed-up. */
Formatted speedup_describe(const Speedup *speedup);
char *speedup_describe_interval(const Speedup *speedup);

/* "2.00×" if the speeds are shown to differ, and otherwise with `verdict`: "1.001× (same)". */
char *speedup_describe_with(const Speedup *speedup, const char *verdict);

/* What a rung of a ladder gains over the one before: "1.52×", "1.001× (same)" or "wrong". */
char *rung_describe(const ContestantResult *rung);

/* Appends "2.00× to 3.00×", or only "2.00×" if the two ends read the same. */
void append_range(Formatted least, Formatted most, const char *unit, GString *text);

/* Appends "is 2.00× to 3.00× as fast as grid". */
void append_as_fast(double least, double most, const char *rival, GString *text);

/* For a title: "plan is 2.00× as fast as grid". */
char *speedup_in_short(const char *name, const Speedup *speedup, const char *rival);

/* Appends "is 40× as fast as grid (95% interval 38 to 41)". */
void speedup_append(const Speedup *speedup, const char *rival, GString *text);

/* Appends " (95% interval 38 to 41)", or says there that the rounds are too few for one. */
void append_interval(const Speedup *speedup, GString *text);

/* Why a case has no winner, such as "tie" or "too few rounds". It is empty if there is one. */
const char *lead_describe(const Lead *lead);

/* Appends the labels of all who are ahead, as in "plan and simd". */
void lead_append_names(const Lead *lead, GString *text);

/* Appends the verdict on a whole case, as the end of a sentence: "plan wins: it takes 2 ms, and is
 * 40× as fast as grid (95% interval 38 to 41)." */
void lead_append(const CaseResult *case_result, GString *text);

/* The same verdict for a title: "plan is 40.0× as fast as grid". */
char *lead_in_short(const CaseResult *case_result);

/* "plan wins on all 3 inputs, and is 40.0× as fast as grid in the geometric mean" */
char *input_set_in_short(const InputSet *set);
