/* What `gridlab run` does with a contest package before it races the accepted submissions. */
#pragma once

#include "bench/core/task/task.h"
#include "bench/report/charts/bar_chart.h"

/* Start from `PackageFindings findings = {0}`. */
typedef struct {
    BarChart *chart; /* of the time limits */
    GString *picture, *verdicts;
} PackageFindings;

/* Judges the submissions and prints their table. */
bool run_package(const Task *task, PackageFindings *findings, ExitStatus *status, GError **error);

/* Writes the verdicts, and the picture into the folder of charts. It replaces only files that an
 * earlier run wrote. */
bool package_findings_save(const PackageFindings *findings, const char *verdicts,
                           const char *charts, GError **error);

void package_findings_clear(PackageFindings *findings);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PackageFindings, package_findings_clear)
