#include "bench/lab/plan/builds.h"

#include "bench/core/base/pool.h"
#include "bench/core/subject/linkage.h"
#include "bench/core/subject/rebuild.h"

void builds_choose(Suite *suite, const Choices *choices) {
    g_autoptr(GHashTable) mentioned = g_hash_table_new(NULL, NULL);
    bool has_mentioned_usual_build = false;
    for (guint w = 0; w < suite->workloads->len; w++) {
        Workload *workload = suite_workload(suite, w);
        if (workload->compilers == NULL ||
            (choices->task != NULL && choices->task != workload->task)) {
            continue;
        }
        const bool has_twins = choices->against->len > 0 && task_has_peers(workload->task);
        GArray *kept = g_array_new(FALSE, FALSE, sizeof(ListedCompiler));
        for (guint i = 0; !has_twins && i < workload->compilers->len; i++) {
            const ListedCompiler *listed = &g_array_index(workload->compilers, ListedCompiler, i);
            if (listed->is_installed) {
                g_array_append_val(kept, *listed);
            } else if (g_hash_table_add(mentioned, (gpointer)listed->as_written)) {
                say("'%s' is left out: that compiler is not installed", listed->as_written);
            }
        }
        if (kept->len == 0 && !has_twins && !has_mentioned_usual_build) {
            has_mentioned_usual_build = true;
            say("a workload that is left without a compiler gets the usual build");
        }
        workload_set_compilers(workload, kept);
    }
}

typedef struct {
    Rebuild rebuild; /* it holds a reference to the subject */
    Subject *made;
} Job;

static void free_job(gpointer item) {
    Job *job = item;
    subject_unref((Subject *)job->rebuild.subject);
    g_clear_pointer(&job->made, subject_unref);
    g_free(job);
}

static bool run_job(void *jobs, guint index, GError **error) {
    Job *job = g_ptr_array_index((GPtrArray *)jobs, index);
    job->made = rebuild_make(job->rebuild, error);
    return job->made != NULL;
}

/* What a case asks of its contestants. The subject is left open. */
typedef Rebuild Wish(const Case *bench_case);

static Rebuild wish_for_compiler(const Case *bench_case) {
    const ListedCompiler *listed = bench_case->point.compiler;
    return (Rebuild){.timer = bench_case->timer,
                     .compiler = listed != NULL ? listed->line : (BuildLine){0}};
}

/* A library of a folder's `libs` may have no static archive. The program that needs it then starts
 * later than a static one, so its rivals are linked dynamically too. */
static Rebuild wish_for_linking(const Case *bench_case) {
    Rebuild rebuild = {.timer = bench_case->timer};
    for (guint i = 0; bench_case->timer == TIMER_PROCESS && i < bench_case->contestants->len; i++) {
        const Subject *subject = case_member(bench_case, i)->subject;
        g_autofree char *words =
            subject->source != NULL ? build_lines_join(&subject->source->lines) : g_strdup("");
        rebuild.is_dynamic |= *words != '\0' && linkage_is_dynamic(subject);
    }
    return rebuild;
}

static bool grant(const GPtrArray *cases, Wish *wish, GError **error) {
    g_autoptr(GPtrArray) jobs = g_ptr_array_new_with_free_func(free_job);
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) by_contestant = g_hash_table_new(NULL, NULL);
    for (guint c = 0; c < cases->len; c++) {
        const Case *bench_case = g_ptr_array_index(cases, c);
        Rebuild rebuild = wish(bench_case);
        for (guint i = 0; i < bench_case->contestants->len; i++) {
            const Contestant *contestant = case_member(bench_case, i);
            rebuild.subject = contestant->subject;
            g_autofree char *key = rebuild_key(rebuild);
            if (key == NULL) {
                continue;
            }
            Job *job = g_hash_table_lookup(by_key, key);
            if (job == NULL) {
                job = g_memdup2(&(Job){rebuild, NULL}, sizeof *job);
                subject_ref(rebuild.subject);
                g_ptr_array_add(jobs, job);
                g_hash_table_insert(by_key, g_steal_pointer(&key), job);
            }
            g_hash_table_insert(by_contestant, (gpointer)contestant, job);
        }
    }
    if (!pool_run(jobs->len, run_job, jobs, "compiling", error)) {
        return false;
    }
    g_autoptr(GList) contestants = g_hash_table_get_keys(by_contestant);
    for (const GList *item = contestants; item != NULL; item = item->next) {
        Contestant *contestant = item->data;
        const Job *job = g_hash_table_lookup(by_contestant, contestant);
        g_autoptr(Subject) earlier = contestant->subject;
        contestant->subject = rebuild_apply(earlier, job->made);
    }
    return true;
}

bool builds_make(const GPtrArray *cases, GError **error) {
    return grant(cases, wish_for_compiler, error) && grant(cases, wish_for_linking, error);
}
