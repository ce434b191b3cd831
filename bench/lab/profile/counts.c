#include "bench/lab/profile/counts.h"

#include <elf.h>
#include <math.h>

#include "bench/core/base/files.h"
#include "bench/core/base/interrupt.h"
#include "bench/core/base/paths.h"
#include "bench/core/base/scratch.h"
#include "bench/core/base/words.h"
#include "bench/core/subject/runner.h"
#include "bench/lab/profile/callgrind_file.h"

static const double PLAIN_SECONDS = 60;
static const double SLOWDOWN = 1000;
static const double LONG_SOLVE_NS = 20e6;

void counts_clear(Counts *counts) {
    if (counts->output != NULL) {
        g_string_free(g_steal_pointer(&counts->output), TRUE);
    }
    g_clear_pointer(&counts->profile, profile_free);
    g_clear_pointer(&counts->note, g_free);
    if (counts->callgrind_file != NULL) {
        g_string_free(g_steal_pointer(&counts->callgrind_file), TRUE);
    }
}

/* Whether counts would be those of an interpreter or a virtual machine, and not of the code. */
static bool has_runtime(const Subject *subject) {
    if (subject->kind != SUBJECT_PROGRAM) {
        return false;
    }
    if (subject->language->command != NULL || subject->language->has_threads) {
        return true;
    }
    g_autofree char *executable = subject_executable(subject, 0);
    if (executable == NULL || !file_starts_with(executable, ELFMAG)) {
        return true;
    }
    g_autofree char *name = g_path_get_basename(executable);
    return g_strv_contains(WORDS("sh", "bash", "dash", "zsh", "env", "node", "perl", "ruby"), name);
}

static bool check_countable(const Subject *subject, GError **error) {
    if (has_runtime(subject)) {
        return failure(error, EXIT_USAGE, "valgrind would see only the interpreter or the runtime");
    }
    g_autofree char *valgrind = paths_tool("valgrind", "valgrind", error);
    if (valgrind == NULL) {
        return false;
    }
    if (subject->build != NULL && strcmp(build_fact(subject->build, "callgrind"), "yes") != 0) {
        return failure(error, EXIT_SYSTEM,
                       "%s was built without valgrind's headers, or with a sanitizer; install the "
                       "package valgrind, and build it anew",
                       subject->build->gbench);
    }
    return true;
}

Isa counts_isa(Isa wanted) {
    return wanted == ISA_AVX512 ? ISA_AVX2 : wanted;
}

static void take_figures(const Sample *from, Sample *to) {
    for (Figure figure = FIGURE_FIRST_COUNT; figure < FIGURE_COUNT; figure++) {
        if (!isnan(from->figures[figure])) {
            to->figures[figure] = from->figures[figure];
        }
    }
}

/* A variant is counted on one thread, because the instructions that threads spend on waiting for
 * each other differ from run to run. */
static Subject on_one_thread(const Subject *subject) {
    Subject counted = *subject;
    counted.threads = 1;
    return counted;
}

bool counts_run(const Subject *subject, Phase phase, const char *path, Counts *counts,
                GError **error) {
    counts_clear(counts);
    *counts = (Counts){.sample = sample_empty()};
    const Subject counted = on_one_thread(subject);
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    g_ptr_array_add(paths, (gpointer)path);
    const RunnerSpec spec = {.subject = &counted,
                             .paths = paths,
                             .limits = subject_limits_by_wall(
                                 subject, subject_runs_as_typed(subject) ? 0 : PLAIN_SECONDS),
                             .is_first_run = true,
                             .phase = phase,
                             .load_seconds = PLAIN_SECONDS,
                             .counts_usage = !has_runtime(subject)};
    g_auto(Runner) runner = {0};
    if (!runner_open(&runner, spec, error) || !runner_solve(&runner, error) ||
        !runner_collect(&runner, error)) {
        return false;
    }
    counts->output = g_ptr_array_steal_index(runner.outputs, 0);
    counts->cpu_ns = runner.sample.figures[FIGURE_CPU_NS];
    take_figures(&runner.sample, &counts->sample);
    if (subject_has_worker(subject)) {
        /* The page faults are those of a timed solve, whose memory is warm. */
        if (!runner_time(&runner,
                         (Slice){.warm_ups = counts->cpu_ns < LONG_SOLVE_NS ? 2 : 1, .passes = 1},
                         error)) {
            return false;
        }
        take_figures(&runner.sample, &counts->sample);
    }
    counts->has_threads = runner.has_threads;
    if (runner.has_threads) {
        /* only the first thread's is known */
        counts->sample.figures[FIGURE_PEAK_STACK_BYTES] = NAN;
    }
    counts->outcome = runner.outcome;
    return true;
}

/* The simulated caches have fixed sizes, so that the counts are the same on every machine. Each
 * process writes files of its own, and does so before a fork too, or the child would report its
 * parent's counts again. A worker turns the instrumentation on for its solve. */
static GStrv callgrind_command(const char *folder, bool for_worker) {
    g_autoptr(GString) output = g_string_new(folder);
    g_string_replace(output, "%", "%%", 0);
    g_string_prepend(output, "--callgrind-out-file=");
    g_string_append(output, "/%p");
    return g_strdupv((char **)WORDS(
        "valgrind", "--command-line-only=yes", "--tool=callgrind", "--quiet", "--vgdb=no",
        "--main-stacksize=268435456", "--cache-sim=yes", "--branch-sim=yes", "--I1=32768,8,64",
        "--D1=32768,8,64", "--LL=8388608,16,64", "--compress-strings=no", "--compress-pos=no",
        "--separate-recs=1", "--trace-children=yes", "--dump-before=fork", output->str,
        for_worker ? "--instr-atstart=no" : "--instr-atstart=yes"));
}

/* callgrind counts `rep stos` and `rep movs` once for each byte, so the C library must not use
 * them. Threads must not spin while they wait, and no server is asked for line tables. */
static GStrv callgrind_environment(const Subject *subject) {
    g_autoptr(GStrvBuilder) settings = g_strv_builder_new();
    strv_builder_add_all(settings, subject->environment);
    g_strv_builder_add_many(settings,
                            "GLIBC_TUNABLES=glibc.cpu.x86_rep_stosb_threshold=0x7fffffffffff:"
                            "glibc.cpu.x86_rep_movsb_threshold=0x7fffffffffff",
                            "OMP_WAIT_POLICY=passive", "DEBUGINFOD_URLS=", NULL);
    return g_strv_builder_end(settings);
}

static bool read_profile(const char *folder, Counts *counts, GError **error) {
    g_autoptr(GString) all = g_string_new(NULL);
    g_autoptr(GPtrArray) paths = file_list(folder, "");
    for (guint i = 0; i < paths->len; i++) {
        g_autoptr(GString) text = file_read(g_ptr_array_index(paths, i), SIZE_MAX, error);
        if (text == NULL) {
            return false;
        }
        g_string_append(all, text->str);
    }
    counts->profile = profile_parse(all->str, error);
    if (counts->profile == NULL) {
        return false;
    }
    counts->callgrind_file = g_steal_pointer(&all);
    take_figures(&counts->profile->totals, &counts->sample);
    return true;
}

static bool simulate(const Subject *subject, Phase phase, const char *path, Counts *counts,
                     GError **error) {
    g_autofree char *folder = scratch_new_folder(error);
    if (folder == NULL) {
        return false;
    }
    g_auto(GStrv) wrapper = callgrind_command(folder, subject_has_worker(subject));
    g_auto(GStrv) environment = callgrind_environment(subject);
    Subject counted = on_one_thread(subject);
    BuiltPart narrowed;
    if (subject->built != NULL) {
        narrowed = *subject->built;
        narrowed.isa = counts_isa(narrowed.isa);
        counted.built = &narrowed;
    }
    counted.environment = environment;
    const double seconds = PLAIN_SECONDS + SLOWDOWN * counts->cpu_ns / 1e9;
    const RunnerSpec spec = {.subject = &counted,
                             .limits.seconds = seconds,
                             .phase = phase,
                             .load_seconds = seconds,
                             .wrapper = (const char *const *)wrapper,
                             .writable_folder = folder};
    g_auto(Runner) runner = {0};
    if (!runner_run(&runner, spec, path, error)) {
        return false;
    }
    if (!outcome_ok(&runner.outcome)) {
        return failure(error, EXIT_SYSTEM,
                       "it runs, but under valgrind it %s. valgrind has no AVX-512, which "
                       "-march=native may use",
                       runner.outcome.detail);
    }
    return read_profile(folder, counts, error);
}

/* The plain run went well, so whatever fails here is valgrind's doing. */
bool counts_simulate(const Subject *subject, Phase phase, const char *path, Counts *counts,
                     GError **error) {
    counts_clear(counts); /* frees the output, and keeps the figures of the plain run */
    g_autoptr(GError) cause = NULL;
    if (check_countable(subject, &cause) && simulate(subject, phase, path, counts, &cause)) {
        return true;
    }
    counts->note = g_strdup(cause->message);
    return interrupt_check(error) && scratch_check_space(NULL, error);
}
