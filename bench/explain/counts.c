#include "bench/explain/counts.h"

#include <math.h>

#include "bench/helpers/usage.h"
#include "bench/subject/answers.h"
#include "bench/subject/worker.h"
#include "bench/support/files.h"
#include "bench/support/paths.h"
#include "bench/support/scratch.h"

static const double PLAIN_SECONDS = 60;
static const double SLOWDOWN = 1000;

void counts_clear(Counts *counts) {
    g_clear_pointer(&counts->profile, profile_free);
}

static bool is_machine_code(const Subject *program) {
    static const char *const starters[] = {"sh",   "bash", "dash", "env",
                                           "node", "perl", "ruby", NULL};
    g_autofree char *name = g_path_get_basename(program->argv[0]);
    g_autoptr(GString) start = file_read(program->argv[0], 4, NULL);
    return start != NULL && strcmp(start->str, "\177ELF") == 0 && !g_strv_contains(starters, name);
}

bool counts_possible(const Subject *subject, GError **error) {
    if (subject->kind == SUBJECT_PROGRAM &&
        (subject->language->command != NULL || subject->language->has_threads ||
         !is_machine_code(subject))) {
        return failure(error, EXIT_USAGE,
                       "valgrind counts machine code, so for %s it would see only the interpreter "
                       "or the runtime. "
                       "Counts need C, C++ or a compiled program; 'gridlab diff' can time any",
                       subject->name);
    }
    g_autofree char *valgrind = paths_tool("valgrind", "valgrind", error);
    return valgrind != NULL &&
           (subject->build == NULL || strcmp(build_fact(subject->build, "callgrind"), "yes") == 0 ||
            failure(error, EXIT_SYSTEM,
                    "%s was built without valgrind's headers, or with a sanitizer; install the "
                    "package valgrind, and build it anew",
                    subject->build->gbench));
}

Isa counts_isa(Isa wanted) {
    return wanted == ISA_AVX512 ? ISA_AVX2 : wanted;
}

static void take_figures(const Sample *from, Sample *to) {
    for (Figure figure = FIGURE_FIRST_COUNT; figure < FIGURE_COUNT; figure++) {
        to->figures[figure] =
            isnan(from->figures[figure]) ? to->figures[figure] : from->figures[figure];
    }
}

static bool run_worker(const Subject *subject, Phase phase, const char *path,
                       const char *const *wrapper, double seconds, Counts *counts, GError **error) {
    Subject counted = *subject;
    counted.isa = counts_isa(subject->isa);
    counted.threads = 1; /* the waiting of threads would not repeat */
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    g_ptr_array_add(paths, (gpointer)path);
    g_auto(Worker) worker = {0};
    const WorkerSpec spec = {.subject = &counted,
                             .phase = phase,
                             .paths = paths,
                             .load_seconds = seconds,
                             .counts_usage = wrapper == NULL,
                             .wrapper = wrapper};
    if (!worker_open(&worker, spec, error) || !worker_count(&worker, seconds, error)) {
        return false;
    }
    if (wrapper == NULL) {
        counts->cpu_ns = worker.reply.sample.figures[FIGURE_CPU_NS];
        take_figures(&worker.reply.sample, &counts->sample);
        if (!worker_answers(&worker, seconds, error)) {
            return false;
        }
        counts->answer = worker.reply.answer_count > 0 ? worker.reply.answers[0] : counts->answer;
        /* As in a timed solve, whose memory is warm. */
        if (!worker_time(&worker, (Slice){.warm_ups = 2, .passes = 1}, 3 * seconds, error)) {
            return false;
        }
        counts->sample.figures[FIGURE_PAGE_FAULTS] =
            worker.reply.sample.figures[FIGURE_PAGE_FAULTS];
    }
    counts->outcome = worker.outcome;
    return worker_close(&worker, error);
}

/* A static program, or one that ends by _exit, leaves no file. One that forks leaves several
 * records, and the last is that of the process that outlived the others. */
static void read_usage(const char *path, Sample *sample) {
    g_autoptr(GString) bytes = file_read(path, SIZE_MAX, NULL);
    Usage usage;
    if (bytes != NULL && bytes->len >= sizeof usage) {
        memcpy(&usage, bytes->str + bytes->len - sizeof usage, sizeof usage);
        sample->figures[FIGURE_ALLOCATIONS] = (double)usage.allocations;
        sample->figures[FIGURE_ALLOCATED_BYTES] = (double)usage.allocated_bytes;
        sample->figures[FIGURE_PEAK_HEAP_BYTES] = (double)usage.peak_heap_bytes;
        sample->figures[FIGURE_PEAK_STACK_BYTES] = (double)usage.peak_stack_bytes;
    }
}

bool counts_run(const Subject *subject, Phase phase, const char *path, Counts *counts,
                GError **error) {
    counts_clear(counts);
    *counts = (Counts){.sample = sample_empty()};
    if (subject->kind != SUBJECT_PROGRAM) {
        return run_worker(subject, phase, path, NULL, PLAIN_SECONDS, counts, error);
    }
    g_autofree char *record = scratch_path("usage");
    g_autofree char *setting = g_strconcat(USAGE_FILE "=", record, NULL);
    g_auto(GStrv) environment = paths_usage_environment(setting);
    const ChildCommand command = {(const char *const *)subject->argv, path,
                                  (const char *const *)environment,
                                  subject_limits_by_wall(subject, PLAIN_SECONDS)};
    g_auto(Child) child = {0};
    remove(record);
    if (!child_run(command, &child, error)) {
        return false;
    }
    counts->outcome = outcome_of_ending(&child.report);
    counts->answer = answer_parse(child.output);
    counts->cpu_ns = (double)child.report.cpu_ns;
    counts->sample.figures[FIGURE_PAGE_FAULTS] = (double)child.report.page_faults;
    read_usage(record, &counts->sample);
    return true;
}

/* The caches have fixed sizes, or the counts would follow the machine. */
static GStrv callgrind_command(const char *output, const char *const *more) {
    g_autoptr(GString) option = g_string_new(output);
    g_string_replace(option, "%", "%%", 0);
    g_string_prepend(option, "--callgrind-out-file=");
    g_autoptr(GStrvBuilder) argv = g_strv_builder_new();
    g_strv_builder_add_many(argv, "valgrind", "--command-line-only=yes", "--tool=callgrind",
                            "--quiet", "--vgdb=no", "--main-stacksize=268435456", "--cache-sim=yes",
                            "--branch-sim=yes", "--I1=32768,8,64", "--D1=32768,8,64",
                            "--LL=8388608,16,64", "--compress-strings=no", "--compress-pos=no",
                            "--separate-recs=1", option->str, NULL);
    g_strv_builder_addv(argv, (const char **)more);
    return g_strv_builder_end(argv);
}

static bool read_profile(const char *output, Counts *counts, GError **error) {
    g_autoptr(GError) cause = NULL;
    g_autoptr(GString) text = file_read(output, SIZE_MAX, NULL);
    counts_clear(counts);
    counts->profile = profile_parse(text != NULL ? text->str : "", &cause);
    if (counts->profile == NULL) {
        return scratch_check_space(NULL, error) &&
               failure(error, EXIT_SYSTEM, "%s", cause->message);
    }
    take_figures(&counts->profile->totals, &counts->sample);
    return true;
}

static bool simulate_program(const Subject *program, const char *path, const char *output,
                             bool from_main, double seconds, Counts *counts, GError **error) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    if (from_main) {
        g_strv_builder_add(builder, "--toggle-collect=main");
    }
    g_strv_builder_addv(builder, (const char **)program->argv);
    g_auto(GStrv) more = g_strv_builder_end(builder);
    g_auto(GStrv) argv = callgrind_command(output, (const char *const *)more);
    g_auto(Child) child = {0};
    return child_run((ChildCommand){(const char *const *)argv,
                                    path,
                                    (const char *const[]){"LD_BIND_NOW=1", NULL},
                                    {.seconds = seconds}},
                     &child, error) &&
           (child_succeeded(&child) || child_blame_tool(&child, "valgrind", error)) &&
           read_profile(output, counts, error);
}

/* The plain run went well, so whatever fails here is valgrind's doing. A stripped program has no
 * `main` to count from, and is counted whole. */
bool counts_simulate(const Subject *subject, Phase phase, const char *path, Counts *counts,
                     GError **error) {
    g_autofree char *output = scratch_path("callgrind.out");
    const double seconds = PLAIN_SECONDS + SLOWDOWN * counts->cpu_ns / 1e9;
    remove(output);
    if (subject->kind == SUBJECT_PROGRAM) {
        return simulate_program(subject, path, output, true, seconds, counts, error) &&
               (counts->sample.figures[FIGURE_INSTRUCTIONS] > 0 ||
                simulate_program(subject, path, output, false, seconds, counts, error));
    }
    g_auto(GStrv) wrapper = callgrind_command(
        output, (const char *const[]){"--instr-atstart=no", "--collect-atstart=no", NULL});
    return run_worker(subject, phase, path, (const char *const *)wrapper, seconds, counts, error) &&
           (outcome_ok(&counts->outcome) ||
            failure(error, EXIT_SYSTEM,
                    "valgrind cannot run %s, which runs without it: it %s. valgrind has no "
                    "AVX-512, which -march=native may use",
                    subject->name, counts->outcome.detail)) &&
           read_profile(output, counts, error);
}
