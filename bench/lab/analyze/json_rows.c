#include "bench/lab/analyze/json_rows.h"

#include <math.h>

#include "bench/core/base/format.h"
#include "bench/core/base/pattern.h"
#include "bench/lab/analyze/benchmark_name.h"
#include "bench/lab/analyze/benchmark_report.h"
#include "bench/lab/analyze/hyperfine_rows.h"

bool json_rows_recognize(const char *start) {
    return pattern_found("^\\s*(\\{\\s*(\"|\\}|$)|\\[\\s*[{\\]])", start);
}

static void read_caches(json_t *list, Caches *caches) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *cache = json_array_get(list, i);
        const double level = json_number_value(json_object_get(cache, "level"));
        const double bytes = json_number_value(json_object_get(cache, "size"));
        if (level >= 1 && level <= (double)CACHE_LEVELS && bytes >= 1 && bytes < 1e15 &&
            strcmp(json_text_or(cache, "type", ""), "Instruction") != 0) {
            caches->bytes[(size_t)level - 1] = floor(bytes);
        }
    }
}

/* The report names no processor, and its clock rate differs from run to run. So a machine is known
 * by its name and its number of CPUs. */
static char *describe_machine(json_t *facts) {
    const double cpus = json_number_value(json_object_get(facts, "num_cpus"));
    const char *host = json_text_or(facts, "host_name", "");
    return cpus >= 1 ? g_strdup_printf("%s%s%.0f CPUs", host, *host != '\0' ? ", " : "", cpus)
                     : g_strdup(host);
}

/* `rounds` counts the rows so far, by workload and variant. */
static void take_run(Row row, const BenchmarkRun *run, GHashTable *rounds, TakeRow *take,
                     void *context) {
    g_autofree char *shown = format_name(run->name);
    g_auto(BenchmarkName) name = benchmark_name_split(shown);
    char *key = g_strjoin("\n", name.workload, name.variant, NULL);
    const gsize round = GPOINTER_TO_SIZE(g_hash_table_lookup(rounds, key)) + 1;
    g_hash_table_insert(rounds, key, GSIZE_TO_POINTER(round));
    row.round = (double)round;
    row.workload = name.workload;
    row.variant = name.variant;
    row.baseline = name.variant; /* a case takes its baseline from its first row */
    row.size = name.size;
    row.settings = name.settings;
    row.status = status_names[run->status];
    row.note = run->message;
    row.iterations = run->iterations;
    row.sample = run->sample;
    take(context, &row);
}

static bool read_benchmarks(json_t *report, Row row, TakeRow *take, void *context, GError **error) {
    g_autoptr(GArray) runs = benchmark_report_runs(report, row.run, error);
    if (runs == NULL) {
        return false;
    }
    json_t *facts = json_object_get(report, "context");
    g_autofree char *machine = describe_machine(facts);
    g_autofree char *program = format_for_shell(json_text_or(facts, "executable", "PROGRAM"));
    g_autofree char *command = g_strdup_printf("gridlab bench %s --gbench", program);
    read_caches(json_object_get(facts, "caches"), &row.caches);
    row.cpu = json_text_or(facts, "cpu", machine);
    row.date = json_text_or(facts, "date", "");
    row.commit = json_text_or(facts, "commit", "");
    row.command = command;
    row.problem = row.series = BENCHMARKS_NAME;
    row.timer = timer_names[TIMER_KERNEL];
    row.role = role_names[ROLE_BENCHMARK];
    g_autoptr(GHashTable) rounds = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < runs->len; i++) {
        take_run(row, &g_array_index(runs, BenchmarkRun, i), rounds, take, context);
    }
    return true;
}

bool json_rows_read(const GString *text, const char *name, TakeRow *take, void *context,
                    GError **error) {
    g_autoptr(json_t) root = benchmark_report_parse(text, name, error);
    if (root == NULL) {
        return false;
    }
    Row row = row_empty();
    row.format = RESULTS_FORMAT;
    row.run = name;
    row.phase = phase_names[PHASE_TOTAL];
    row.stopping = STOPPING_UNPAIRED;
    row.input_bytes = 0;
    if (json_object_get(root, "benchmarks") != NULL) {
        return read_benchmarks(root, row, take, context, error);
    }
    if (json_object_get(root, "results") != NULL) {
        return hyperfine_rows_read(json_object_get(root, "results"), row, take, context, error);
    }
    return failure(error, EXIT_USAGE,
                   "%s is JSON, but has neither Google Benchmark's list 'benchmarks' nor "
                   "hyperfine's list 'results'",
                   name);
}
