#include <math.h>

#include "bench/analyze/compare.h"
#include "bench/cli/grade.h"
#include "bench/measure/scheduler.h"
#include "bench/support/format.h"

enum { MOST_ROUNDS = 40 };

/* The rounds take about this long, unless an interval needs more of them. */
static const double RANKING_SECONDS = 6;

/* Programs and solvers have different timers. Where there are both, the programs are ranked. */
static GPtrArray *choose_ranked(const GArray *entries) {
    GPtrArray *ranked = g_ptr_array_new();
    const SubjectKind kinds[] = {SUBJECT_PROGRAM, SUBJECT_SOLVER};
    for (size_t k = 0; k < COUNT_OF(kinds) && ranked->len == 0; k++) {
        for (guint i = 0; i < entries->len; i++) {
            Entry *entry = &g_array_index(entries, Entry, i);
            if (entry_passed(entry) && entry->subject->kind == kinds[k]) {
                g_ptr_array_add(ranked, entry);
            }
        }
    }
    return ranked;
}

/* In a round, programs of under a tenth of a second run several times each. */
static uint32_t choose_rounds(const GPtrArray *ranked) {
    double sum = 0;
    double slowest = 0;
    for (guint i = 0; i < ranked->len; i++) {
        const double seconds =
            (double)((Entry *)g_ptr_array_index(ranked, i))->check.slowest_ns / 1e9;
        sum += seconds + 0.002;
        slowest = fmax(slowest, seconds);
    }
    const double fewest =
        (double)fewest_for_interval(FAMILY_ERROR / MAX(ranked->len - 1, 1), false);
    return (uint32_t)fmax(fewest,
                          fmin(RANKING_SECONDS / (sum * (slowest > 0.1 ? 1 : 3)), MOST_ROUNDS));
}

static Entry *entry_of(const GPtrArray *ranked, const ContestantResult *contestant) {
    for (guint i = 0; i < ranked->len; i++) {
        Entry *entry = g_ptr_array_index(ranked, i);
        g_autofree char *name = format_printable(entry->subject->name, false);
        if (strcmp(name, contestant->name) == 0) {
            return entry;
        }
    }
    return NULL;
}

/* The contestants come fastest first. Each ties with the first of the last rank, or starts a new
 * one. */
static void give_ranks(const CaseResult *case_result, const GPtrArray *ranked) {
    const ContestantResult *leader = NULL;
    Entry *leading = NULL;
    for (guint i = 0; i < case_result->contestants->len; i++) {
        const ContestantResult *contestant = case_contestant(case_result, i);
        Entry *entry = entry_of(ranked, contestant);
        if (entry != NULL && contestant->status != STATUS_OK) {
            entry->check.result.outcome = outcome_new(outcome_of_status(contestant->status),
                                                      "while it was timed: %s", contestant->note);
        }
        if (entry == NULL || !contestant->timed) {
            continue;
        }
        const Speedup speedup = leader != NULL ? speedup_over(contestant, leader) : (Speedup){0};
        entry->median_ns = contestant->time.middle;
        if (leader == NULL || speedup_slower_by(&speedup, TIE_PERCENT)) {
            leader = contestant;
            leading = entry;
            entry->rank = i + 1;
        } else {
            entry->rank = leading->rank;
            entry->tied = leading->tied = true;
        }
    }
}

/* A problem that the suite lacks gets the default workload: its first family. */
static Suite *load_suite(const Problem *problem, GError **error) {
    Suite *suite = suite_load("grade", error);
    for (guint i = 0; suite != NULL && i < suite->workloads->len; i++) {
        if (((const Workload *)g_ptr_array_index(suite->workloads, i))->problem == problem) {
            return suite;
        }
    }
    if (suite != NULL) {
        suite_add(suite, problem->name, problem);
    }
    return suite;
}

bool grade_rank(const GArray *entries, const Judging *judging, const char *command,
                GError **error) {
    g_autoptr(GPtrArray) ranked = choose_ranked(entries);
    g_autoptr(GPtrArray) subjects = g_ptr_array_new();
    g_autoptr(GPtrArray) no_builds = g_ptr_array_new();
    if (ranked->len == 0) {
        return true;
    }
    for (guint i = 0; i < ranked->len; i++) {
        g_ptr_array_add(subjects, ((Entry *)g_ptr_array_index(ranked, i))->subject);
    }
    const bool programs = ((Subject *)g_ptr_array_index(subjects, 0))->kind == SUBJECT_PROGRAM;
    const Choices choices = {.problem = judging->opening.problem,
                             .timer = timer_names[programs ? TIMER_PROCESS : TIMER_KERNEL],
                             .matching = MATCH_EACH_OTHER,
                             .own_code = subjects,
                             .against = no_builds,
                             .defaults = judging->opening.defaults,
                             .stopping.rounds = choose_rounds(ranked),
                             .seed = (uint32_t)judging->seed,
                             .shard = 1,
                             .shards = 1};
    g_autoptr(Suite) suite = load_suite(choices.problem, error);
    g_autoptr(Plan) plan = suite != NULL ? plan_make(suite, &choices, error) : NULL;
    g_autoptr(Recorder) recorder = plan != NULL && scheduler_prepare(plan, error)
                                       ? recorder_open(plan, command, RECORD_NOWHERE, NULL, error)
                                       : NULL;
    if (recorder == NULL) {
        return false;
    }
    say("timing the %u that passed, in %u rounds", ranked->len, choices.stopping.rounds);
    const bool finished = scheduler_run(plan, recorder, true, &(bool){false}, error);
    Results *results = recorder_results(recorder);
    if (results->cases->len > 0 && results_compare(results, NULL, NULL)) {
        give_ranks(results_case(results, 0), ranked);
    }
    return finished;
}
