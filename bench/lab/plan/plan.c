#include "bench/lab/plan/plan.h"

#include "bench/core/base/files.h"
#include "bench/lab/plan/builds.h"
#include "bench/lab/plan/contestants.h"
#include "bench/lab/plan/plan_hash.h"

enum { USUAL_ROUNDS = 30, USUAL_MARGIN_PERCENT = 1, USUAL_GATE_SECONDS = 60 };

static void free_case(gpointer item) {
    Case *bench_case = item;
    g_free(bench_case->name);
    g_ptr_array_unref(bench_case->contestants);
    g_free(bench_case);
}

void plan_free(Plan *plan) {
    g_ptr_array_unref(plan->cases);
    g_ptr_array_unref(plan->parameter_names);
    g_free(plan->hash);
    g_free(plan);
}

/* --rounds sets aside a suite's wish to decide, and the margin that came with it. */
static Stopping stopping_for(const Workload *workload, Stopping given) {
    Stopping stopping = workload->stopping;
    if (given.rounds != 0 && stopping.decide) {
        stopping = (Stopping){0};
    }
    stopping.decide |= given.decide;
    stopping.gated = given.gated;
    stopping.gate_percent = given.gate_percent;
    stopping.gate_seconds =
        given.max_seconds > 0 ? given.max_seconds : MAX(given.gate_seconds, USUAL_GATE_SECONDS);
    if (given.rounds != 0) {
        stopping.rounds = given.rounds;
    } else if (stopping.rounds == 0) {
        stopping.rounds = USUAL_ROUNDS;
    }
    if (given.max_seconds > 0) {
        stopping.max_seconds = given.max_seconds;
    }
    if (given.margin > 0) {
        stopping.margin = given.margin;
    }
    if (stopping.decide && stopping.margin == 0) {
        stopping.margin = USUAL_MARGIN_PERCENT;
    }
    return stopping;
}

/* Several pairs differ in their --build, which at least one side of each takes. */
static const char *recipe_of_pair(const Choices *choices, guint pair) {
    const Subject *old = g_ptr_array_index(choices->user_code, 2 * pair);
    const Subject *new = g_ptr_array_index(choices->user_code, 2 * pair + 1);
    return subject_recipe(old) != NULL ? subject_recipe(old) : subject_recipe(new);
}

static char *name_case(const Case *bench_case, const Choices *choices) {
    g_autofree char *name = sweep_point_name(bench_case->workload, &bench_case->point);
    if (choices->matching == MATCH_IN_PAIRS && choices->user_code->len > 2) {
        return g_strdup_printf("%s [%s]", name, recipe_of_pair(choices, bench_case->pair));
    }
    return g_steal_pointer(&name);
}

static bool add_case(Plan *plan, Case shape, const Choices *choices, GError **error) {
    const Workload *workload = shape.workload;
    Case *bench_case = g_memdup2(&shape, sizeof shape);
    bench_case->name = name_case(bench_case, choices);
    bench_case->matching = choices->matching;
    /* Counting is slow, and the first build's counts serve to explain a gap. */
    const bool is_first_build = shape.point.compiler == NULL ||
                                shape.point.compiler == (const void *)workload->compilers->data;
    bench_case->takes_counts = shape.timer == TIMER_KERNEL && is_first_build &&
                               (choices->takes_counts || workload->counts_all ||
                                sizes_contain(workload->counted_sizes, shape.point.size));
    bench_case->budget_seconds =
        choices->budget_seconds > 0 ? choices->budget_seconds : workload->budget_seconds;
    bench_case->scales_budget = workload->scales_budget && choices->budget_seconds == 0;
    g_ptr_array_add(plan->cases, bench_case);
    const bool chosen = contestants_choose(bench_case, choices, error);
    if (bench_case->contestants->len == 0) {
        g_ptr_array_remove_index(plan->cases, plan->cases->len - 1);
    }
    return chosen;
}

/* For a workload that names no timer. It gets the kernel timer if the task has a harness and every
 * contestant has a worker, and else the process timer. */
static bool choose_timer(const Workload *workload, const Choices *choices, const char **timer,
                         GError **error) {
    Case trial = {.workload = workload,
                  .point = sweep_point(workload, 0),
                  .name = workload->name,
                  .timer = TIMER_PROCESS,
                  .phase = phase_named("total")};
    const bool chosen = contestants_choose(&trial, choices, error);
    bool all_have_workers = true;
    for (guint i = 0; i < trial.contestants->len; i++) {
        const Subject *subject = case_member(&trial, i)->subject;
        if (!subject->solves_nothing && outcome_ok(&subject->unfit) &&
            !subject_has_worker(subject)) {
            all_have_workers = false;
        }
    }
    g_ptr_array_unref(trial.contestants);
    *timer = timer_names[all_have_workers && workload->task->harness != NULL ? TIMER_KERNEL
                                                                             : TIMER_PROCESS];
    return chosen;
}

/* A process has no phases: it is timed whole, and only where the suite asks for `total`. */
static bool add_cases(Plan *plan, const Workload *workload, const Choices *choices,
                      GError **error) {
    const char *chosen[] = {choices->timer, NULL};
    if (chosen[0] == NULL && workload->timers == NULL &&
        !choose_timer(workload, choices, &chosen[0], error)) {
        return false;
    }
    const char *const *timers = chosen[0] != NULL ? chosen : (const char *const *)workload->timers;
    if (choices->both_timers) {
        timers = timer_names;
    }
    const guint pairs = choices->matching == MATCH_IN_PAIRS ? choices->user_code->len / 2 : 1;
    for (guint s = 0; s < (guint)sweep_count(workload); s++) {
        for (const char *const *timer = timers; *timer != NULL; timer++) {
            for (char **phase = workload->phases; *phase != NULL; phase++) {
                Case shape = {.workload = workload,
                              .point = sweep_point(workload, s),
                              .timer = (Timer)term_find(timer_names, *timer),
                              .phase = phase_named(*phase),
                              .stopping = stopping_for(workload, choices->stopping)};
                const bool exists = shape.timer == TIMER_KERNEL || shape.phase.kind == PHASE_TOTAL;
                for (; exists && shape.pair < pairs; shape.pair++) {
                    if (!add_case(plan, shape, choices, error)) {
                        return false;
                    }
                }
            }
        }
    }
    return true;
}

/* A bad file is refused now, not an hour into the run. Its bytes are part of the plan. */
static bool check_files(const Workload *workload, GChecksum *checksum, GError **error) {
    for (char **file = workload->files; file != NULL && *file != NULL; file++) {
        if (!file_check_rereadable(*file, error) || !file_checksum(*file, checksum, error) ||
            !task_check_file(workload->task, *file, error)) {
            return false;
        }
    }
    return true;
}

/* A folder's generator is the user's to edit, so a resumed run must find it unchanged. */
static bool check_generator(const Workload *workload, GChecksum *checksum, GError **error) {
    if (workload->generator == NULL) {
        return true;
    }
    g_autofree char *key = task_generator_key(workload->task, workload->generator, error);
    if (key != NULL) {
        g_checksum_update(checksum, (const guchar *)key, -1);
    }
    return key != NULL;
}

static bool check_variant_names(const Suite *suite, const Choices *choices, GError **error) {
    for (char **name = choices->variants; name != NULL && *name != NULL; name++) {
        g_autoptr(GString) causes = g_string_new(NULL);
        bool known = strcmp(*name, "all") == 0;
        for (guint i = 0; i < suite->workloads->len && !known; i++) {
            const Task *task = suite_workload(suite, i)->task;
            gridlab_error cause;
            if (choices->task == NULL || choices->task == task) {
                known = task_has_variant(task, *name, &cause);
                if (!known && strstr(causes->str, cause.message) == NULL) {
                    g_string_append_printf(causes, "%s%s: %s", causes->len > 0 ? "\n" : "",
                                           task->name, cause.message);
                }
            }
        }
        if (!known && causes->len > 0) {
            return failure(error, EXIT_USAGE, "%s", causes->str);
        }
    }
    return true;
}

/* A sweep stays in one shard, so that a timeout can spare its larger sizes. */
static bool add_workloads(Plan *plan, const Suite *suite, const Choices *choices,
                          GChecksum *checksum, GError **error) {
    guint dealt = 0;
    for (guint i = 0; i < suite->workloads->len; i++) {
        const Workload *workload = suite_workload(suite, i);
        if (choices->task != NULL && choices->task != workload->task) {
            continue;
        }
        const SweepPoint point = sweep_point(workload, 0);
        settings_collect_names(&point.columns, plan->parameter_names);
        const uint32_t shard = dealt++ % choices->shard.count + 1;
        if (shard != choices->shard.number) {
            continue;
        }
        if (!check_files(workload, checksum, error) ||
            !check_generator(workload, checksum, error) ||
            !add_cases(plan, workload, choices, error)) {
            return false;
        }
    }
    return true;
}

/* One shard of several may well be empty. */
static bool check_cases(const Plan *plan, const Choices *choices, GError **error) {
    if (plan->cases->len == 0) {
        return choices->shard.count > 1 ||
               failure(error, EXIT_USAGE, "these options leave nothing of the suite to measure");
    }
    bool decides = false;
    for (guint i = 0; i < plan->cases->len; i++) {
        decides |= plan_case(plan, i)->stopping.decide;
    }
    if (choices->stopping.max_seconds > 0 && !decides) {
        return failure(error, EXIT_USAGE, "--max-seconds needs --decide");
    }
    return true;
}

Plan *plan_make(Suite *suite, const Choices *choices, GError **error) {
    builds_choose(suite, choices);
    Plan *plan = g_new(Plan, 1);
    *plan = (Plan){.cases = g_ptr_array_new_with_free_func(free_case),
                   .parameter_names = g_ptr_array_new_with_free_func(g_free),
                   .seed = choices->seed,
                   .is_joint = suite->is_joint};
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    if (!check_variant_names(suite, choices, error) ||
        !add_workloads(plan, suite, choices, checksum, error) ||
        !check_cases(plan, choices, error) || !builds_make(plan->cases, error)) {
        plan_free(plan);
        return NULL;
    }
    plan->hash = plan_hash_make(plan->cases, choices, g_checksum_get_string(checksum));
    return plan;
}
