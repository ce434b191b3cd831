#include "bench/lab/analyze/gate.h"

#include <math.h>

#include "bench/core/base/format.h"
#include "bench/lab/analyze/speedup.h"

typedef struct {
    const CaseResult *case_result;
    const char *where; /* the workload, timer and phase */
    double percent;
    guint *comparisons; /* counts those that were made, in all cases */
} Gate;

/* One contestant, and the rival that it may not be slower than. */
typedef struct {
    const ContestantResult *judged, *rival;
    const char *rival_name; /* as it reads after "longer than" */
    const Speedup *speedup;
} GateComparison;

ExitStatus gate_worse(ExitStatus one, ExitStatus other) {
    static const ExitStatus worst_first[] = {EXIT_WRONG, EXIT_SLOWER, EXIT_UNJUDGED};
    for (size_t i = 0; i < G_N_ELEMENTS(worst_first); i++) {
        if (one == worst_first[i] || other == worst_first[i]) {
            return worst_first[i];
        }
    }
    return EXIT_OK;
}

double gate_timeout_ratio(const ContestantResult *contestant, const ContestantResult *rival) {
    return contestant->budget_seconds * 1e9 / rival->highest.figures[FIGURE_WALL_NS];
}

G_GNUC_PRINTF(3, 4)
static ExitStatus cannot_judge(Gate gate, const ContestantResult *judged, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    say("--fail-if-slower cannot judge %s on %s: %s", judged->name, gate.where, cause);
    return EXIT_UNJUDGED;
}

static ExitStatus judge_timeout(Gate gate, GateComparison comparison) {
    const ContestantResult *rival = comparison.rival;
    if (gate_timeout_ratio(comparison.judged, rival) <= 1 + gate.percent / 100) {
        return cannot_judge(gate, comparison.judged,
                            "it ran out of time, but %s came near that too; raise --budget",
                            rival->name);
    }
    say("%s has the status timeout on %s, where %s takes %s", comparison.judged->name, gate.where,
        rival->name, format_time(rival->time.middle).text);
    return EXIT_SLOWER;
}

/* A suite gains and loses benchmarks, and some never run on this machine. A change cannot have made
 * any of those slower. One that only the change has begun to skip is not excused, and nor is a new
 * one that runs out of time. */
static bool is_excused(GateComparison comparison) {
    const Status of_rival = comparison.rival->status;
    return comparison.judged->role == ROLE_BENCHMARK &&
           comparison.judged->status != STATUS_TIMEOUT &&
           (contestant_is_absent(comparison.judged) || of_rival == STATUS_DECLINED ||
            of_rival == STATUS_CRASH);
}

static ExitStatus judge_comparison(Gate gate, GateComparison comparison) {
    const ContestantResult *judged = comparison.judged;
    const ContestantResult *rival = comparison.rival;
    const Speedup *speedup = comparison.speedup;
    if (is_excused(comparison)) {
        return EXIT_OK;
    }
    ++*gate.comparisons;
    if (judged->status == STATUS_TIMEOUT && rival->timed) {
        return judge_timeout(gate, comparison);
    }
    if (judged->status != STATUS_OK || rival->status != STATUS_OK) {
        const ContestantResult *failed =
            rival->status != STATUS_OK && judged->status != STATUS_TIMEOUT ? rival : judged;
        return cannot_judge(gate, judged, "%s has the status %s%s", failed->name,
                            status_names[failed->status],
                            failed->status == STATUS_TIMEOUT ? "; raise --budget" : "");
    }
    if (!speedup_has_interval(speedup)) {
        return cannot_judge(gate, judged,
                            judged->timed_apart ? "its runs were not paired" : "too few rounds");
    }
    if (speedup_slower_by(speedup, gate.percent)) {
        say("%s takes at least %s%% longer than %s on %s", judged->name,
            format_number(100 / speedup->ratio.high - 100).text, comparison.rival_name, gate.where);
        return EXIT_SLOWER;
    }
    if (!speedup_within(speedup, gate.percent)) {
        return cannot_judge(gate, judged,
                            "it may take up to %s%% longer than %s, so the interval includes the "
                            "limit; more rounds may tell",
                            format_number(100 / speedup->ratio.low - 100).text,
                            comparison.rival_name);
    }
    return EXIT_OK;
}

static bool is_twin(const ContestantResult *one) {
    return one->role == ROLE_AGAINST && one->original != NULL;
}

static bool run_has_twins(const CaseResult *case_result, const RunInfo *run) {
    for (guint i = 0; i < case_result->contestants->len; i++) {
        const ContestantResult *one = case_contestant(case_result, i);
        if (one->run == run && is_twin(one)) {
            return true;
        }
    }
    return false;
}

static ExitStatus judge_against_twins(Gate gate, const ContestantResult *one) {
    ExitStatus worst = EXIT_OK;
    bool has_twin = false;
    for (guint i = 0; i < gate.case_result->contestants->len; i++) {
        const ContestantResult *twin = case_contestant(gate.case_result, i);
        if (is_twin(twin) && twin->original == one) {
            const GateComparison comparison = {one, twin, "in the other build", &twin->change};
            worst = gate_worse(worst, judge_comparison(gate, comparison));
            has_twin = true;
        }
    }
    /* A peer is another library's code, and not a part of either build, so it needs no twin. */
    if (!has_twin && one->role != ROLE_PEER) {
        return cannot_judge(gate, one, "the other build lacks it");
    }
    return worst;
}

/* The baseline that was wanted, even if it has no time. A table then uses another in its place, but
 * a gate must notice the failure. NULL if the run has no baseline at all. */
static const ContestantResult *baseline_for(const CaseResult *case_result,
                                            const ContestantResult *one) {
    for (guint i = 0; i < case_result->contestants->len; i++) {
        const ContestantResult *other = case_contestant(case_result, i);
        if (other->run == one->run && g_strcmp0(other->name, case_result->wanted_baseline) == 0) {
            return other;
        }
    }
    return one->baseline;
}

bool gate_blames(const CaseResult *case_result, const ContestantResult *one) {
    const ContestantResult *baseline = baseline_for(case_result, one);
    const bool failed_before =
        one->role == ROLE_BENCHMARK && baseline != NULL && baseline->status == STATUS_CRASH;
    return status_is_faulty(one->status) && !failed_before;
}

static bool has_another_run(const CaseResult *case_result, const RunInfo *run) {
    for (guint i = 0; i < case_result->contestants->len; i++) {
        if (case_contestant(case_result, i)->run != run) {
            return true;
        }
    }
    return false;
}

/* A run's baseline has nothing to be held against within that run. Where the workload was also
 * timed in another run, the user means to compare the two, and no round pairs them. */
static ExitStatus judge_baseline(Gate gate, const ContestantResult *baseline) {
    if (!baseline->timed && baseline->role != ROLE_BENCHMARK) {
        return cannot_judge(gate, baseline, "it has no time");
    }
    if (has_another_run(gate.case_result, baseline->run)) {
        return cannot_judge(gate, baseline,
                            "the rows of run %u are unpaired with those of another run. Time both "
                            "sides in the same rounds, with 'gridlab diff OLD NEW --fail-if-slower "
                            "%g' or 'gridlab bench --against OLD_BUILD'",
                            baseline->run->number, gate.percent);
    }
    return EXIT_OK;
}

static ExitStatus judge_against_baseline(Gate gate, const ContestantResult *one) {
    const ContestantResult *baseline = baseline_for(gate.case_result, one);
    if (baseline == NULL) {
        return cannot_judge(gate, one, "its run has no time for the baseline");
    }
    if (one == baseline) {
        return judge_baseline(gate, baseline);
    }
    return judge_comparison(gate,
                            (GateComparison){one, baseline, baseline->name, &one->own_speedup});
}

/* A benchmark that the base lacks is held to the first commit that has it, so that many small steps
 * cannot add up unseen. */
static ExitStatus judge_against_first(Gate gate, const ContestantResult *one) {
    const ContestantResult *first = one->before;
    for (guint i = 0; i < gate.case_result->contestants->len && first->before != NULL; i++) {
        first = first->before;
    }
    if (first == one->before || first == baseline_for(gate.case_result, one)) {
        return EXIT_OK;
    }
    const Speedup speedup = speedup_over(one, first);
    return judge_comparison(gate, (GateComparison){one, first, first->name, &speedup});
}

static ExitStatus judge_contestant(Gate gate, GateKind kind, const ContestantResult *one) {
    if (gate_blames(gate.case_result, one)) {
        say("%s fails on %s: %s", one->name, gate.where, contestant_status_name(one));
        return EXIT_WRONG;
    }
    if (contestant_is_yardstick(one)) {
        return EXIT_OK;
    }
    if (kind == GATE_USUAL && run_has_twins(gate.case_result, one->run)) {
        return judge_against_twins(gate, one);
    }
    const ExitStatus status = judge_against_baseline(gate, one);
    if (kind != GATE_LADDER || one->before == NULL ||
        one->before == baseline_for(gate.case_result, one)) {
        return status;
    }
    const GateComparison step = {one, one->before, one->before->name, &one->step};
    return gate_worse(gate_worse(status, judge_comparison(gate, step)),
                      judge_against_first(gate, one));
}

static ExitStatus judge_case(Gate gate, GateKind kind, const CaseResult *case_result) {
    g_autofree char *timing = case_describe_timing(case_result);
    g_autofree char *where = g_strjoin(", ", case_result->workload, timing, NULL);
    gate.case_result = case_result;
    gate.where = where;
    ExitStatus worst = EXIT_OK;
    for (guint i = 0; i < case_result->contestants->len; i++) {
        worst = gate_worse(worst, judge_contestant(gate, kind, case_contestant(case_result, i)));
    }
    return worst;
}

static bool baseline_raced(const CaseResult *case_result) {
    for (guint i = 0; i < case_result->contestants->len; i++) {
        if (g_strcmp0(case_contestant(case_result, i)->name, case_result->wanted_baseline) == 0) {
            return true;
        }
    }
    return false;
}

ExitStatus gate_judge(const Results *results, GateKind kind, double percent) {
    guint comparisons = 0;
    const Gate gate = {.percent = percent, .comparisons = &comparisons};
    ExitStatus worst = EXIT_OK;
    for (guint c = 0; c < results->cases->len; c++) {
        worst = gate_worse(worst, judge_case(gate, kind, results_case(results, c)));
    }
    /* --baseline leaves out the workloads in which that contestant has no time. Those in which it
     * raced and failed must still be judged. */
    for (guint c = 0; c < results->left_out->len; c++) {
        const CaseResult *case_result = g_ptr_array_index(results->left_out, c);
        if (baseline_raced(case_result)) {
            worst = gate_worse(worst, judge_case(gate, kind, case_result));
        }
    }
    if (worst == EXIT_OK && comparisons == 0) {
        say("--fail-if-slower has nothing to judge: no two variants were timed in the same rounds");
        return EXIT_UNJUDGED;
    }
    return worst;
}
