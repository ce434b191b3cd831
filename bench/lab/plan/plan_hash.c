#include "bench/lab/plan/plan_hash.h"

#include <inttypes.h>

#include "bench/core/base/format.h"
#include "bench/core/process/cpu.h"

typedef enum { PART_OPTIONS, PART_FILES, PART_PROGRAMS, PART_BUILD, PART_CPU, PART_COUNT } HashPart;

static const char *const part_names[PART_COUNT] = {"the options or the suite", "the input files",
                                                   "the programs", "the build",
                                                   "the processor or the CPUs allowed"};

static void describe_case(const Case *bench_case, GString *text) {
    const Workload *workload = bench_case->workload;
    const Stopping *stopping = &bench_case->stopping;
    g_string_append_printf(text,
                           "%s\n%s %s %s %s %" PRId64 " %" PRId64 " %u %g %g %g %u %d %g %g %d\n",
                           bench_case->name, workload->task->name, timer_names[bench_case->timer],
                           bench_case->phase.name, workload->family != NULL ? workload->family : "",
                           bench_case->point.size, bench_case->point.steps, workload->inputs,
                           bench_case->budget_seconds, workload->sample_seconds,
                           workload->slice_seconds, stopping->rounds, stopping->decide,
                           stopping->margin, stopping->max_seconds, bench_case->takes_counts);
    g_string_append(text, workload->task->any_output ? "any output\n" : "");
    for (char **word = workload->generator; word != NULL && *word != NULL; word++) {
        g_string_append_printf(text, "%s\n", *word);
    }
    const Settings *settings = &bench_case->point.settings;
    for (guint i = 0; i < settings->count; i++) {
        g_string_append_printf(text, "%s=%s\n", settings->items[i].name, settings->items[i].value);
    }
}

static void describe_contestant(const Contestant *contestant, GString *const *parts) {
    const Subject *subject = contestant->subject;
    g_string_append_printf(parts[PART_OPTIONS], "%s\n%s %u %d\n", contestant->name,
                           isa_name(subject_isa(subject)), subject->threads, subject->rules);

    const bool is_rebuilt = subject->built != NULL && subject->built->access != NULL;
    if (!(subject_is_user_code(subject) || is_rebuilt) || subject->fingerprint == NULL) {
        return;
    }

    /* Each program is added only once. Otherwise a further workload would change this part too,
     * and the refusal would blame the programs. Its name counts, since two may have the same code,
     * and an edit may make one of them a copy of a third. */
    g_autofree char *line = g_strdup_printf("%s %s\n", subject->fingerprint, subject->name);
    if (strstr(parts[PART_PROGRAMS]->str, line) == NULL) {
        g_string_append(parts[PART_PROGRAMS], line);
    }
}

char *plan_hash_make(const GPtrArray *cases, const Choices *choices, const char *files_hash) {
    GString *parts[PART_COUNT];
    for (HashPart part = 0; part < PART_COUNT; part++) {
        parts[part] = g_string_new(NULL);
    }
    g_string_append_printf(parts[PART_OPTIONS], "%u\n", choices->seed);
    g_string_append(parts[PART_FILES], files_hash);
    bool has_threads = false;
    for (guint c = 0; c < cases->len; c++) {
        const Case *bench_case = g_ptr_array_index(cases, c);
        describe_case(bench_case, parts[PART_OPTIONS]);
        for (guint i = 0; i < bench_case->contestants->len; i++) {
            describe_contestant(case_member(bench_case, i), parts);
            has_threads |= case_member(bench_case, i)->subject->threads > 1;
        }
    }
    g_string_append(parts[PART_BUILD], choices->defaults.build->fingerprint);
    for (guint i = 0; i < choices->against->len; i++) {
        const Build *other = g_ptr_array_index(choices->against, i);
        g_string_append(parts[PART_BUILD], other->fingerprint);
    }
    /* Only threads care how many of the CPUs they are allowed, as by taskset. */
    g_autofree char *cpu = cpu_describe();
    g_string_append_printf(parts[PART_CPU], "%s %u", cpu, has_threads ? cpu_count_allowed() : 1);

    GString *whole = g_string_new(NULL);
    for (HashPart part = 0; part < PART_COUNT; part++) {
        g_autofree char *text = g_string_free(parts[part], FALSE);
        g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
        g_string_append_printf(whole, "%s%.10s", part == 0 ? "sha256:" : "-", hash);
    }
    return g_string_free(whole, FALSE);
}

char *plan_hash_describe_change(const char *earlier, const char *present) {
    g_auto(GStrv) before = g_strsplit(earlier, "-", -1);
    g_auto(GStrv) now = g_strsplit(present, "-", -1);
    if (g_strv_length(before) != PART_COUNT) {
        return g_strdup("the column 'plan'");
    }
    const char *changed[PART_COUNT];
    size_t count = 0;
    for (HashPart part = 0; part < PART_COUNT; part++) {
        if (strcmp(before[part], now[part]) != 0) {
            changed[count++] = part_names[part];
        }
    }
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < count; i++) {
        g_string_append_printf(text, "%s%s", format_list_separator(i, count), changed[i]);
    }
    return g_string_free(text, FALSE);
}
