#include "bench/lab/analyze/results.h"

#include <math.h>
#include <stdlib.h>

#include "bench/core/base/format.h"
#include "bench/lab/analyze/row_reader.h"

/* One hash table finds runs, cases and contestants. Since equal texts are the same pointer, each of
 * them is identified by a few pointers. */
typedef struct {
    const void *parts[5];
} IndexKey;

static guint hash_key(gconstpointer key) {
    uint64_t hash = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(((IndexKey *)key)->parts); i++) {
        hash = (hash + (uintptr_t)((const IndexKey *)key)->parts[i]) * 0x9E3779B97F4A7C15U;
    }
    return (guint)(hash >> 32);
}

static gboolean keys_equal(gconstpointer a, gconstpointer b) {
    return memcmp(a, b, sizeof(IndexKey)) == 0;
}

static void free_contestant(gpointer contestant) {
    g_array_unref(((ContestantResult *)contestant)->times);
    g_free(contestant);
}

static void free_case(gpointer case_result) {
    g_ptr_array_unref(((CaseResult *)case_result)->contestants);
    g_free(case_result);
}

Results *results_new(KnownVariant *known) {
    Results *results = g_new(Results, 1);
    *results = (Results){.known = known,
                         .cases = g_ptr_array_new_with_free_func(free_case),
                         .left_out = g_ptr_array_new_with_free_func(free_case),
                         .consensuses = g_ptr_array_new(),
                         .runs = g_ptr_array_new_with_free_func(g_free),
                         .texts = g_string_chunk_new(4096),
                         .index = g_hash_table_new_full(hash_key, keys_equal, g_free, NULL)};
    return results;
}

void results_free(Results *results) {
    g_ptr_array_unref(results->cases);
    g_ptr_array_unref(results->left_out);
    g_ptr_array_unref(results->consensuses);
    g_ptr_array_unref(results->runs);
    g_string_chunk_free(results->texts);
    g_hash_table_unref(results->index);
    g_free(results);
}

static const char *keep(Results *results, const char *text) {
    g_autofree char *name = format_name(text);
    return g_string_chunk_insert_const(results->texts, name);
}

static void *remember(Results *results, const IndexKey *key, GPtrArray *list, const void *item,
                      size_t bytes) {
    void *kept = g_memdup2(item, bytes);
    g_hash_table_insert(results->index, g_memdup2(key, sizeof *key), kept);
    g_ptr_array_add(list, kept);
    return kept;
}

static RunInfo *run_for(Results *results, const Row *row) {
    const IndexKey key = {{keep(results, row->run), keep(results, row->cpu)}};
    RunInfo *found = g_hash_table_lookup(results->index, &key);
    if (found == NULL) {
        const RunInfo run = {.name = key.parts[0],
                             .cpu = key.parts[1],
                             .command = keep(results, row->command),
                             .date = keep(results, row->date),
                             .plan = keep(results, row->plan),
                             .compiler = "",
                             .flags = "",
                             .commit = "",
                             .caches = row->caches,
                             .number = results->runs->len + 1};
        found = remember(results, &key, results->runs, &run, sizeof run);
    }
    /* A run is described by the compiler, flags and commit of gridlab itself. The rows of a user's
     * code and of another build name their own instead, so they are passed over. Those of a suite's
     * `compiler` name only the commit. */
    if (*found->compiler == '\0' && strcmp(row->role, "program") != 0 &&
        strcmp(row->role, "solver") != 0 && strcmp(row->role, "against") != 0) {
        found->compiler = keep(results, *row->build == '\0' ? row->compiler : "");
        found->flags = keep(results, *row->build == '\0' ? row->flags : "");
        found->commit = keep(results, row->commit);
    }
    return found;
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const Setting *)a)->name, ((const Setting *)b)->name);
}

/* The settings are sorted by name, so that the order of a file's columns does not matter. */
static Settings keep_settings(Results *results, const Row *row) {
    Settings kept = row->settings;
    for (Setting *setting = kept.items; setting < kept.items + kept.count; setting++) {
        *setting = (Setting){keep(results, setting->name), keep(results, setting->value)};
    }
    qsort(kept.items, kept.count, sizeof *kept.items, by_name);
    return kept;
}

static const char *settings_key(Results *results, const Row *row) {
    const Settings settings = keep_settings(results, row);
    g_autoptr(GString) key = g_string_new(NULL);
    for (guint i = 0; i < settings.count; i++) {
        g_string_append_printf(key, "%s\n%s\n", settings.items[i].name, settings.items[i].value);
    }
    return g_string_chunk_insert_const(results->texts, key->str);
}

static IndexKey case_key(Results *results, const Row *row) {
    return (IndexKey){{keep(results, row->problem), keep(results, row->workload),
                       keep(results, row->timer), keep(results, row->phase),
                       settings_key(results, row)}};
}

CaseResult *results_find_case(Results *results, const Row *row) {
    const IndexKey key = case_key(results, row);
    return g_hash_table_lookup(results->index, &key);
}

static CaseResult *case_for(Results *results, const Row *row) {
    const IndexKey key = case_key(results, row);
    CaseResult *found = g_hash_table_lookup(results->index, &key);
    if (found != NULL) {
        return found;
    }
    const CaseResult added = {.problem = key.parts[0],
                              .workload = key.parts[1],
                              .timer = (Timer)term_find(timer_names, row->timer),
                              .phase = phase_named(key.parts[3]),
                              .series = keep(results, row->series),
                              .question = keep(results, row->question),
                              .description = keep(results, row->description),
                              .named_baseline = keep(results, row->baseline),
                              .build = keep(results, row->build),
                              .folder = keep(results, row->folder),
                              .cells = row->cells,
                              .steps = row->steps,
                              .size = row->size,
                              .input_bytes = row->input_bytes,
                              .unit = keep(results, row->unit),
                              .settings = keep_settings(results, row),
                              .settings_key = key.parts[4],
                              .contestants = g_ptr_array_new_with_free_func(free_contestant)};
    return remember(results, &key, results->cases, &added, sizeof added);
}

ContestantResult *results_find_contestant(Results *results, const Row *row) {
    const IndexKey run = {{keep(results, row->run), keep(results, row->cpu)}};
    const IndexKey key = {{results_find_case(results, row),
                           g_hash_table_lookup(results->index, &run), keep(results, row->variant)}};
    return g_hash_table_lookup(results->index, &key);
}

/* If a file has no column `role`, the ending of the name tells it. */
static Role role_of(const Row *row) {
    const char *name = row->variant;
    if (*row->role != '\0') {
        const int32_t known = term_find(role_names, row->role);
        return known >= 0 ? (Role)known : ROLE_VARIANT;
    }
    if (g_str_has_suffix(name, "@control") || g_str_has_suffix(name, "@against")) {
        return (Role)term_find(role_names, strrchr(name, '@') + 1);
    }
    return strcmp(name, "floor") == 0 ? ROLE_FLOOR : ROLE_VARIANT;
}

/* Release 1.0 wrote no column `original`. There, a twin is named after its original, as in
 * "grid@control". */
static const char *original_of(Results *results, const Row *row, Role role) {
    const char *ending = strrchr(row->variant, '@');
    if (*row->original != '\0' || ending == NULL ||
        (role != ROLE_CONTROL && role != ROLE_AGAINST)) {
        return keep(results, row->original);
    }
    g_autofree char *name = g_strndup(row->variant, (gsize)(ending - row->variant));
    return keep(results, name);
}

/* The variant that `fastest` picked. An older file, which is known by its lack of `outcome`, has no
 * column `picked` and gives that name as the note. */
static const char *picked_of(const Row *row) {
    const bool is_in_note = *row->outcome == '\0' && strcmp(row->variant, "fastest") == 0;
    return is_in_note ? row->note : row->picked;
}

static double prior_of(const Row *row) {
    if (strcmp(row->stopping, STOPPING_DECIDE) != 0) {
        return FIXED_ROUNDS;
    }
    return row->prior > 0 ? row->prior : UNSTATED_PRIOR;
}

static ContestantResult *contestant_for(Results *results, const Row *row) {
    CaseResult *case_result = case_for(results, row);
    const RunInfo *run = run_for(results, row);
    const IndexKey key = {{case_result, run, keep(results, row->variant)}};
    ContestantResult *found = g_hash_table_lookup(results->index, &key);
    if (found != NULL) {
        return found;
    }
    const Role role = role_of(row);
    const ContestantResult added = {.run = run,
                                    .name = key.parts[2],
                                    .label = *row->side_name != '\0' ? keep(results, row->side_name)
                                                                     : key.parts[2],
                                    .drawback = keep(results, row->drawback),
                                    .note = keep(results, row->note),
                                    .input_hash = keep(results, row->input_hash),
                                    .checked = keep(results, row->checked),
                                    .hottest = keep(results, row->hottest),
                                    .hottest_lines = "",
                                    .original_name = original_of(results, row, role),
                                    .outcome = keep(results, row->outcome),
                                    .build = case_result->build,
                                    .picked = keep(results, picked_of(row)),
                                    .budget_seconds = row->budget_seconds,
                                    .role = role,
                                    .sequential = strcmp(row->stopping, STOPPING_DECIDE) == 0,
                                    .timed_apart = strcmp(row->stopping, STOPPING_UNPAIRED) == 0,
                                    .prior = prior_of(row),
                                    .joint_cases = fmax(row->joint_cases, 1),
                                    .margin = results->margin > 0 ? results->margin : row->margin,
                                    .cells = row->cells,
                                    .steps = row->steps,
                                    .inputs = row->inputs,
                                    .highest = sample_empty(),
                                    .times = g_array_new(FALSE, FALSE, sizeof(RoundTime))};
    return remember(results, &key, case_result->contestants, &added, sizeof added);
}

void results_add_row(void *context, const Row *row) {
    Results *results = context;
    ContestantResult *contestant = contestant_for(results, row);
    const Status status = (Status)term_find(status_names, row->status);
    if (status != STATUS_OK && contestant->status != STATUS_WRONG) {
        contestant->status = status;
        contestant->outcome = keep(results, row->outcome);
        contestant->note = keep(results, row->note);
    }
    if (*row->hottest_lines != '\0') {
        contestant->hottest_lines = keep(results, row->hottest_lines);
    }
    const double *figures = row->sample.figures;
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++) {
        contestant->highest.figures[figure] =
            fmax(contestant->highest.figures[figure], figures[figure]);
    }
    const double share = !isnan(figures[FIGURE_CPU_SHARE])
                             ? figures[FIGURE_CPU_SHARE]
                             : figures[FIGURE_CPU_NS] / figures[FIGURE_WALL_NS];
    if (isfinite(share)) {
        contestant->shares++;
        contestant->cpu_share += (fmin(share, 1) - contestant->cpu_share) / contestant->shares;
    }
    contestant->seconds = fmax(contestant->seconds, row->seconds);
    const double wall_ns = status == STATUS_OK ? figures[FIGURE_WALL_NS] : NAN;
    const RoundTime time = {
        .round = row->round,
        .sitting = isnan(row->sitting) ? 1 : row->sitting,
        .wall_ns = wall_ns,
        .cpu_ns = figures[FIGURE_CPU_NS],
        .mean_ns = figures[FIGURE_MEAN_NS] > 0 ? figures[FIGURE_MEAN_NS] : wall_ns,
        .slowest_ns = figures[FIGURE_SLOWEST_NS] > 0 ? figures[FIGURE_SLOWEST_NS] : wall_ns,
        .runs_ns = keep(results, row->runs_ns)};
    g_array_append_val(contestant->times, time);
}

char *case_describe_timing(const CaseResult *case_result) {
    const char *timer = timer_names[case_result->timer];
    if (case_result->phase.kind == PHASE_TOTAL) {
        return g_strdup_printf("%s timer", timer);
    }
    return g_strdup_printf("%s timer, phase %s", timer, case_result->phase.name);
}

bool results_add_file(Results *results, const char *path, GError **error) {
    return rows_read_file(path, results_add_row, results, error);
}

bool case_is_of_programs(const CaseResult *case_result) {
    for (guint i = 0; i < case_result->contestants->len; i++) {
        if (case_contestant(case_result, i)->role != ROLE_PROGRAM) {
            return false;
        }
    }
    return true;
}

/* The rounds give the ratio of CPU time to wall time. */
double contestant_cpu_ns(const ContestantResult *contestant) {
    double cpu = 0;
    double wall = 0;
    for (guint i = 0; i < contestant->times->len; i++) {
        const RoundTime *round = contestant_round(contestant, i);
        if (!isnan(round->cpu_ns) && !isnan(round->wall_ns)) {
            cpu += round->cpu_ns;
            wall += round->wall_ns;
        }
    }
    return wall > 0 ? contestant->time.middle * cpu / wall : NAN;
}
