/* The JSON report of a Google Benchmark program. The benchmark meter reads one after each run, and
 * json_rows.h makes results of one that a user has saved. */
#pragma once

#include <jansson.h>

#include "bench/core/base/failure.h"
#include "bench/core/base/terms.h"

/* No JSON is read beyond this size, which holds over 100,000 runs. */
enum { LARGEST_JSON = 64 << 20 };

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* Parses UTF-8 as JSON in which a number may also be NaN or Infinity, as Google Benchmark writes
 * them. Those become null. Messages call the text `name`. NULL after a failure. */
json_t *benchmark_report_parse(const GString *text, const char *name, GError **error);

/* The text at that key, or `otherwise` if there is none. */
const char *json_text_or(json_t *object, const char *key, const char *otherwise);

/* One repetition of one benchmark. Its texts belong to the JSON. */
typedef struct {
    const char *name;
    Status status;       /* a crash after SkipWithError, and declined after SkipWithMessage */
    const char *message; /* of either of those */
    double iterations;
    Sample sample; /* of one iteration: its real and CPU time, and what it processed */
} BenchmarkRun;

/* Returns an array of BenchmarkRun, or NULL if the report has another shape. Where a benchmark has
 * only its aggregates, their median stands for its repetitions. */
GArray *benchmark_report_runs(json_t *report, const char *name, GError **error);
