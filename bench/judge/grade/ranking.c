#include "bench/judge/grade/ranking.h"

#include <math.h>

#include "bench/core/base/format.h"
#include "bench/core/base/sorting.h"
#include "bench/judge/check/kind.h"
#include "bench/lab/analyze/speedup.h"
#include "bench/lab/measure/race.h"

enum { WANTED_ROUNDS = 16, MOST_ROUNDS = 40, LEAST_PERCENT = 10 };

/* The rounds take about this long, unless an interval needs more of them. */
static const double RANKING_SECONDS = 8;

/* These estimate the length of a round. Starting a run takes START_SECONDS. A round has two runs of
 * each program if the slowest takes at most TWO_RUNS_SECONDS, and four if it takes at most
 * FOUR_RUNS_SECONDS. */
static const double START_SECONDS = 0.002;
static const double TWO_RUNS_SECONDS = 0.12;
static const double FOUR_RUNS_SECONDS = 0.02;

/* One ranking needs one timer, and a solver cannot be timed as a process. So solvers are ranked
 * only if no whole program has passed. */
static GPtrArray *choose_ranked(const GArray *entries, Timer *timer) {
    GPtrArray *ranked = g_ptr_array_new();
    const Timer timers[] = {TIMER_PROCESS, TIMER_KERNEL};
    for (size_t t = 0; t < COUNT_OF(timers) && ranked->len == 0; t++) {
        *timer = timers[t];
        for (guint i = 0; i < entries->len; i++) {
            ClassEntry *entry = &g_array_index(entries, ClassEntry, i);
            if (entry_passed(entry) && subject_has_timer(entry->judgement.subject, *timer)) {
                g_ptr_array_add(ranked, entry);
            }
        }
    }
    return ranked;
}

/* How long one round would take, on inputs that are cut to `percent` of their steps. */
static double round_seconds(const GPtrArray *ranked, guint percent) {
    double sum = 0;
    double slowest = 0;
    for (guint i = 0; i < ranked->len; i++) {
        const ClassEntry *entry = g_ptr_array_index(ranked, i);
        const double seconds = (double)entry->judgement.slowest_ns / 1e9 * percent / 100;
        sum += seconds + START_SECONDS;
        slowest = fmax(slowest, seconds);
    }
    if (slowest > TWO_RUNS_SECONDS) {
        return sum;
    }
    return sum * (slowest > FOUR_RUNS_SECONDS ? 2 : 4);
}

/* For a slow class, more rounds on fewer steps tell more than a few rounds on all. */
static guint choose_percent(const GPtrArray *ranked) {
    guint percent = 100;
    while (percent > LEAST_PERCENT &&
           WANTED_ROUNDS * round_seconds(ranked, percent) > 1.25 * RANKING_SECONDS) {
        percent -= 10;
    }
    return percent;
}

static uint32_t choose_rounds(const GPtrArray *ranked, guint percent) {
    const double fewest =
        (double)fewest_for_interval(FAMILY_ERROR / MAX(ranked->len - 1, 1), FIXED_ROUNDS);
    return (uint32_t)fmax(fewest,
                          fmin(RANKING_SECONDS / round_seconds(ranked, percent), MOST_ROUNDS));
}

static ClassEntry *entry_of(const GPtrArray *ranked, const ContestantResult *contestant) {
    for (guint i = 0; i < ranked->len; i++) {
        ClassEntry *entry = g_ptr_array_index(ranked, i);
        g_autofree char *name = format_name(entry->judgement.subject->name);
        if (strcmp(name, contestant->name) == 0) {
            return entry;
        }
    }
    return NULL;
}

static void fail_late(Judgement *judgement, const ContestantResult *contestant) {
    judgement->outcome =
        outcome_new(outcome_named(contestant->outcome), "while it was timed: %s", contestant->note);
    g_free(judgement->cause);
    g_free(judgement->report);
    judgement->cause = g_strdup(judgement->outcome.detail);
    judgement->report =
        g_strdup_printf("%s: %s\n", outcome_name(judgement->outcome.kind), judgement->cause);
}

static void give_ranks(const CaseResult *case_result, const GPtrArray *ranked, Class *class) {
    g_autofree Rank *ranks = ranks_give(case_result);
    for (guint i = 0; i < case_result->contestants->len; i++) {
        const ContestantResult *contestant = case_contestant(case_result, i);
        ClassEntry *entry = entry_of(ranked, contestant);
        if (entry == NULL) {
            continue;
        }
        if (contestant->status != STATUS_OK) {
            fail_late(&entry->judgement, contestant);
        }
        entry->time_ns = contestant->time.middle;
        entry->median_ns = contestant->median_ns;
        entry->rank = ranks[i];
        if (i > 0 && contestant->timed && !speedup_has_interval(&contestant->speedup)) {
            class->too_few_rounds = true;
        }
    }
}

/* The ranked come first, and the others keep their order. */
static gint best_first(gconstpointer a, gconstpointer b) {
    const ClassEntry *first = a;
    const ClassEntry *second = b;
    const double one = first->rank.number > 0 ? first->time_ns : INFINITY;
    const double other = second->rank.number > 0 ? second->time_ns : INFINITY;
    return smaller_first(one, other);
}

static Choices choose_race(const Class *class, const GPtrArray *ranked, Timer timer) {
    const Judging *judging = &class->judging;
    Choices choices = choices_new();
    for (guint i = 0; i < ranked->len; i++) {
        const ClassEntry *entry = g_ptr_array_index(ranked, i);
        g_ptr_array_add(choices.user_code, subject_ref(entry->judgement.subject));
    }
    choices.task = judging->task;
    choices.timer = timer_names[timer];
    choices.matching = MATCH_EACH_OTHER;
    choices.defaults = judging->opening.defaults;
    choices.stopping.rounds = choose_rounds(ranked, class->percent);
    choices.seed = (uint32_t)judging->seed;
    return choices;
}

bool class_rank(Class *class, const char *command, GError **error) {
    const Task *task = class->judging.task;
    Timer timer = TIMER_PROCESS;
    g_autoptr(GPtrArray) ranked = choose_ranked(class->entries, &timer);
    if (ranked->len == 0) {
        return true;
    }
    class->percent = choose_percent(ranked);
    Suite *suite = class->judging.kind->ranking_suite(&class->judging, &class->percent, error);
    g_auto(Choices) choices = choose_race(class, ranked, timer);
    g_auto(Race) race = {0};
    if (suite == NULL ||
        !race_open(&race, suite, &choices, (Recording){command, RECORD_NOWHERE, NULL}, error)) {
        return false;
    }
    g_autofree char *inputs =
        task->steps.name != NULL ? g_strdup_printf("%u%% of the hard inputs' steps", class->percent)
                                 : g_strdup("the largest inputs");
    say("timing the %u that passed, in %u rounds on %s", ranked->len, choices.stopping.rounds,
        inputs);
    const bool finished = race_run(&race, true, error);
    if (race.results->cases->len > 0) {
        give_ranks(results_case(race.results, 0), ranked, class);
    }
    g_array_sort(class->entries, best_first);
    return finished;
}
