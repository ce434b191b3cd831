#include "bench/lab/plan/contestants.h"

#include "bench/core/base/format.h"
#include "bench/core/base/words.h"
#include "bench/lab/analyze/benchmark_name.h"

static void free_contestant(gpointer item) {
    Contestant *contestant = item;
    g_free(contestant->name);
    subject_unref(contestant->subject);
    g_free(contestant);
}

static gboolean has_name(gconstpointer contestant, gconstpointer name) {
    return strcmp(((const Contestant *)contestant)->name, name) == 0;
}

static bool find(const Case *bench_case, const char *name, guint *index) {
    g_autofree char *shown = format_name(name);
    return g_ptr_array_find_with_equal_func(bench_case->contestants, shown, has_name, index);
}

/* Rows are told apart by their names alone, so no two contestants of a case may share one. A user's
 * variant may well be called `floor`. The later of the two then gets a remark. */
static char *unused_name(const Case *bench_case, const char *wanted, Role role) {
    g_autofree char *plain = format_name(wanted);
    const char *remark = role == ROLE_FLOOR ? "empty program" : "again";
    char *name = g_strdup(plain);
    for (guint number = 1; find(bench_case, name, NULL); number++) {
        g_free(name);
        name = number == 1 ? g_strdup_printf("%s (%s)", plain, remark)
                           : g_strdup_printf("%s (%s, %u)", plain, remark, number);
    }
    return name;
}

static Contestant *add(const Case *bench_case, const char *name, Role role, const Subject *subject,
                       const Contestant *original) {
    Contestant *contestant = g_new(Contestant, 1);
    *contestant = (Contestant){unused_name(bench_case, name, role), role, subject_ref(subject),
                               original, NULL};
    g_ptr_array_add(bench_case->contestants, contestant);
    return contestant;
}

/* Finds a variant that was asked for twice. It compares the subjects' names, since the printed
 * names of two different variants can be equal. */
static bool has_subject_named(const Case *bench_case, const char *name) {
    for (guint i = 0; i < bench_case->contestants->len; i++) {
        if (strcmp(case_member(bench_case, i)->subject->name, name) == 0) {
            return true;
        }
    }
    return false;
}

static bool add_variant(const Case *bench_case, const char *name, VariantDefaults defaults,
                        GError **error) {
    g_autoptr(Subject) subject = task_variant(bench_case->workload->task, name, defaults, error);
    if (subject == NULL) {
        return false;
    }
    if (!isa_supported(subject_isa(subject))) {
        say("%s leaves out %s: this machine lacks that instruction set", bench_case->name, name);
    } else if (outcome_ok(&subject->unfit) && !subject_has_timer(subject, bench_case->timer)) {
        say("%s leaves out %s: a whole program has no kernel timer", bench_case->name, name);
    } else if (!has_subject_named(bench_case, subject->name)) {
        add(bench_case, subject->name, ROLE_VARIANT, subject, NULL);
    }
    return true;
}

/* A name from the command line is skipped for the problems that do not have it. */
static bool add_variants(const Case *bench_case, const Choices *choices, VariantDefaults defaults,
                         GError **error) {
    const Workload *workload = bench_case->workload;
    const Task *task = workload->task;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (char **name = choices->variants != NULL ? choices->variants : workload->variants;
         *name != NULL; name++) {
        if (strcmp(*name, "all") == 0) {
            strv_builder_add_all(builder, task->variants);
        } else {
            g_strv_builder_add(builder, *name);
        }
    }
    if (choices->variants == NULL && workload->baseline != NULL) {
        g_strv_builder_add(builder, workload->baseline);
    }
    g_auto(GStrv) names = g_strv_builder_end(builder);
    if (!task_build_variants(task, names, defaults.threads, error)) {
        return false;
    }
    for (char **name = names; *name != NULL; name++) {
        if (task_has_variant(task, *name, NULL) &&
            !add_variant(bench_case, *name, defaults, error)) {
            return false;
        }
    }
    return true;
}

static void add_peers(const Case *bench_case, VariantDefaults defaults) {
    for (char **name = bench_case->workload->peers; *name != NULL; name++) {
        g_autoptr(Subject) peer =
            task_peer(bench_case->workload->task, *name, bench_case->phase, defaults);
        if (peer != NULL) {
            add(bench_case, *name, peer->solves_nothing ? ROLE_FLOOR : ROLE_PEER, peer, NULL);
        } else {
            say("%s leaves out %s: this build has no such peer for the phase %s", bench_case->name,
                *name, bench_case->phase.name);
        }
    }
}

/* A solution for the judge need not survive a larger input, unless its author supplies one. */
static bool suits_programs(const Case *bench_case) {
    const InputOrder order = sweep_order(bench_case->workload, &bench_case->point, 1);
    return task_is_within_judge(bench_case->workload->task, &order);
}

static Role role_of(const Subject *subject) {
    if (subject->kind == SUBJECT_VARIANT) {
        return ROLE_VARIANT;
    }
    return subject_has_worker(subject) ? ROLE_SOLVER : ROLE_PROGRAM;
}

/* A solver is timed whole by the kernel timer, and a program by the process timer. Each was opened
 * once for every number of threads. */
static bool add_user_code(const Case *bench_case, const GPtrArray *subjects, uint32_t threads,
                          bool may_be_large, GError **error) {
    for (guint i = 0; i < subjects->len && bench_case->phase.kind == PHASE_TOTAL; i++) {
        const Subject *subject = g_ptr_array_index(subjects, i);

        if (!subject_has_timer(subject, bench_case->timer) || subject->threads != threads) {
            continue;
        }
        if (find(bench_case, subject->name, NULL)) {
            return failure(error, EXIT_USAGE,
                           "two variants or programs are called '%s'; give one as ./%s",
                           subject->name, subject->name);
        }
        if (may_be_large || suits_programs(bench_case)) {
            add(bench_case, subject->name, role_of(subject), subject, NULL);
        } else {
            say("%s leaves out %s: it is beyond the judge's limits", bench_case->name,
                subject->name);
        }
    }
    return true;
}

static void join_as_ladder(const Case *bench_case) {
    for (guint i = 1; i < bench_case->contestants->len; i++) {
        ((Contestant *)case_member(bench_case, i))->original = case_member(bench_case, i - 1);
    }
}

/* The benchmarks of one program go by their own names. Where builds meet on one benchmark, they go
 * by the names of the builds. */
static void add_benchmarks(const Case *bench_case, const Subject *program) {
    const GPtrArray *benchmarks = bench_case->workload->benchmarks;
    for (guint i = 0; i < benchmarks->len; i++) {
        g_auto(BenchmarkName) split = benchmark_name_split(benchmarks->pdata[i]);
        const char *name = bench_case->matching == MATCH_EACH_OTHER ? split.variant : program->name;
        add(bench_case, name, ROLE_BENCHMARK, program, NULL)->benchmark = benchmarks->pdata[i];
    }
}

static void add_matched(const Case *bench_case, const Choices *choices) {
    const guint first = 2 * bench_case->pair;
    const guint end = choices->matching == MATCH_IN_PAIRS ? first + 2 : choices->user_code->len;
    for (guint i = first; i < end; i++) {
        const Subject *subject = g_ptr_array_index(choices->user_code, i);
        if (bench_case->workload->benchmarks != NULL) {
            add_benchmarks(bench_case, subject);
        } else {
            add(bench_case, subject->name, role_of(subject), subject, NULL);
        }
    }
    if (choices->matching == MATCH_IN_SEQUENCE) {
        join_as_ladder(bench_case);
    }
}

/* The suite's choice if it races, else the problem's baseline, else the first one named. */
static void move_baseline_first(const Case *bench_case) {
    const char *const wishes[] = {bench_case->workload->baseline,
                                  bench_case->workload->task->baseline};
    guint found = 0;
    for (size_t i = 0; i < COUNT_OF(wishes); i++) {
        if (wishes[i] != NULL && find(bench_case, wishes[i], &found)) {
            g_ptr_array_insert(bench_case->contestants, 0,
                               g_ptr_array_steal_index(bench_case->contestants, found));
            return;
        }
    }
}

static void add_twin(const Case *bench_case, const Contestant *original, const Build *build,
                     guint number) {
    const Subject *own = original->subject;
    if (strcmp(own->built->variant, "fastest") != 0 &&
        *build_role(build, own->problem->name, own->built->variant, NULL) == '\0') {
        return;
    }
    g_autofree char *name = number == 1 ? g_strconcat(original->name, "@against", NULL)
                                        : g_strdup_printf("%s@against-%u", original->name, number);
    g_autoptr(Subject) twin = subject_variant(
        own->problem, own->built->variant, (VariantDefaults){build, own->built->isa, own->threads});
    add(bench_case, name, ROLE_AGAINST, twin, original);
}

static void add_twins(const Case *bench_case, const GPtrArray *builds) {
    const guint originals = bench_case->contestants->len;
    const Contestant *baseline = case_member(bench_case, 0);
    g_autofree char *name = g_strconcat(baseline->name, "@control", NULL);
    add(bench_case, name, ROLE_CONTROL, baseline->subject, baseline);
    for (guint b = 0; b < builds->len; b++) {
        for (guint i = 0; i < originals; i++) {
            if (case_member(bench_case, i)->subject->kind == SUBJECT_VARIANT) {
                add_twin(bench_case, case_member(bench_case, i), g_ptr_array_index(builds, b),
                         b + 1);
            }
        }
    }
}

bool contestants_choose(Case *bench_case, const Choices *choices, GError **error) {
    bench_case->contestants = g_ptr_array_new_with_free_func(free_contestant);
    if (choices->matching != MATCH_WITH_VARIANTS) {
        add_matched(bench_case, choices);
        return true;
    }
    VariantDefaults defaults = choices->defaults;
    if (bench_case->point.threads != 0) {
        defaults.threads = bench_case->point.threads;
    }
    if (!add_variants(bench_case, choices, defaults, error)) {
        return false;
    }
    /* In a folder that has only inputs and answers, the user's code is the whole field. */
    if (bench_case->workload->task->baseline == NULL) {
        return add_user_code(bench_case, choices->user_code, defaults.threads, true, error);
    }
    if (bench_case->contestants->len == 0) {
        return true;
    }
    if (bench_case->workload->is_ladder) {
        join_as_ladder(bench_case);
    }
    if (bench_case->timer == TIMER_KERNEL) {
        add_peers(bench_case, defaults);
    }
    if (!bench_case->workload->is_ladder) {
        move_baseline_first(bench_case);
    }
    add_twins(bench_case, choices->against);
    if (bench_case->timer == TIMER_PROCESS) {
        g_autoptr(Subject) empty = subject_empty(choices->defaults.build);
        add(bench_case, empty->name, ROLE_FLOOR, empty, NULL);
    }
    return add_user_code(bench_case, bench_case->workload->user_code, defaults.threads, true,
                         error) &&
           add_user_code(bench_case, choices->user_code, defaults.threads, false, error);
}
