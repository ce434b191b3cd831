/* What holds under several builds or on several machines, in words (lab/analyze/consensus.h). Every
 * `char *` that is returned is a new string. */
#pragma once

#include "bench/lab/analyze/consensus.h"
#include "bench/report/text/text_table.h"

/* Such as " under every build" or " on every machine". It is empty for a lone setup. */
const char *consensus_everywhere(const Consensus *consensus);

/* What its winner depends on, or else what its setups differ in, such as "the build" or "the
 * machine". */
const char *consensus_factor(const Consensus *consensus);

/* Appends "2.00× to 3.00×", or "2.00×" if the two ends read the same. */
void span_append(Span span, GString *text);

/* For a case with several setups: appends the end of a sentence on who wins in which of them. */
void consensus_append(const Consensus *consensus, GString *text);

/* The same for a title. */
char *consensus_in_short(const Consensus *consensus);

/* The same for a cell of a table, without the winner's name: "1.70× to 2.40×" or "depends". */
char *consensus_describe_lead(const Consensus *consensus);

/* Appends a table of each contestant's speed-up over the baseline in each setup, and of the verdict
 * that they share. */
void consensus_append_table(const Consensus *consensus, TextStyle style, GString *out);

/* Appends sentences on how many paired verdicts are the same in every run, and on those that are
 * not. Returns the heading for them, or NULL if no case has setups in several runs. */
const char *consensus_append_runs(const Results *results, GString *text);
