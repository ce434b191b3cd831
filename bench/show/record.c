/* The first steps are drawn stage by stage, for as long as there is room. The rest are drawn whole,
 * further and further apart, because these simulations change most at the start. */
#include "bench/show/record.h"

#include <math.h>

#include "bench/support/format.h"
#include "bench/support/interrupt.h"
#include "bench/support/progress.h"
#include "variants/registry.h"
#include "variants/run.h"

enum {
    /* Each frame takes a snapshot of every cell, so a large board gets few frames. */
    MOST_SNAPSHOT_CELLS = 1 << 28,
    FEWEST_FRAMES = 12,
    /* The variants with stages are slow. They play at most this many steps, times cells, to reach
     * the first frame; that covers every input that the judge allows. */
    MOST_SLOW_WORK = 1 << 22,
};

typedef struct {
    const Instance *instance;
    FrameSink *sink;
    void *context;
    GError **error;

    Layout layout;
    Picture blank;
    const Variant *with_stages; /* while it plays */
    Run run;
    Snapshot now, before;
    bool stage_failed, declined;
    Progress progress;
    uint32_t steps_at_once;

    uint32_t first, last; /* steps; `last` is UINT32_MAX until it is known */
    uint32_t staged;      /* the last step that was drawn stage by stage, or `first` */
    uint32_t whole_steps; /* how many were drawn after that one */
    double used, last_share;
} Recorder;

static bool succeeded(const Recorder *recorder, gridlab_status status, const gridlab_error *cause) {
    return status == GRIDLAB_OK || failure_of_library(recorder->error, status, cause);
}

/* With a variant that has stages, or for NULL, with the fastest. */
static bool restart(Recorder *recorder, const Variant *variant) {
    const gridlab_options options = {.variant = variant != NULL ? variant->name : NULL};
    gridlab_error cause;
    Job job;
    run_finish(&recorder->run);
    recorder->with_stages = variant;
    recorder->steps_at_once = 1;
    return succeeded(recorder, job_from_options(&job, recorder->instance, &options, &cause),
                     &cause) &&
           (job.variant->snapshot != NULL ||
            failure(recorder->error, EXIT_USAGE, "%s cannot be drawn: it needs `snapshot`",
                    job.variant->name)) &&
           succeeded(recorder, run_start(&recorder->run, &job, &cause), &cause);
}

/* Stops early if the simulation ends. The steps go in batches of a fraction of a second. If a
 * variant with stages declines, that is no error, and the result is false. */
static bool play_to(Recorder *recorder, uint32_t step) {
    Run *run = &recorder->run;
    while (run->played < step) {
        const uint32_t count = MIN(recorder->steps_at_once, step - run->played);
        const uint32_t expected = run->played + count;
        const double started = clock_seconds();
        gridlab_error cause;
        const gridlab_status status = run_advance(run, count, &cause);
        recorder->declined =
            status == GRIDLAB_DECLINED && run->job.variant == recorder->with_stages;
        if (recorder->stage_failed || recorder->declined || !succeeded(recorder, status, &cause) ||
            !interrupt_check(recorder->error)) {
            return false;
        }
        if (run->played < expected) {
            break;
        }
        recorder->steps_at_once = clock_seconds() - started < 0.1 ? 2 * count : count / 2 + 1;
        g_autofree char *text = g_strdup_printf("%s %s", recorder->instance->problem->step_name,
                                                format_count(run->played).text);
        progress_show(&recorder->progress,
                      recorder->last == UINT32_MAX ? -1 : (double)run->played / recorder->last,
                      text);
    }
    return true;
}

static char *heading_of(const Recorder *recorder, const Moment *moment) {
    GString *heading = g_string_new(NULL);
    if (moment->answer != NULL) {
        g_string_append(heading, "The answer:");
        for (uint32_t i = 0; i < moment->answer->count; i++) {
            g_string_append_printf(heading, "%s %s", i > 0 ? " and" : "",
                                   format_count(moment->answer->values[i]).text);
        }
    } else if (moment->step == 0) {
        g_string_append(heading, "The start");
    } else {
        g_string_printf(heading, "%s%s %s of %s", moment->stage != NULL ? "" : "after ",
                        moment->instance->problem->step_name, format_count(moment->step).text,
                        format_count(recorder->last).text);
        heading->str[0] = g_ascii_toupper(heading->str[0]);
        if (moment->stage != NULL) {
            g_string_append_printf(heading, ": %s", moment->stage);
        }
    }
    return g_string_free(heading, FALSE);
}

/* Draws the run's present state: after a stage, as the answer, or if both are NULL, after a step.
 */
static bool add_frames(Recorder *recorder, const char *stage, const gridlab_answer *answer) {
    Moment moment = {.instance = recorder->instance,
                     .step = recorder->run.played + (stage != NULL),
                     .stage = stage,
                     .now = &recorder->now,
                     .before = stage != NULL ? &recorder->before : NULL,
                     .answer = answer};
    gridlab_error cause;
    if (!succeeded(recorder, run_snapshot(&recorder->run, &recorder->now, &cause), &cause) ||
        !interrupt_check(recorder->error)) {
        return false;
    }
    const double least_share =
        MIN((double)recorder->instance->cells / MOST_SNAPSHOT_CELLS, 1.0 / FEWEST_FRAMES);
    g_autofree char *heading = heading_of(recorder, &moment);
    for (bool continues = true; continues; moment.part++) {
        Picture picture = recorder->blank;
        memset(picture.tiles, 0, sizeof(Tile) * picture.columns * picture.rows);
        if (!recorder->instance->problem->drawing->draw(&moment, &picture)) {
            return failure(recorder->error, EXIT_SYSTEM, "there is not enough memory to draw");
        }
        g_strchomp(picture.caption);
        const Frame frame = {&recorder->layout, &picture, moment.step, heading};
        recorder->last_share = fmax(recorder->sink(recorder->context, &frame), least_share);
        recorder->used += recorder->last_share;
        continues = picture.continues;
    }
    return interrupt_check(recorder->error);
}

static bool add_answer(Recorder *recorder) {
    gridlab_answer answer;
    gridlab_error cause;
    return succeeded(recorder, run_answer(&recorder->run, &answer, &cause), &cause) &&
           add_frames(recorder, NULL, &answer);
}

static void add_stage(void *context, const char *stage) {
    Recorder *recorder = context;
    const Snapshot spare = recorder->before;
    recorder->before = recorder->now;
    recorder->now = spare;
    recorder->stage_failed = recorder->stage_failed || !add_frames(recorder, stage, NULL);
}

/* The last variant with stages is the quickest of them. NULL if no stages are to be drawn. */
static const Variant *variant_for_stages(const Recorder *recorder) {
    const Instance *instance = recorder->instance;
    if (!recorder->layout.shows_stages || recorder->blank.stride > 1 ||
        recorder->first * instance->cells > MOST_SLOW_WORK) {
        return NULL;
    }
    const Variant *found = NULL;
    const Variant *variant = NULL;
    for (size_t i = 0; (variant = variant_at(instance->problem, i)) != NULL; i++) {
        if (variant->has_stages && variant->snapshot != NULL &&
            (variant->max_size == 0 || instance->size <= variant->max_size)) {
            found = variant;
        }
    }
    return found;
}

/* Stages get half of the room, or all of it while every step looks likely to fit. The fastest
 * variant then takes over, as it does if this one declines. */
static bool add_staged_steps(Recorder *recorder, const Variant *variant) {
    bool played = restart(recorder, variant) && play_to(recorder, recorder->first);
    const Watcher watcher = {NULL, add_stage, recorder};
    recorder->run.watcher = &watcher;
    double step_share = 0;
    while (played && recorder->staged < recorder->last &&
           (recorder->used < 0.5 ||
            recorder->used + step_share * (recorder->last - recorder->staged) <= 1)) {
        const double used_before = recorder->used;
        played = play_to(recorder, recorder->staged + 1);
        recorder->staged = recorder->run.played;
        step_share = recorder->used - used_before;
    }
    recorder->run.watcher = NULL;
    return (played || recorder->declined) && restart(recorder, NULL);
}

/* Each frame is a fixed factor further from the first step than the one before. The factor is
 * worked out anew every time, because frames differ in size. */
static bool add_whole_steps(Recorder *recorder) {
    for (uint32_t step = recorder->staged; step < recorder->last; recorder->whole_steps++) {
        const double frames_left = fmax((1 - recorder->used) / recorder->last_share, 1);
        const double done = step - recorder->first + 1.0;
        const double factor = pow((recorder->last - recorder->first + 1.0) / done, 1 / frames_left);
        const uint32_t gap = (uint32_t)fmax(done * (factor - 1), 1);
        step = frames_left < 2 ? recorder->last : MIN(step + gap, recorder->last);
        if (!play_to(recorder, step) || !add_frames(recorder, NULL, NULL)) {
            return false;
        }
    }
    return true;
}

static bool add_run(Recorder *recorder) {
    const Variant *staged = variant_for_stages(recorder);
    return restart(recorder, NULL) && play_to(recorder, recorder->first) &&
           add_frames(recorder, NULL, NULL) &&
           (staged == NULL || add_staged_steps(recorder, staged)) && add_whole_steps(recorder) &&
           play_to(recorder, recorder->last) && add_answer(recorder);
}

static bool add_still(Recorder *recorder) {
    if (recorder->first < recorder->last) {
        return restart(recorder, NULL) && play_to(recorder, recorder->first) &&
               add_frames(recorder, NULL, NULL);
    }
    /* A run that counted the steps is at the end already. */
    return (recorder->run.state != NULL || restart(recorder, NULL)) &&
           play_to(recorder, recorder->last) && add_answer(recorder);
}

/* A simulation that ends by itself is played once to count its steps. */
static bool find_steps(Recorder *recorder, const Scene *scene) {
    const Problem *problem = scene->instance->problem;
    if (problem->ends_by_itself && !(restart(recorder, NULL) && play_to(recorder, UINT32_MAX))) {
        return false;
    }
    recorder->last = problem->ends_by_itself ? recorder->run.played : scene->instance->steps;
    if (scene->first_step > recorder->last) {
        return failure(recorder->error, EXIT_USAGE, "--step is %s, but this input ends after %s",
                       format_count((uint64_t)scene->first_step).text,
                       counted(recorder->last, problem->step_name).text);
    }
    const uint32_t by_default = scene->still ? recorder->last : 0;
    recorder->first =
        scene->first_step != GRIDLAB_DEFAULT ? (uint32_t)scene->first_step : by_default;
    recorder->staged = recorder->first;
    return true;
}

static Picture blank_picture(const Layout *layout, uint64_t cells) {
    const uint32_t stride = (MAX(layout->columns, layout->rows) - 1) / PICTURE_MOST_SIDE + 1;
    const uint32_t columns = (layout->columns - 1) / stride + 1;
    const uint32_t rows = (layout->rows - 1) / stride + 1;
    return (Picture){.stride = stride,
                     .columns = columns,
                     .rows = rows,
                     .tiles = g_new(Tile, (size_t)columns * rows),
                     .numbered = stride == 1 && cells <= PICTURE_MOST_NUMBERED,
                     .ground = layout->ground};
}

static char *describe_sampling(const Recorder *recorder, bool still) {
    const char *step_name = recorder->instance->problem->step_name;
    GString *text = g_string_new(NULL);
    if (recorder->blank.stride > 1) {
        g_string_append_printf(
            text,
            "The board is sampled: of its %s × %s cells, one in every %u × %u is "
            "drawn. ",
            format_count(recorder->layout.columns).text, format_count(recorder->layout.rows).text,
            recorder->blank.stride, recorder->blank.stride);
    }
    const uint32_t rest = still ? 0 : recorder->last - recorder->staged;
    if (recorder->whole_steps < rest) {
        g_string_append_printf(
            text, "The run is sampled: it shows %s of the %s%s, further and further apart. ",
            format_count(recorder->staged - recorder->first + recorder->whole_steps).text,
            recorder->first > 0 ? "last " : "",
            counted(recorder->last - recorder->first, step_name).text);
    }
    if (rest > 0 && recorder->staged > recorder->first) {
        g_string_append_printf(text, "Stages are shown up to %s %s; --step starts later.",
                               step_name, format_count(recorder->staged).text);
    } else if (rest > 0 && recorder->instance->problem->stages != NULL) {
        g_string_append(text, "Stages are not shown.");
    }
    return g_strchomp(g_string_free(text, FALSE));
}

bool record_check_problem(const Problem *problem, GError **error) {
    return problem->drawing != NULL ||
           failure(error, EXIT_USAGE, "%s cannot be shown: its problem needs `drawing`",
                   problem->name);
}

char *record_scene(const Scene *scene, FrameSink *sink, void *context, GError **error) {
    Recorder recorder = {.instance = scene->instance,
                         .sink = sink,
                         .context = context,
                         .error = error,
                         .layout = scene->instance->problem->drawing->lay_out(scene->instance),
                         .progress = progress_start(),
                         .last = UINT32_MAX};
    recorder.blank = blank_picture(&recorder.layout, scene->instance->cells);
    const bool recorded =
        find_steps(&recorder, scene) && (scene->still ? add_still(&recorder) : add_run(&recorder));
    progress_clear(&recorder.progress);
    run_finish(&recorder.run);
    snapshot_free(&recorder.now);
    snapshot_free(&recorder.before);
    g_free(recorder.blank.tiles);
    return recorded ? describe_sampling(&recorder, scene->still) : NULL;
}
