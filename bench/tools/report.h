/* `gridlab report`: results files as one page, which offers their rows as a download. */
#pragma once

#include "bench/report/pages/report.h"

/* Start from `ReportData data = {0}`. */
typedef struct {
    Results *results; /* compared */
    char *download;   /* their rows, packed for the page */
} ReportData;

/* Reads each file once, since it may be a pipe. */
bool report_data_read(ReportData *data, char *const *paths, GError **error);

void report_data_clear(ReportData *data);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ReportData, report_data_clear)

/* `opening` is a chart that comes before all else, or NULL. NULL after a failure. */
GString *report_page(const ReportData *data, const BarChart *opening, GError **error);
