/* The meter for a user's Google Benchmark program, which is run as it is.
 *
 * A slice is one process. A filter lets it run one benchmark, for about a millisecond and after
 * a warm-up, and the time comes from the JSON report that it writes. A round is one turn, so two
 * contestants are never more than a few milliseconds apart. */
#include <math.h>

#include "bench/core/base/decoder.h"
#include "bench/core/base/files.h"
#include "bench/core/base/scratch.h"
#include "bench/core/base/words.h"
#include "bench/lab/analyze/benchmark_name.h"
#include "bench/lab/analyze/benchmark_report.h"
#include "bench/lab/analyze/row.h"
#include "bench/lab/measure/round.h"
#include "bench/lab/plan/benchmarks.h"

/* These are variables and not flags, so that a flag in the user's command wins over them, and so
 * that a version that lacks one ignores it. Version 1.7 takes no unit after a time, and later ones
 * only complain of its lack, which --v=-1 silences. The warm-up ends after its first iteration. */
#define USUAL_SETTINGS                                                                             \
    "BENCHMARK_MIN_TIME=0.001", "BENCHMARK_MIN_WARMUP_TIME=0.000000001",                           \
        "BENCHMARK_REPETITIONS=1", "BENCHMARK_DRY_RUN=false"

enum { PAGE_BYTES = 4096 };

/* Returns the flag for a filter that matches only this name. The filter is an extended regular
 * expression, in which a closing bracket or brace must not be escaped. */
static char *filter_flag(const char *benchmark) {
    GString *flag = g_string_new("--benchmark_filter=^");
    for (; *benchmark != '\0'; benchmark++) {
        if (strchr(".[\\()*+?{|^$", *benchmark) != NULL) {
            g_string_append_c(flag, '\\');
        }
        g_string_append_c(flag, *benchmark);
    }
    return g_string_free(g_string_append_c(flag, '$'), FALSE);
}

/* A later contestant may take twice as long as the first, so that it is never called slower just
 * because both came near the budget. */
static double seconds_allowed(const CaseState *state) {
    return fmax(state->budget_seconds, 2 * state->contestants[0].cost_ns / 1e9);
}

/* Where the stack lies within a page can move a time by some percent. It depends on the length of
 * the program's name, and since version 1.9.3 a benchmark turns off the randomizing of addresses.
 * So a variable of `padding` bytes moves the stack. */
static bool run_program(const CaseState *state, const Contestant *contestant, size_t padding,
                        const char *folder, const char *report, Runner *runner, GError **error) {
    g_autofree char *filter = filter_flag(contestant->benchmark);
    g_autofree char *out = g_strconcat("--benchmark_out=", report, NULL);
    g_autofree char *pad = g_strdup_printf("GRIDLAB_PADDING=%*s", (int)padding, "");
    const RunnerSpec spec = {
        .subject = contestant->subject,
        .limits = subject_limits_by_wall(contestant->subject, seconds_allowed(state)),
        .arguments = WORDS(filter, out, "--benchmark_out_format=json", "--benchmark_format=json",
                           "--benchmark_list_tests=false", "--v=-1"),
        .environment = WORDS(USUAL_SETTINGS, pad),
        .writable_folder = folder,
        .discards_output = true};
    return runner_run(runner, spec, NULL, error);
}

/* The real time that a benchmark reports includes its waits for a CPU, and its CPU time leaves out
 * its sleep. The guard knows how long the whole process slept, so no more than that is added to the
 * CPU time. That cannot be done where other threads did some of the work, or where the benchmark
 * keeps its own clock. */
static double time_of(const BenchmarkRun *run, const GuardReport *report) {
    const double *figures = run->sample.figures;
    if (!report->alone || benchmark_name_has(run->name, "manual_time")) {
        return figures[FIGURE_WALL_NS];
    }
    const double slept_ns = fmax((double)report->work_ns - (double)report->cpu_ns, 0);
    return fmin(figures[FIGURE_WALL_NS], figures[FIGURE_CPU_NS] + slept_ns / run->iterations);
}

/* A benchmark may ask for repetitions, or two may have one name. The slice is then their mean. */
static Outcome summarize(const GArray *runs, const GuardReport *report, Sample *slice) {
    double wall_ns = 0;
    double cpu_ns = 0;
    for (guint i = 0; i < runs->len; i++) {
        const BenchmarkRun *run = &g_array_index(runs, BenchmarkRun, i);
        if (run->status != STATUS_OK) {
            return outcome_new(run->status == STATUS_CRASH ? OUTCOME_CRASH : OUTCOME_DECLINED, "%s",
                               run->message);
        }
        wall_ns += time_of(run, report) / runs->len;
        cpu_ns += run->sample.figures[FIGURE_CPU_NS] / runs->len;
    }
    *slice = g_array_index(runs, BenchmarkRun, 0).sample;
    slice->figures[FIGURE_WALL_NS] = wall_ns;
    slice->figures[FIGURE_CPU_NS] = cpu_ns;
    return (Outcome){OUTCOME_OK, ""};
}

/* A report that is missing or broken is the program's fault, unless the disk is full. */
static bool read_report(const char *path, const GuardReport *report, Outcome *outcome,
                        Sample *slice, GError **error) {
    g_autoptr(GString) bytes = NULL;
    if (!file_read_left(path, LARGEST_JSON, &bytes, error)) {
        return false;
    }
    if (bytes == NULL || bytes->len == 0) {
        *outcome = outcome_new(OUTCOME_CRASH, "wrote no report for --benchmark_out");
        return scratch_check_space(NULL, error);
    }
    g_autoptr(GError) cause = NULL;
    g_autoptr(GString) text = decoder_read_all(bytes, &(const char *){NULL}, &cause);
    g_autoptr(json_t) root =
        text != NULL ? benchmark_report_parse(text, "its report", &cause) : NULL;
    g_autoptr(GArray) runs =
        root != NULL ? benchmark_report_runs(root, "its report", &cause) : NULL;
    *outcome = runs != NULL ? summarize(runs, report, slice)
                            : outcome_new(OUTCOME_CRASH, "%s", cause->message);
    return runs != NULL || scratch_check_space(NULL, error);
}

/* Runs the contestant once, and fills in the slice unless it fails. */
static bool run_slice(const CaseState *state, ContestantState *contestant, size_t padding,
                      Sample *slice, Runner *runner, GError **error) {
    g_autofree char *folder = scratch_new_folder(error);
    if (folder == NULL) {
        return false;
    }
    g_autofree char *report = g_build_filename(folder, "report.json", NULL);
    bool going = run_program(state, contestant->contestant, padding, folder, report, runner, error);
    Outcome outcome = runner->outcome;
    if (going && benchmarks_none_matched(runner)) {
        outcome = outcome_new(OUTCOME_DECLINED, NOTE_NO_SUCH_BENCHMARK);
    } else if (going && outcome_ok(&outcome)) {
        going = read_report(report, &runner->child->report, &outcome, slice, error);
    }
    file_remove_tree(folder);
    meter_take_outcome(state, contestant, &outcome);
    return going;
}

/* There is no answer to check. This run shows whether the benchmark exists and has threads, and
 * what it processes. Its cost is that of the whole process. */
static bool verify(const CaseState *state, Inputs *inputs G_GNUC_UNUSED,
                   ContestantState *contestant, GError **error) {
    g_auto(Runner) runner = {0};
    if (!run_slice(state, contestant, 0, &contestant->verified, &runner, error)) {
        return false;
    }
    if (contestant_ok(contestant)) {
        contestant->cost_ns = runner.cost_ns;
        contestant->has_threads = !runner.child->report.alone;
    }
    return true;
}

static bool pace(CaseState *state, GError **error G_GNUC_UNUSED) {
    meter_set_turns(state, 1);
    for (guint i = 0; i < state->count; i++) {
        state->contestants[i].pace = (Pace){.solves = 1};
    }
    return true;
}

static bool sample(Round *round, GError **error) {
    g_autofree uint32_t *order = g_new(uint32_t, round->count);
    bool going = true;
    round_order(round, 0, order);
    for (guint i = 0; going && i < round->count; i++) {
        g_auto(Runner) runner = {0};
        ContestantState *member = round->members[order[i]];
        going = !contestant_ok(member) ||
                run_slice(round->state, member, round_addresses(round) % PAGE_BYTES,
                          round_slice(round, 0, order[i]), &runner, error);
    }
    // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): it does not see automatic cleanup
    return going;
}

const Meter benchmark_meter = {NULL, verify, pace, sample};
