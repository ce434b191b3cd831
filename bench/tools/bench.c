#include "bench/tools/bench.h"

#include "bench/core/base/paths.h"
#include "bench/lab/plan/suites.h"
#include "bench/tools/diff/entrants.h"

/* A solver has only the kernel timer, and a program only the process timer. */
static void choose_timers(const Bench *bench, Choices *choices) {
    if (bench_has_user_code(bench)) {
        choices->timer = timer_names[bench->programs != NULL ? TIMER_PROCESS : TIMER_KERNEL];
    }
    choices->both_timers = bench->programs != NULL && bench->solvers != NULL;
}

static Suite *choose_suite(const Bench *bench, const Task *task, GError **error) {
    if (bench->suite != NULL) {
        return suite_load(bench->suite, task, error);
    }
    if (bench->inputs == NULL) {
        return suite_usual(task, bench_has_user_code(bench) ? "race" : "quick", error);
    }
    Suite *suite = suite_of_files(task, bench->inputs);
    for (guint i = 0;
         bench_has_user_code(bench) && task->race.rivals != NULL && i < suite->workloads->len;
         i++) {
        Workload *workload = g_ptr_array_index(suite->workloads, i);
        g_strfreev(workload->variants);
        workload->variants = g_strsplit(task->race.rivals, ",", -1);
    }
    return suite;
}

/* A subject's number of threads is fixed when it is opened. So the code is opened once for each
 * number in `counts`. */
static bool open_with_threads(GPtrArray *subjects, const Task *task, GStrv names, GStrv recipes,
                              Opening opening, const GArray *counts, GError **error) {
    for (guint i = 0; i < counts->len; i++) {
        opening.defaults.threads = g_array_index(counts, uint32_t, i);
        if (!entrants_add_files(subjects, task, names, recipes, opening, error)) {
            return false;
        }
    }
    return true;
}

static bool open_user_code(const Bench *bench, const Suite *suite, const Choices *choices,
                           GError **error) {
    Opening opening = bench->opening;
    opening.wanted = WANTED_SOLVER;
    g_autoptr(GArray) all_counts = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (guint i = 0; i < suite->workloads->len; i++) {
        const Workload *workload = suite_workload(suite, i);
        if (choices->task != NULL && choices->task != workload->task) {
            continue;
        }
        g_autoptr(GArray) counts = g_array_new(FALSE, FALSE, sizeof(uint32_t));
        sweep_collect_threads(workload, opening.defaults.threads, counts);
        sweep_collect_threads(workload, opening.defaults.threads, all_counts);

        if (!open_with_threads(workload->user_code, workload->task, workload->solvers,
                               workload->recipes, opening, counts, error)) {
            return false;
        }
    }

    Opening of_programs = opening;
    of_programs.wanted = WANTED_PROGRAM;
    return open_with_threads(choices->user_code, choices->task, bench->programs, bench->recipes,
                             of_programs, all_counts, error) &&
           open_with_threads(choices->user_code, choices->task, bench->solvers, bench->recipes,
                             opening, all_counts, error);
}

static bool open_other_builds(const Bench *bench, const Choices *choices, GError **error) {
    for (char **folder = bench->against; folder != NULL && *folder != NULL; folder++) {
        Build *build = build_open(*folder, error);
        if (build == NULL) {
            return false;
        }
        g_ptr_array_add(choices->against, build);
    }
    return true;
}

static bool check_valgrind(GError **error) {
    g_autofree char *valgrind = paths_tool("valgrind", "valgrind", error);
    return valgrind != NULL;
}

static bool open_command(Bench *bench, guint index, GError **error) {
    Opening opening = bench->opening;
    opening.command = &bench->commands.options[index];
    char *word[] = {bench->commands.words[index], NULL};
    return entrants_add_files(bench->choices.user_code, bench->choices.task, word, bench->recipes,
                              opening, error);
}

/* Commands may take any time, and race until they are decided. A lone one has no other output to be
 * held against. */
static bool open_commands(Bench *bench, Recording recording, GError **error) {
    Choices *choices = &bench->choices;
    choices->task = commands_task(&bench->commands);
    choices->matching = MATCH_EACH_OTHER;
    choices->stopping.decide = choices->stopping.rounds == 0;
    if (choices->budget_seconds == 0 && !bench->commands.are_benchmarks) {
        choices->budget_seconds = SECONDS_RANGE.most;
    }
    for (guint i = 0; bench->commands.words[i] != NULL; i++) {
        if (!open_command(bench, i, error)) {
            return false;
        }
    }
    if (choices->user_code->len == 1 && !task_take_any_output(choices->task, error)) {
        return false;
    }
    Suite *suite = commands_suite(&bench->commands, bench->inputs, choices, error);
    return suite != NULL && race_open(&bench->race, suite, choices, recording, error);
}

bool bench_open(Bench *bench, Recording recording, GError **error) {
    Choices *choices = &bench->choices;
    choices->defaults = bench->opening.defaults;
    if (bench->commands.words != NULL) {
        return open_commands(bench, recording, error);
    }
    g_autoptr(Suite) suite = choose_suite(bench, choices->task, error);
    if (suite == NULL) {
        return false;
    }
    choose_timers(bench, choices);
    if (!open_other_builds(bench, choices, error) ||
        !open_user_code(bench, suite, choices, error) ||
        (choices->takes_counts && !check_valgrind(error))) {
        return false;
    }
    return race_open(&bench->race, g_steal_pointer(&suite), choices, recording, error);
}

void bench_clear(Bench *bench) {
    race_clear(&bench->race);
    choices_clear(&bench->choices);
    commands_clear(&bench->commands);
}
