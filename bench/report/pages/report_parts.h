/* The parts of the report, each of which has a file. They append HTML. */
#pragma once

#include "bench/report/charts/charts.h"
#include "bench/report/pages/report.h"

/* Appends a card with a chart under its title. The chart's footnote stands between the two, or
 * `remark` if it has no footnote. */
void report_append_card(const BarChart *chart, const char *remark, GString *out);

/* The first screen: failures, each question's answer with its cause and figure, and the noise. */
void report_append_answers(const Results *results, const Gallery *gallery, GString *out);

/* The filters, and each workload's tables. */
void report_append_workloads(const Results *results, const Gallery *gallery, GString *out);

/* Each variant's idea and hottest lines. */
void report_append_variants(const Results *results, Palette *palette, VariantIdea *idea,
                            GString *out);
