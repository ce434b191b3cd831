#include "bench/lab/analyze/benchmark_report.h"

#include <math.h>

#include "bench/core/base/format.h"
#include "bench/core/base/pattern.h"
#include "bench/core/base/words.h"
#include "bench/lab/analyze/benchmark_name.h"

/* A loop that the compiler has removed takes no time, and a ratio needs one above 0. */
static const double SHORTEST_NS = 0.01;
static const double LARGEST_NUMBER = 1e17; /* that a results file can hold */

/* The first branch passes over a string, so that only words outside of strings are found. */
#define NOT_FINITE "\"(?:[^\"\\\\]++|\\\\.)*+\"?(*SKIP)(*FAIL)|(?i)-?(?:nan|inf(?:inity)?)"

json_t *benchmark_report_parse(const GString *text, const char *name, GError **error) {
    if (text->len > LARGEST_JSON) {
        failure(error, EXIT_USAGE, "%s is over %s, the most JSON that gridlab reads", name,
                format_bytes(LARGEST_JSON).text);
        return NULL;
    }
    g_autofree char *strict =
        g_regex_replace_literal(pattern_compiled(NOT_FINITE), text->str, -1, 0, "null", 0, NULL);
    json_error_t cause;
    json_t *root = json_loads(strict != NULL ? strict : text->str, JSON_DECODE_INT_AS_REAL, &cause);
    if (root == NULL && json_error_code(&cause) == json_error_premature_end_of_input) {
        failure(error, EXIT_USAGE, "%s is cut short: its JSON ends in line %d", name, cause.line);
    } else if (root == NULL) {
        failure(error, EXIT_USAGE, "%s, line %d: this is not valid JSON: %s", name, cause.line,
                cause.text);
    }
    return root;
}

const char *json_text_or(json_t *object, const char *key, const char *otherwise) {
    const char *text = json_string_value(json_object_get(object, key));
    return text != NULL ? text : otherwise;
}

/* NAN unless the key has a number that a results file can hold. */
static double number_at(json_t *entry, const char *key, double factor) {
    json_t *value = json_object_get(entry, key);
    const double number = json_is_number(value) ? json_number_value(value) * factor : NAN;
    return number >= 0 && number < LARGEST_NUMBER ? number : NAN;
}

static const char *name_of(json_t *entry) {
    const char *run_name = json_text_or(entry, "run_name", "");
    return *run_name != '\0' ? run_name : json_text_or(entry, "name", "");
}

/* Before version 1.5 only the ending of its name marks an aggregate. */
static bool is_aggregate(json_t *entry) {
    const char *type = json_text_or(entry, "run_type", "");
    const char *ending = strrchr(json_text_or(entry, "name", ""), '_');
    if (*type == '\0' && ending != NULL) {
        return g_strv_contains(WORDS("_mean", "_median", "_stddev", "_BigO", "_RMS"), ending);
    }
    return strcmp(type, "aggregate") == 0;
}

/* A rate is by the CPU time, unless the benchmark has asked for real or manual time. */
static bool read_figures(json_t *entry, BenchmarkRun *run) {
    const int32_t unit =
        term_find(WORDS("ns", "us", "ms", "s"), json_text_or(entry, "time_unit", ""));
    const double unit_ns = unit >= 0 ? pow(1000, unit) : NAN;
    const double real_ns = number_at(entry, "real_time", unit_ns);
    const double cpu_ns = number_at(entry, "cpu_time", unit_ns);
    const bool is_by_real_time =
        benchmark_name_has(run->name, "real_time") || benchmark_name_has(run->name, "manual_time");
    const double seconds = (is_by_real_time ? real_ns : cpu_ns) / 1e9;
    double *figures = run->sample.figures;
    figures[FIGURE_WALL_NS] = fmax(real_ns, SHORTEST_NS);
    figures[FIGURE_CPU_NS] = cpu_ns;
    figures[FIGURE_PROCESSED_BYTES] = number_at(entry, "bytes_per_second", seconds);
    figures[FIGURE_PROCESSED_ITEMS] = number_at(entry, "items_per_second", seconds);
    run->iterations = floor(number_at(entry, "iterations", 1));
    return !isnan(real_ns);
}

static bool read_run(json_t *entry, BenchmarkRun *run) {
    *run = (BenchmarkRun){
        .name = name_of(entry), .message = "", .iterations = NAN, .sample = sample_empty()};
    if (json_is_true(json_object_get(entry, "error_occurred"))) {
        run->status = STATUS_CRASH;
        run->message = json_text_or(entry, "error_message", "");
    } else if (json_is_true(json_object_get(entry, "skipped"))) {
        run->status = STATUS_DECLINED;
        run->message = json_text_or(entry, "skip_message", "");
    }
    return *run->name != '\0' && (run->status != STATUS_OK || read_figures(entry, run));
}

GArray *benchmark_report_runs(json_t *report, const char *name, GError **error) {
    json_t *entries = json_object_get(report, "benchmarks");
    g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(BenchmarkRun));
    /* A benchmark's aggregates come after its repetitions. */
    g_autoptr(GHashTable) repeated = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < json_array_size(entries); i++) {
        json_t *entry = json_array_get(entries, i);
        if (!is_aggregate(entry)) {
            g_hash_table_add(repeated, (gpointer)name_of(entry));
        } else if (strcmp(json_text_or(entry, "aggregate_name", ""), "median") != 0 ||
                   g_hash_table_contains(repeated, name_of(entry))) {
            continue;
        }
        BenchmarkRun run;
        if (!read_run(entry, &run)) {
            failure(error, EXIT_USAGE,
                    "%s: entry %zu of 'benchmarks' needs a 'name', a 'real_time' of 0 or more, and "
                    "a 'time_unit' of ns, us, ms or s",
                    name, i + 1);
            return NULL;
        }
        g_array_append_val(runs, run);
    }
    if (runs->len == 0) {
        failure(error, EXIT_USAGE, "%s has no times in a list 'benchmarks'", name);
        return NULL;
    }
    return g_steal_pointer(&runs);
}
