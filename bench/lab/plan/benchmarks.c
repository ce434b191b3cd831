#include "bench/lab/plan/benchmarks.h"

#include <math.h>

#include "bench/core/base/format.h"
#include "bench/core/base/words.h"
#include "bench/lab/analyze/benchmark_name.h"

enum { MOST_BENCHMARKS = 10000 };

/* One run may take this long. It includes the program's start, and all that a benchmark does to set
 * itself up. */
static const double USUAL_BUDGET_SECONDS = 30;

/* The mean time for each benchmark of each program. */
static const double SECONDS_FOR_EACH = 0.5;

/* Every slice is a new process, and in so little time their noise rarely lets an interval come
 * within 1%. */
static const double USUAL_MARGIN_PERCENT = 3;

bool benchmarks_none_matched(const Runner *runner) {
    const GString *messages = runner->child->last_messages;
    return messages != NULL && strstr(messages->str, "Failed to match any benchmarks") != NULL;
}

/* Without a `filter`, any that the user has typed into the command stays in force. A report
 * that they have named there, or in a variable, would be emptied even by a listing. */
static bool run_listing(const Subject *program, const char *filter, double seconds, Runner *runner,
                        GError **error) {
    g_autofree char *flag =
        filter != NULL ? g_strconcat("--benchmark_filter=", filter, NULL) : NULL;
    const RunnerSpec spec = {.subject = program,
                             .limits = subject_limits_by_wall(program, seconds),
                             .arguments =
                                 WORDS("--benchmark_list_tests=true", "--benchmark_format=console",
                                       "--benchmark_out=/dev/null", flag),
                             .needs_lines = true};
    return runner_run(runner, spec, NULL, error);
}

static bool refuse_program(const Runner *runner, GError **error) {
    const Subject *program = runner->spec.subject;
    if (outcome_ok(&runner->outcome)) {
        return failure(
            error, EXIT_USAGE,
            "%s is not a Google Benchmark program: it ignores --benchmark_list_tests and "
            "--benchmark_filter. To time it as a whole, leave out --gbench",
            program->name);
    }
    const Child *child = runner->child;
    g_autofree char *ending = child->messages != NULL ? ending_describe(&child->report)
                                                      : g_strdup(runner->outcome.detail);
    g_autofree char *said = format_shortened(child->messages != NULL ? child->messages : "", 400);
    return failure(error, EXIT_USAGE,
                   "%s does not list its benchmarks as a Google Benchmark program does: %s%s%s",
                   program->name, ending, *said != '\0' ? ". It said:\n" : "", said);
}

/* Names in the order in which they were first met. */
typedef struct {
    GPtrArray *list;
    GHashTable *set;
} Names;

/* `unasked` is what the program prints besides the names, such as a banner. */
static void add_lines(Names names, const char *output, const char *unasked) {
    g_auto(GStrv) other_lines = g_strsplit(unasked, "\n", MOST_BENCHMARKS);
    g_autoptr(GHashTable) others = g_hash_table_new(g_str_hash, g_str_equal);
    for (char **line = other_lines; *line != NULL; line++) {
        g_hash_table_add(others, *line);
    }
    output += g_str_has_prefix(output, unasked) ? strlen(unasked) : 0;
    g_auto(GStrv) lines = g_strsplit(output, "\n", 2 * MOST_BENCHMARKS);
    for (char **line = lines; *line != NULL; line++) {
        if (**line != '\0' && !g_hash_table_contains(others, *line) &&
            !g_hash_table_contains(names.set, *line)) {
            char *name = g_strdup(*line);
            g_ptr_array_add(names.list, name);
            g_hash_table_add(names.set, name);
        }
    }
}

/* The program is first asked with a filter that no name matches. Google Benchmark's complaint then
 * shows that it is the right kind of program, and whatever it prints is known to be no name. */
static bool list_program(const Subject *program, const char *filter, double seconds, bool may_fail,
                         Names names, GError **error) {
    g_auto(Runner) empty = {0};
    g_auto(Runner) listing = {0};
    if (!run_listing(program, "^$", seconds, &empty, error)) {
        return false;
    }
    if (!benchmarks_none_matched(&empty)) {
        return may_fail || refuse_program(&empty, error);
    }
    if (!run_listing(program, filter, seconds, &listing, error)) {
        return false;
    }
    if (strstr(listing.child->last_messages->str, "Could not compile benchmark re") != NULL) {
        return failure(error, EXIT_USAGE, "%s says that the filter is no regular expression:\n%s",
                       program->name, listing.child->messages);
    }
    if (!outcome_ok(&listing.outcome) && !benchmarks_none_matched(&listing)) {
        return may_fail || refuse_program(&listing, error);
    }
    add_lines(names, runner_output(&listing, 0)->str, runner_output(&empty, 0)->str);
    return names.list->len <= MOST_BENCHMARKS ||
           failure(error, EXIT_USAGE, "%s has over %d benchmarks; choose some with --filter",
                   program->name, MOST_BENCHMARKS);
}

static Workload *add_workload(Suite *suite, const char *name) {
    Workload *workload = suite_add(suite, name, task_of_benchmarks());
    workload->files = g_new0(char *, 1);
    workload->benchmarks = g_ptr_array_new_with_free_func(g_free);
    workload->budget_seconds = USUAL_BUDGET_SECONDS;
    workload->stopping = (Stopping){.decide = true, .margin = USUAL_MARGIN_PERCENT};
    return workload;
}

/* Returns the workload of the benchmarks that have this one's arguments. */
static Workload *workload_by_arguments(Suite *suite, const char *benchmark, GHashTable *by_name) {
    g_auto(BenchmarkName) split = benchmark_name_split(benchmark);
    Workload *workload = g_hash_table_lookup(by_name, split.workload);
    if (workload != NULL) {
        return workload;
    }
    workload = add_workload(suite, split.workload);
    workload->series = BENCHMARKS_NAME;
    if (!isnan(split.size)) {
        g_array_index(workload->sizes, int64_t, 0) = (int64_t)split.size;
    }
    for (guint i = 0; i < split.settings.count; i++) {
        const Setting setting = split.settings.items[i];
        workload_add_parameter(workload, setting.name,
                               g_strdupv((char *[]){(char *)setting.value, NULL}));
    }
    g_hash_table_insert(by_name, workload->name, workload);
    return workload;
}

static Suite *suite_of_names(const GPtrArray *names, const Choices *choices) {
    Suite *suite = suite_new();
    suite->is_joint = true;
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < names->len; i++) {
        const char *name = g_ptr_array_index(names, i);
        Workload *workload = choices->matching == MATCH_EACH_OTHER
                                 ? workload_by_arguments(suite, name, by_name)
                                 : add_workload(suite, name);
        g_ptr_array_add(workload->benchmarks, g_strdup(name));
        workload->stopping.max_seconds += SECONDS_FOR_EACH * choices->user_code->len;
    }
    return suite;
}

/* In a history, a commit that cannot list its benchmarks is only marked, when it fails to run them.
 * The last is held to it, so that a wrong program gets its message. */
Suite *suite_of_benchmarks(const Choices *choices, const char *filter, GError **error) {
    const GPtrArray *programs = choices->user_code;
    const double seconds =
        choices->budget_seconds > 0 ? choices->budget_seconds : USUAL_BUDGET_SECONDS;
    g_autoptr(GPtrArray) list = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) set = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < programs->len; i++) {
        const bool may_fail =
            choices->matching == MATCH_IN_SEQUENCE && (i + 1 < programs->len || list->len > 0);
        if (!list_program(g_ptr_array_index(programs, i), filter, seconds, may_fail,
                          (Names){list, set}, error)) {
            return NULL;
        }
    }
    if (list->len == 0) {
        failure(error, EXIT_USAGE, "no benchmark %s%s",
                filter != NULL ? "matches --filter " : "is listed", filter != NULL ? filter : "");
        return NULL;
    }
    return suite_of_names(list, choices);
}
