#include "bench/explain/counts.h"

#include <math.h>

#include "bench/subject/answers.h"
#include "bench/subject/runner.h"
#include "bench/support/files.h"
#include "bench/support/paths.h"
#include "bench/support/scratch.h"
#include "bench/support/words.h"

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

/* The waiting of threads would not repeat. */
static Subject as_counted(const Subject *subject) {
    Subject counted = *subject;
    counted.isa = counts_isa(subject->isa);
    counted.threads = 1;
    return counted;
}

bool counts_run(const Subject *subject, Phase phase, const char *path, Counts *counts,
                GError **error) {
    counts_clear(counts);
    *counts = (Counts){.sample = sample_empty()};
    const Subject counted = as_counted(subject);
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    g_ptr_array_add(paths, (gpointer)path);
    const RunnerSpec spec = {.subject = &counted,
                             .paths = paths,
                             .limits = subject_limits_by_wall(subject, PLAIN_SECONDS),
                             .phase = phase,
                             .load_seconds = PLAIN_SECONDS,
                             .counts_usage = true};
    g_auto(Runner) runner = {0};
    if (!runner_open(&runner, spec, error) || !runner_solve(&runner, error) ||
        !runner_collect(&runner, error)) {
        return false;
    }
    counts->answer = answer_parse(runner_output(&runner, 0));
    counts->cpu_ns = runner.sample.figures[FIGURE_CPU_NS];
    take_figures(&runner.sample, &counts->sample);
    if (subject_has_worker(subject)) {
        /* The page faults are those of a timed solve, whose memory is warm. */
        if (!runner_time(&runner, (Slice){.warm_ups = 2, .passes = 1}, error)) {
            return false;
        }
        take_figures(&runner.sample, &counts->sample);
    }
    counts->outcome = runner.outcome;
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

/* The plain run went well, so whatever fails here is valgrind's doing. */
static bool simulate(const Subject *subject, Phase phase, const char *path,
                     const char *const *options, Counts *counts, GError **error) {
    g_autofree char *folder = scratch_new_folder(error);
    if (folder == NULL) {
        return false;
    }
    g_autofree char *output = g_build_filename(folder, "callgrind.out", NULL);
    g_auto(GStrv) wrapper = callgrind_command(output, options);
    const Subject counted = as_counted(subject);
    const double seconds = PLAIN_SECONDS + SLOWDOWN * counts->cpu_ns / 1e9;
    const RunnerSpec spec = {.subject = &counted,
                             .limits.seconds = seconds,
                             .phase = phase,
                             .load_seconds = seconds,
                             .wrapper = (const char *const *)wrapper,
                             .wrapper_folder = folder};
    g_auto(Runner) runner = {0};
    if (!runner_run(&runner, spec, path, error)) {
        return false;
    }
    if (!outcome_ok(&runner.outcome)) {
        return failure(error, EXIT_SYSTEM,
                       "valgrind cannot run %s, which runs without it: it %s. valgrind has no "
                       "AVX-512, which -march=native may use",
                       subject->name, runner.outcome.detail);
    }
    return read_profile(output, counts, error);
}

/* A stripped program has no `main` to count from, and is counted whole. */
bool counts_simulate(const Subject *subject, Phase phase, const char *path, Counts *counts,
                     GError **error) {
    if (subject_has_worker(subject)) {
        return simulate(subject, phase, path, WORDS("--instr-atstart=no", "--collect-atstart=no"),
                        counts, error);
    }
    return simulate(subject, phase, path, WORDS("--toggle-collect=main"), counts, error) &&
           (counts->sample.figures[FIGURE_INSTRUCTIONS] > 0 ||
            simulate(subject, phase, path, WORDS(NULL), counts, error));
}
