#include "bench/judge/diagnose/hot_lines.h"

#include "bench/core/base/interrupt.h"
#include "bench/core/base/paths.h"
#include "bench/core/base/scratch.h"
#include "bench/core/base/words.h"
#include "bench/core/libexec/sampler.h"
#include "bench/core/subject/user_code.h"
#include "bench/lab/profile/samples.h"

/* What the samplers of data/runners print before a line's number. */
#define PRINTED_SAMPLE "\ngridlab-sample "

/* A sample every 5 ms gives about two hundred, and so each share to within a few points. */
#define PERIOD_NS "5000000"
static const double SAMPLED_SECONDS = 1;

/* A runtime with threads spends much of its first second of CPU time on starting. */
static const double SAMPLED_SECONDS_WITH_THREADS = 2.5;

/* A line other than the hottest is shown only if it has this share of the time. */
enum { LEAST_PERCENT = 8 };

/* One of the places that a sample was in: its own, or that of a call that was under way. */
typedef struct {
    guint sample; /* counted from 0 */
    char *file;   /* NULL where there are no line tables */
    uint32_t line;
} StackFrame;

static void clear_frame(gpointer item) {
    g_free(((StackFrame *)item)->file);
}

/* Adds the frames of one sample, the innermost first, with one for each call that was inlined too.
 */
static void add_frames(const GPtrArray *stack, guint sample, GArray *frames) {
    for (guint depth = 0; depth < stack->len; depth++) {
        for (const Origin *origin = stack_site(stack, depth)->origin; origin != NULL;
             origin = origin->inlined_at) {
            const StackFrame frame = {sample, g_strdup(origin->file), origin->line};
            g_array_append_val(frames, frame);
        }
    }
}

/* Go is machine code too, but its runtime moves its stacks, and only it can follow them. */
static bool is_sampled_from_outside(const Language *language) {
    return language->command == NULL && !language->has_threads;
}

/* The lines only add to a verdict. So where the sampler cannot work, as on a system that forbids
 * ptrace, there are merely no frames. */
static bool sample_from_outside(const Subject *subject, const char *input, GArray *frames,
                                GError **error) {
    g_autofree char *folder = scratch_new_folder(error);
    if (folder == NULL) {
        return false;
    }
    g_autofree char *sampler = paths_helper("sampler");
    g_autofree char *file = g_build_filename(folder, "samples", NULL);
    RunnerSpec spec = trial_spec(subject, SAMPLED_SECONDS);
    spec.wrapper = WORDS(sampler, file, PERIOD_NS, "0", SAMPLER_ALL);
    spec.writable_folder = folder;
    g_auto(Runner) runner = {0};
    if (!runner_run(&runner, spec, input, error)) {
        return false;
    }
    g_autoptr(Samples) samples = samples_read(file, NULL);
    for (guint i = 0; samples != NULL && i < samples->stacks->len; i++) {
        add_frames(g_ptr_array_index(samples->stacks, i), i, frames);
    }
    return interrupt_check(error);
}

static bool sample_from_inside(const Subject *subject, const char *input, GArray *frames,
                               GError **error) {
    const double seconds =
        subject->language->has_threads ? SAMPLED_SECONDS_WITH_THREADS : SAMPLED_SECONDS;
    g_auto(Runner) runner = {0};
    if (!runner_run(&runner, trial_spec(subject, seconds), input, error)) {
        return false;
    }
    const char *at = runner.child->last_messages->str;
    while ((at = strstr(at, PRINTED_SAMPLE)) != NULL) {
        at += strlen(PRINTED_SAMPLE);
        const StackFrame frame = {.sample = frames->len,
                                  .file = g_strdup(subject->source->copy),
                                  .line = (uint32_t)g_ascii_strtoull(at, NULL, 10)};
        g_array_append_val(frames, frame);
    }
    return true;
}

/* A place that some frame has. */
typedef struct {
    bool is_users;
    SourceLine line;
    guint samples;
} LineCount;

/* Looking a line up reads its file, so `places` has each one that was looked up before. */
static LineCount *count_for(const Subject *subject, const StackFrame *frame, GHashTable *places,
                            GPtrArray *counts) {
    g_autofree char *key = g_strdup_printf("%u %s", frame->line, frame->file);
    LineCount *count = g_hash_table_lookup(places, key);
    if (count == NULL) {
        count = g_new0(LineCount, 1);
        count->is_users = source_line_at(subject, frame->file, frame->line, &count->line);
        g_ptr_array_add(counts, count);
        g_hash_table_insert(places, g_steal_pointer(&key), count);
    }
    return count;
}

static gint hottest_first(gconstpointer one, gconstpointer other) {
    return (gint)(*(LineCount *const *)other)->samples - (gint)(*(LineCount *const *)one)->samples;
}

/* Each sample counts for the innermost of its frames that is in the user's code. */
static void choose_hottest(const Subject *subject, const GArray *frames,
                           SourceLine lines[HOT_LINES]) {
    g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) counts = g_ptr_array_new_with_free_func(g_free);
    guint samples = 0;
    guint last_counted = G_MAXUINT;
    for (guint i = 0; i < frames->len; i++) {
        const StackFrame *frame = &g_array_index(frames, StackFrame, i);
        samples = frame->sample + 1;
        if (frame->sample == last_counted || frame->file == NULL) {
            continue;
        }
        LineCount *count = count_for(subject, frame, places, counts);
        if (count->is_users) {
            count->samples++;
            last_counted = frame->sample;
        }
    }
    g_ptr_array_sort(counts, hottest_first);
    for (guint i = 0; i < MIN(counts->len, HOT_LINES); i++) {
        const LineCount *count = g_ptr_array_index(counts, i);
        const guint percent = 100 * count->samples / MAX(samples, 1);
        if (count->samples > 0 && (i == 0 || percent >= LEAST_PERCENT)) {
            lines[i] = count->line;
            snprintf(lines[i].what, sizeof lines[i].what, "%u%% of the time", percent);
        }
    }
}

/* Every build of C and C++ has line tables, so those are sampled as they are. Any other language
 * needs a build or a command for this purpose. */
bool hot_lines_find(const Subject *subject, const Test *test, SourceLine lines[HOT_LINES],
                    GError **error) {
    const Language *language = subject->language;
    if (subject->source == NULL) {
        return true;
    }
    g_autoptr(Subject) sampled = language->recipe != NULL
                                     ? subject_ref(subject)
                                     : subject_reopen(subject, language, PURPOSE_SAMPLE, error);
    if (sampled == NULL || !outcome_ok(&sampled->unfit)) {
        return sampled != NULL;
    }
    g_auto(TestFile) input = {0};
    g_autoptr(GArray) frames = g_array_new(FALSE, FALSE, sizeof(StackFrame));
    g_array_set_clear_func(frames, clear_frame);
    const bool ran = test_file_open(&input, test, error) &&
                     (is_sampled_from_outside(language)
                          ? sample_from_outside(sampled, input.path, frames, error)
                          : sample_from_inside(sampled, input.path, frames, error));
    choose_hottest(sampled, frames, lines);
    return ran;
}
