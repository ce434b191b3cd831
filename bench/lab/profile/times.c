#include "bench/lab/profile/times.h"

#include <inttypes.h>
#include <math.h>

#include "bench/core/base/interrupt.h"
#include "bench/core/base/paths.h"
#include "bench/core/base/scratch.h"
#include "bench/core/base/words.h"
#include "bench/core/libexec/clock.h"
#include "bench/core/libexec/predictor.h"
#include "bench/core/libexec/sampler.h"
#include "bench/core/process/cpu.h"
#include "bench/core/subject/runner.h"

static const double PATIENT_SECONDS = 600;
static const double TIMED_SECONDS = 0.05;

/* That long at this period gives thousands of samples, and so each share to within 2 points. */
static const double SAMPLED_SECONDS = 0.6;
static const double PERIOD_NS = 150e3;
static const double SHORTEST_PERIOD_NS = 30e3;
static const double MOST_SAMPLED_SECONDS = 0.9;
static const double MOST_SAMPLES = 4000;

/* A busy machine gives fewer samples. With fewer than this, a share could be off by over 7 points,
 * so the solve is sampled once more, for longer. */
static const double FEWEST_SAMPLES = 200;
static const double LONGEST_RETRY_SECONDS = 3;

/* This is the largest ratio of waiting to running. It keeps a cost within its type, whatever the
 * file of samples says. */
static const double MOST_WAITING = 1e9;

/* About what it takes to start a sampled process. */
static const double START_NS = 5e6;

void times_clear(Times *times) {
    g_clear_pointer(&times->profile, profile_free);
    g_clear_pointer(&times->callers, callers_free);
    g_clear_pointer(&times->note, g_free);
    g_clear_pointer(&times->loop, loop_free);
}

static RunnerSpec plain_spec(const Subject *subject, Phase phase) {
    return (RunnerSpec){.subject = subject,
                        .limits = subject_limits_by_wall(subject, PATIENT_SECONDS),
                        .discards_output = true,
                        .phase = phase,
                        .load_seconds = PATIENT_SECONDS};
}

/* What repeated solves took. The times are of one solve, and the least of any slice, since the
 * first is cold. */
typedef struct {
    double wall_ns, cpu_ns;
    double solves;
    bool has_threads;
} Repeated;

/* Repeats the solve for `seconds`, and at least once. A worker's slices double in length while they
 * are short, so that little of the time goes into requests. */
static bool repeat(RunnerSpec spec, const char *path, double seconds, Repeated *repeated,
                   GError **error) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    g_ptr_array_add(paths, (gpointer)path);
    spec.paths = paths;
    Slice slice = {.passes = 1, .flush_branches = predictor_flush_here().branches, .only_input = 1};
    g_auto(Runner) runner = {0};
    if (!runner_open(&runner, spec, error)) {
        return false;
    }
    const double end = clock_seconds() + seconds;
    *repeated = (Repeated){.wall_ns = INFINITY, .cpu_ns = INFINITY};
    do {
        const double started = clock_seconds();
        if (!runner_time(&runner, slice, error)) {
            return false;
        }
        repeated->wall_ns = fmin(repeated->wall_ns, runner.sample.figures[FIGURE_WALL_NS]);
        repeated->cpu_ns = fmin(repeated->cpu_ns, runner.sample.figures[FIGURE_CPU_NS]);
        repeated->solves += subject_has_worker(spec.subject) ? (double)slice.passes : 1;
        repeated->has_threads |= runner.has_threads;
        if (clock_seconds() - started < fmin(seconds / 20, 0.1)) {
            slice.passes = MIN(2 * slice.passes, 1 << 20);
        }
    } while (outcome_ok(&runner.outcome) && clock_seconds() < end);
    if (outcome_ok(&runner.outcome)) {
        return runner_close(&runner, error);
    }
    const char *messages = runner.child->messages != NULL ? runner.child->messages : "";
    if (spec.wrapper != NULL && *messages != '\0') {
        return failure(error, EXIT_SYSTEM, "%.*s", (int)strcspn(messages, "\n"), messages);
    }
    return failure(error, EXIT_WRONG, "%s failed when it was run again: %s", spec.subject->name,
                   runner.outcome.detail);
}

typedef struct {
    double period_ns, seconds;
} Rate;

/* Between two solves the predictor is flushed, and a program is started anew. No samples are taken
 * then. The smaller the share of the time that is left for solving, the shorter the period must be.
 * Once the period is at its shortest, the sampling goes on for longer instead. */
static Rate choose_rate(const Subject *subject, double solve_ns) {
    const double between_ns =
        predictor_flush_here().nanoseconds + (subject_has_worker(subject) ? 0 : START_NS);
    const double ideal_ns = PERIOD_NS * solve_ns / (solve_ns + between_ns);
    if (ideal_ns >= SHORTEST_PERIOD_NS) {
        return (Rate){fmax(ideal_ns, solve_ns / MOST_SAMPLES), SAMPLED_SECONDS};
    }
    return (Rate){SHORTEST_PERIOD_NS,
                  fmin(SAMPLED_SECONDS * SHORTEST_PERIOD_NS / ideal_ns, MOST_SAMPLED_SECONDS)};
}

/* Returns the part of a solve's time in which some thread runs. For one thread that is the CPU
 * time. Threads that run at once use more CPU time than passes, so for them it is the wall time
 * less the waiting, and at least the CPU time divided among all CPUs. */
static double running_ns(const Repeated *plain, double waiting_ns) {
    const double serial_ns = fmin(plain->cpu_ns, plain->wall_ns);
    if (!plain->has_threads) {
        return serial_ns;
    }
    return fmin(serial_ns, fmax(plain->wall_ns - waiting_ns, plain->cpu_ns / cpu_count_allowed()));
}

/* Being sampled slows a running thread, and a busy machine does too, but neither lengthens a sleep.
 * So the two kinds of sample are not simply counted together. The waiting of a sampled solve is set
 * against the running of a plain one, and gets the cost that is in that proportion. Returns that
 * cost. */
static uint64_t add_waiting(Profile *profile, double waiting_ns, const Repeated *plain,
                            Times *times) {
    const double ratio = fmin(waiting_ns / fmax(running_ns(plain, waiting_ns), 1), MOST_WAITING);
    const uint64_t cost = (uint64_t)ceil(ratio * (double)MAX(profile->cost, 1));
    if (cost > 0) {
        profile_add(profile, (Place){.function = WAITING_NAME, .function_file = ""}, cost);
    }
    times->waiting_percent = profile_percent(profile, cost);
    return cost;
}

/* Repeats the solve under the sampler. A worker flushes the predictor by itself, and marks when it
 * is solving. For a program the sampler does the flush, and samples the whole run. */
static Samples *take_samples(RunnerSpec spec, const char *path, Rate rate, Repeated *disturbed,
                             GError **error) {
    g_autofree char *folder = scratch_new_folder(error);
    if (folder == NULL) {
        return NULL;
    }
    const bool has_worker = subject_has_worker(spec.subject);
    g_autofree char *sampler = paths_helper("sampler");
    g_autofree char *file = g_build_filename(folder, "samples", NULL);
    g_autofree char *period = g_strdup_printf("%.0f", rate.period_ns);
    g_autofree char *flush =
        g_strdup_printf("%" PRIu64, has_worker ? 0 : predictor_flush_here().branches);
    spec.wrapper = WORDS(sampler, file, period, flush, has_worker ? SAMPLER_MARKED : SAMPLER_ALL);
    spec.writable_folder = folder;
    return repeat(spec, path, rate.seconds, disturbed, error) ? samples_read(file, error) : NULL;
}

static uint64_t count_samples(const Samples *samples) {
    return samples->stacks->len + samples->waiting.samples;
}

static bool sample(RunnerSpec spec, const char *path, const Repeated *plain, bool with_loop,
                   Times *times, GError **error) {
    Rate rate = choose_rate(spec.subject, times->solve_ns);
    Repeated disturbed;
    g_autoptr(Samples) samples = take_samples(spec, path, rate, &disturbed, error);
    if (samples != NULL && (double)count_samples(samples) < FEWEST_SAMPLES) {
        const double share = fmax((double)count_samples(samples), 1) / FEWEST_SAMPLES;
        rate.seconds = fmin(1.5 * rate.seconds / share, LONGEST_RETRY_SECONDS);
        samples_free(samples);
        samples = take_samples(spec, path, rate, &disturbed, error);
    }
    if (samples == NULL || (with_loop && !loop_find(samples->binaries, &times->loop, error))) {
        return false;
    }
    times->samples = count_samples(samples);
    if (times->samples == 0) {
        return failure(error, EXIT_SYSTEM, "it is so short that no sample fell into it");
    }
    times->profile = samples_profile(samples);
    const uint64_t waiting_cost =
        add_waiting(times->profile, samples->waiting.nanoseconds / disturbed.solves, plain, times);
    profile_sort(times->profile);
    times->callers = callers_new(samples, waiting_cost);
    return true;
}

/* What fails only when it is sampled is the sampler's doing, and the counts may still come. */
bool times_take(const Subject *subject, Phase phase, const char *path, bool with_loop, Times *times,
                GError **error) {
    const RunnerSpec spec = plain_spec(subject, phase);
    Repeated plain;
    if (!repeat(spec, path, TIMED_SECONDS, &plain, error)) {
        return false;
    }
    times->solve_ns = plain.wall_ns;
    g_autoptr(GError) cause = NULL;
    if (sample(spec, path, &plain, with_loop, times, &cause)) {
        return true;
    }
    times->note = g_strdup(cause->message);
    return interrupt_check(error) && scratch_check_space(NULL, error);
}

bool times_only_run(const Subject *subject, Phase phase, const char *path, double seconds,
                    GError **error) {
    Repeated repeated;
    return repeat(plain_spec(subject, phase), path, seconds, &repeated, error);
}
