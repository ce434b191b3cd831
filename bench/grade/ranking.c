#include "bench/grade/ranking.h"

#include <math.h>

#include "bench/analyze/ranks.h"
#include "bench/analyze/speedup.h"
#include "bench/plan/suite_file.h"
#include "bench/race/race.h"
#include "bench/support/format.h"
#include "bench/support/scratch.h"

enum { WANTED_ROUNDS = 16, MOST_ROUNDS = 40, LEAST_PERCENT = 10, MOST_FILES = 4 };

/* The rounds take about this long, unless an interval needs more of them. */
static const double RANKING_SECONDS = 8;

/* Solvers have no process. Where there are others too, the others are ranked. */
static GPtrArray *choose_ranked(const GArray *entries, Timer *timer) {
    GPtrArray *ranked = g_ptr_array_new();
    const Timer timers[] = {TIMER_PROCESS, TIMER_KERNEL};
    for (size_t t = 0; t < COUNT_OF(timers) && ranked->len == 0; t++) {
        *timer = timers[t];
        for (guint i = 0; i < entries->len; i++) {
            Entry *entry = &g_array_index(entries, Entry, i);
            if (entry_passed(entry) && subject_has_timer(entry->judgement.subject, *timer)) {
                g_ptr_array_add(ranked, entry);
            }
        }
    }
    return ranked;
}

/* On `percent` of the steps. In a round, programs of under a tenth of a second run two or four
 * times each. */
static double round_seconds(const GPtrArray *ranked, guint percent) {
    double sum = 0;
    double slowest = 0;
    for (guint i = 0; i < ranked->len; i++) {
        const double seconds =
            (double)((Entry *)g_ptr_array_index(ranked, i))->judgement.slowest_ns / 1e9 * percent /
            100;
        sum += seconds + 0.002;
        slowest = fmax(slowest, seconds);
    }
    if (slowest > 0.12) {
        return sum;
    }
    return sum * (slowest > 0.02 ? 2 : 4);
}

/* For a slow class, more rounds on fewer steps tell more than a few rounds on all. */
static guint choose_percent(const GPtrArray *ranked, const Problem *problem) {
    guint percent = 100;
    while (problem != NULL && !problem->ends_by_itself && percent > LEAST_PERCENT &&
           WANTED_ROUNDS * round_seconds(ranked, percent) > 1.25 * RANKING_SECONDS) {
        percent -= 10;
    }
    return percent;
}

static uint32_t choose_rounds(const GPtrArray *ranked, guint percent) {
    const double fewest =
        (double)fewest_for_interval(FAMILY_ERROR / MAX(ranked->len - 1, 1), false);
    return (uint32_t)fmax(fewest,
                          fmin(RANKING_SECONDS / round_seconds(ranked, percent), MOST_ROUNDS));
}

static Entry *entry_of(const GPtrArray *ranked, const ContestantResult *contestant) {
    for (guint i = 0; i < ranked->len; i++) {
        Entry *entry = g_ptr_array_index(ranked, i);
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
        Entry *entry = entry_of(ranked, contestant);
        if (entry == NULL) {
            continue;
        }
        if (contestant->status != STATUS_OK) {
            fail_late(&entry->judgement, contestant);
        }
        entry->median_ns = contestant->time.middle;
        entry->rank = ranks[i].number;
        entry->tied = ranks[i].tied;
        class->too_few_rounds |=
            i > 0 && contestant->timed && !speedup_has_interval(&contestant->speedup);
    }
}

static bool shorten_files(const Workload *workload, guint percent, GError **error) {
    for (char **file = workload->files; percent < 100 && file != NULL && *file != NULL; file++) {
        g_autoptr(Instance) instance = instance_load(workload->task->problem, *file, error);
        if (instance == NULL) {
            return false;
        }
        instance->steps = MAX(instance->steps * percent / 100, 1);
        g_free(*file);
        *file = scratch_new_path();
        if (!instance_write(instance, *file, error)) {
            return false;
        }
    }
    return true;
}

/* One ranking needs one time, so the problem's files take turns in one workload. A problem that the
 * suite lacks gets a suite's default workload. */
static Suite *load_suite(const Task *task, guint *percent, GError **error) {
    g_autoptr(Suite) suite = suite_load("grade", error);
    if (suite == NULL) {
        return NULL;
    }
    suite_keep_task(suite, task);
    if (suite->workloads->len == 0) {
        suite_add(suite, task->name, task);
        *percent = 100;
        return g_steal_pointer(&suite);
    }
    g_autoptr(GStrvBuilder) files = g_strv_builder_new();
    for (guint i = 0; i < suite->workloads->len; i++) {
        g_strv_builder_add(files, suite_workload(suite, i)->files[0]);
    }
    g_ptr_array_set_size(suite->workloads, 1);
    Workload *workload = suite_workload(suite, 0);
    g_strfreev(workload->files);
    workload->files = g_strv_builder_end(files);
    return shorten_files(workload, *percent, error) ? g_steal_pointer(&suite) : NULL;
}

/* A folder's programs are ranked on the largest of the inputs that they passed. */
static Suite *suite_of_largest(const Examples *examples) {
    const guint count = examples->all->len;
    const double largest = example_at(examples, count - 1)->input->bytes;
    g_autoptr(GStrvBuilder) files = g_strv_builder_new();
    for (guint i = count - MIN(count, MOST_FILES); i < count; i++) {
        const Example *example = example_at(examples, i);
        if (2 * example->input->bytes >= largest) {
            /* A saved answer lies beside the name that was given, which may be a link. */
            g_strv_builder_add(files, example->order.command != NULL ? example->input->path
                                                                     : example->input->name);
        }
    }
    Suite *suite = suite_new();
    Workload *workload = suite_add(suite, examples->task->name, examples->task);
    workload->files = g_strv_builder_end(files);
    workload->budget_seconds = 1 + 2 * examples->seconds;
    return suite;
}

/* The ranked come first, and the others keep their order. */
static gint best_first(gconstpointer a, gconstpointer b) {
    const Entry *first = a;
    const Entry *second = b;
    const double one = first->rank > 0 ? first->median_ns : INFINITY;
    const double other = second->rank > 0 ? second->median_ns : INFINITY;
    return (one > other) - (one < other);
}

static Choices choose_race(const Class *class, const GPtrArray *ranked, Timer timer) {
    const Judging *judging = &class->judging;
    Choices choices = choices_new();
    for (guint i = 0; i < ranked->len; i++) {
        const Entry *entry = g_ptr_array_index(ranked, i);

        g_ptr_array_add(choices.own_code, subject_ref(entry->judgement.subject));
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
    class->percent = choose_percent(ranked, task->problem);
    Suite *suite = task->problem != NULL ? load_suite(task, &class->percent, error)
                                         : suite_of_largest(&class->judging.examples);
    g_auto(Choices) choices = choose_race(class, ranked, timer);
    g_auto(Race) race = {0};
    if (suite == NULL ||
        !race_open(&race, suite, &choices, (Recording){command, RECORD_NOWHERE, NULL}, error)) {
        return false;
    }
    g_autofree char *inputs =
        task->problem != NULL ? g_strdup_printf("%u%% of the hard inputs' steps", class->percent)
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
