#include "bench/lab/analyze/rounds.h"

#include "bench/core/base/sorting.h"

static const double LONGEST_RUN_NS = 1e18; /* a larger number comes from a damaged file */

static gint by_round(gconstpointer a, gconstpointer b) {
    return smaller_first(((const RoundTime *)a)->round, ((const RoundTime *)b)->round);
}

/* A row that comes twice, as when a file is named twice, counts once. */
static bool sort_times(const CaseResult *case_result, ContestantResult *contestant,
                       GError **error) {
    g_array_sort(contestant->times, by_round);
    guint kept = 1;
    for (guint i = 1; i < contestant->times->len; i++) {
        const RoundTime time = *contestant_round(contestant, i);
        const RoundTime *last = contestant_round(contestant, kept - 1);
        if (time.round != last->round) {
            *contestant_round(contestant, kept++) = time;
        } else if (fabs(time.wall_ns - last->wall_ns) > 0) {
            return failure(
                error, EXIT_USAGE, "run %s has two different times for round %.0f of %s on %s",
                contestant->run->name, time.round, contestant->name, case_result->workload);
        }
    }
    g_array_set_size(contestant->times, kept);
    return true;
}

typedef struct {
    guint run;
    RoundTime *time;
} RoundOfRun;

static gint by_run_and_round(gconstpointer a, gconstpointer b) {
    const RoundOfRun *first = a;
    const RoundOfRun *second = b;
    if (first->run != second->run) {
        return smaller_first(first->run, second->run);
    }
    return by_round(first->time, second->time);
}

/* A round that was interrupted and resumed has rows from two sittings. The machine's speed may have
 * changed between those, so its times cannot be paired. */
static void drop_split_rounds(CaseResult *case_result) {
    g_autoptr(GArray) rounds = g_array_new(FALSE, FALSE, sizeof(RoundOfRun));
    for (guint c = 0; c < case_result->contestants->len; c++) {
        const ContestantResult *contestant = case_contestant(case_result, c);
        for (guint i = 0; i < contestant->times->len; i++) {
            const RoundOfRun round = {contestant->run->number, contestant_round(contestant, i)};
            g_array_append_val(rounds, round);
        }
    }
    g_array_sort(rounds, by_run_and_round);
    const RoundOfRun *all = (const RoundOfRun *)rounds->data;
    case_result->split_rounds = 0;
    for (guint first = 0, end = 0; first < rounds->len; first = end) {
        bool split = false;
        for (end = first; end < rounds->len && by_run_and_round(&all[first], &all[end]) == 0;
             end++) {
            split |= all[end].time->sitting != all[first].time->sitting;
        }
        if (split) {
            for (guint i = first; i < end; i++) {
                all[i].time->wall_ns = NAN;
            }
            case_result->split_rounds++;
        }
    }
}

bool case_tidy_rounds(CaseResult *case_result, GError **error) {
    for (guint i = 0; i < case_result->contestants->len; i++) {
        if (!sort_times(case_result, case_contestant(case_result, i), error)) {
            return false;
        }
    }
    drop_split_rounds(case_result);
    return true;
}

GArray *contestant_times(const ContestantResult *contestant) {
    GArray *times = g_array_new(FALSE, FALSE, sizeof(double));
    for (guint i = 0; i < contestant->times->len; i++) {
        if (!isnan(contestant_round(contestant, i)->wall_ns)) {
            g_array_append_val(times, contestant_round(contestant, i)->wall_ns);
        }
    }
    return times;
}

GArray *contestant_spread(const ContestantResult *contestant, guint most) {
    GArray *times = contestant_times(contestant);
    double *values = (double *)times->data;
    sort_values(values, times->len);
    for (guint i = 0; times->len > most && i < most; i++) {
        values[i] = values[(uint64_t)i * (times->len - 1) / (most - 1)];
    }
    return g_array_set_size(times, MIN(times->len, most));
}

GArray *contestant_run_times(const ContestantResult *contestant) {
    GArray *times = g_array_new(FALSE, FALSE, sizeof(double));
    for (guint i = 0; i < contestant->times->len; i++) {
        const RoundTime *round = contestant_round(contestant, i);
        const guint before = times->len;
        g_auto(GStrv) words = g_strsplit(isnan(round->wall_ns) ? "" : round->runs_ns, " ", -1);
        for (char **word = words; *word != NULL; word++) {
            const double time = setting_number(*word);
            if (time >= 1 && time < LONGEST_RUN_NS) {
                g_array_append_val(times, time);
            }
        }
        if (times->len == before && !isnan(round->wall_ns)) {
            g_array_append_vals(times, &round->wall_ns, 1);
        }
    }
    sort_values((double *)times->data, times->len);
    return times;
}
