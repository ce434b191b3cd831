/* The first steps are drawn stage by stage, for as long as there is room. The rest are drawn whole,
 * further and further apart, because these simulations change most at the start. */
#include "bench/tools/show/record.h"

#include <math.h>

#include "bench/core/base/format.h"
#include "bench/core/base/interrupt.h"
#include "bench/core/base/progress.h"
#include "variants/registry.h"
#include "variants/run.h"

enum {
    /* Each frame takes a snapshot of every cell, so a large board gets few frames. */
    MOST_SNAPSHOT_CELLS = 1 << 28,
    FEWEST_FRAMES = 12,
    /* The variants with stages are slow. One is used only if the steps before the first frame,
     * times the cells, are at most this many. That covers every input that the judge allows. */
    MOST_SLOW_WORK = 1 << 22,
};

/* Steps go in batches of about this long, between which Ctrl-C is heard. */
static const double BATCH_SECONDS = 0.1;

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

    uint32_t first, last;    /* steps; `last` is UINT32_MAX until it is known */
    uint32_t staged;         /* the last step that was drawn stage by stage, or `first` */
    uint32_t whole_steps;    /* how many were drawn after that one */
    double used, last_share; /* of the room: by all frames so far, and by the last one */
} Playback;

static bool succeeded(const Playback *playback, gridlab_status status, const gridlab_error *cause) {
    return status == GRIDLAB_OK || failure_of_library(playback->error, status, cause);
}

/* Starts the simulation again, with a variant that has stages, or with the fastest if that is NULL.
 */
static bool restart(Playback *playback, const Variant *variant) {
    const gridlab_options options = {.variant = variant != NULL ? variant->name : NULL};
    gridlab_error cause;
    Job job;
    run_finish(&playback->run);
    playback->with_stages = variant;
    playback->steps_at_once = 1;
    if (!succeeded(playback, job_from_options(&job, playback->instance, &options, &cause),
                   &cause)) {
        return false;
    }
    if (job.variant->snapshot == NULL) {
        return failure(playback->error, EXIT_USAGE, "%s cannot be drawn: it needs `snapshot`",
                       job.variant->name);
    }
    return succeeded(playback, run_start(&playback->run, &job, &cause), &cause);
}

static void show_progress(Playback *playback) {
    const uint32_t played = playback->run.played;
    g_autofree char *text =
        g_strdup_printf("%s %s", playback->instance->problem->step_name, format_count(played).text);
    progress_show(&playback->progress,
                  playback->last == UINT32_MAX ? -1 : (double)played / playback->last, text);
}

/* Plays up to that step, or to the end of the simulation. If a variant with stages declines, the
 * result is false, but no error is set. */
static bool play_to(Playback *playback, uint32_t step) {
    Run *run = &playback->run;
    while (run->played < step) {
        const uint32_t count = MIN(playback->steps_at_once, step - run->played);
        const uint32_t expected = run->played + count;
        const double started = clock_seconds();
        gridlab_error cause;
        const gridlab_status status = run_advance(run, count, &cause);
        playback->declined =
            status == GRIDLAB_DECLINED && run->job.variant == playback->with_stages;
        if (playback->stage_failed || playback->declined) {
            return false;
        }
        if (!succeeded(playback, status, &cause) || !interrupt_check(playback->error)) {
            return false;
        }
        if (run->played < expected) {
            break;
        }
        const bool was_quick = clock_seconds() - started < BATCH_SECONDS;
        playback->steps_at_once = was_quick ? 2 * count : count / 2 + 1;
        show_progress(playback);
    }
    return true;
}

static char *heading_of(const Playback *playback, const Moment *moment) {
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
                        format_count(playback->last).text);
        heading->str[0] = g_ascii_toupper(heading->str[0]);
        if (moment->stage != NULL) {
            g_string_append_printf(heading, ": %s", moment->stage);
        }
    }
    return g_string_free(heading, FALSE);
}

static View view_of(const Picture *picture) {
    const View whole = {0, 0, picture->columns, picture->rows};
    uint32_t left = picture->columns;
    uint32_t top = picture->rows;
    uint32_t right = 0;
    uint32_t bottom = 0;
    for (uint32_t row = 0; row < picture->rows; row++) {
        for (uint32_t column = 0; column < picture->columns; column++) {
            if (picture->tiles[row * picture->columns + column].kind != GROUND_GAP) {
                left = MIN(left, column);
                top = MIN(top, row);
                right = MAX(right, column + 1);
                bottom = row + 1;
            }
        }
    }
    return left < right ? (View){left, top, right - left, bottom - top} : whole;
}

/* Draws the present state: after a stage, as the answer, or if both are NULL, after a step. */
static bool add_frames(Playback *playback, const char *stage, const gridlab_answer *answer) {
    Moment moment = {.instance = playback->instance,
                     .step = stage != NULL ? playback->run.played + 1 : playback->run.played,
                     .stage = stage,
                     .now = &playback->now,
                     .before = stage != NULL ? &playback->before : NULL,
                     .answer = answer};
    gridlab_error cause;
    if (!succeeded(playback, run_snapshot(&playback->run, &playback->now, &cause), &cause) ||
        !interrupt_check(playback->error)) {
        return false;
    }
    const double least_share =
        MIN((double)playback->instance->cells / MOST_SNAPSHOT_CELLS, 1.0 / FEWEST_FRAMES);
    g_autofree char *heading = heading_of(playback, &moment);
    for (bool continues = true; continues; moment.part++) {
        Picture picture = playback->blank;
        memset(picture.tiles, 0, sizeof(Tile) * picture.columns * picture.rows);
        if (!playback->instance->problem->drawing->draw(&moment, &picture)) {
            return failure(playback->error, EXIT_SYSTEM, "there is not enough memory to draw");
        }
        g_strchomp(picture.caption);
        const Frame frame = {&playback->layout, &picture, view_of(&picture), moment.step, heading};
        playback->last_share = fmax(playback->sink(playback->context, &frame), least_share);
        playback->used += playback->last_share;
        continues = picture.continues;
    }
    return interrupt_check(playback->error);
}

static bool add_answer(Playback *playback) {
    if (!play_to(playback, playback->last)) {
        return false;
    }
    gridlab_answer answer;
    gridlab_error cause;
    return succeeded(playback, run_answer(&playback->run, &answer, &cause), &cause) &&
           add_frames(playback, NULL, &answer);
}

static void add_stage(void *context, const char *stage) {
    Playback *playback = context;
    const Snapshot spare = playback->before;
    playback->before = playback->now;
    playback->now = spare;
    if (!playback->stage_failed) {
        playback->stage_failed = !add_frames(playback, stage, NULL);
    }
}

/* The last variant with stages is the quickest of them. NULL if no stages are to be drawn. */
static const Variant *variant_for_stages(const Playback *playback) {
    const Instance *instance = playback->instance;
    if (!playback->layout.shows_stages || playback->blank.stride > 1 ||
        playback->first * instance->cells > MOST_SLOW_WORK) {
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

/* Stages get half of the room, or all of it while every step looks likely to fit. */
static bool has_room_for_stages(const Playback *playback, double step_share) {
    const uint32_t steps_left = playback->last - playback->staged;
    return steps_left > 0 &&
           (playback->used < 0.5 || playback->used + step_share * steps_left <= 1);
}

/* Draws the first steps stage by stage, while there is room. The fastest variant plays the rest,
 * and also takes over if this one declines. */
static bool add_staged_steps(Playback *playback, const Variant *variant) {
    bool played = restart(playback, variant) && play_to(playback, playback->first);
    const Watcher watcher = {NULL, add_stage, playback};
    playback->run.watcher = &watcher;
    double step_share = 0;
    while (played && has_room_for_stages(playback, step_share)) {
        const double used_before = playback->used;
        played = play_to(playback, playback->staged + 1);
        playback->staged = playback->run.played;
        step_share = playback->used - used_before;
    }
    playback->run.watcher = NULL;
    return (played || playback->declined) && restart(playback, NULL);
}

/* Each frame is a fixed factor further from the first step than the one before. The factor is
 * worked out anew every time, because frames differ in size. */
static bool add_whole_steps(Playback *playback) {
    for (uint32_t step = playback->staged; step < playback->last; playback->whole_steps++) {
        const double frames_left = fmax((1 - playback->used) / playback->last_share, 1);
        const double done = step - playback->first + 1.0;
        const double factor = pow((playback->last - playback->first + 1.0) / done, 1 / frames_left);
        const uint32_t gap = (uint32_t)fmax(done * (factor - 1), 1);
        step = frames_left < 2 ? playback->last : MIN(step + gap, playback->last);
        if (!play_to(playback, step) || !add_frames(playback, NULL, NULL)) {
            return false;
        }
    }
    return true;
}

static bool add_first_step(Playback *playback) {
    return restart(playback, NULL) && play_to(playback, playback->first) &&
           add_frames(playback, NULL, NULL);
}

static bool add_run(Playback *playback) {
    if (!add_first_step(playback)) {
        return false;
    }
    const Variant *staged = variant_for_stages(playback);
    if (staged != NULL && !add_staged_steps(playback, staged)) {
        return false;
    }
    return add_whole_steps(playback) && add_answer(playback);
}

static bool add_still(Playback *playback) {
    if (playback->first < playback->last) {
        return add_first_step(playback);
    }
    /* A run that counted the steps is at the end already. */
    if (playback->run.state == NULL && !restart(playback, NULL)) {
        return false;
    }
    return add_answer(playback);
}

/* A simulation that ends by itself is played once to count its steps. */
static bool find_steps(Playback *playback, const Scene *scene) {
    const Problem *problem = scene->instance->problem;
    if (!problem->ends_by_itself) {
        playback->last = scene->instance->steps;
    } else if (restart(playback, NULL) && play_to(playback, UINT32_MAX)) {
        playback->last = playback->run.played;
    } else {
        return false;
    }
    if (scene->first_step > playback->last) {
        return failure(playback->error, EXIT_USAGE, "--step is %s, but this input ends after %s",
                       format_count((uint64_t)scene->first_step).text,
                       counted(playback->last, problem->step_name).text);
    }
    const uint32_t by_default = scene->still ? playback->last : 0;
    playback->first =
        scene->first_step != GRIDLAB_DEFAULT ? (uint32_t)scene->first_step : by_default;
    playback->staged = playback->first;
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

static char *describe_sampling(const Playback *playback, bool still) {
    const char *step_name = playback->instance->problem->step_name;
    GString *text = g_string_new(NULL);
    if (playback->blank.stride > 1) {
        g_string_append_printf(
            text,
            "The board is sampled: of its %s × %s cells, one in every %u × %u is "
            "drawn. ",
            format_count(playback->layout.columns).text, format_count(playback->layout.rows).text,
            playback->blank.stride, playback->blank.stride);
    }
    const uint32_t rest = still ? 0 : playback->last - playback->staged;
    if (playback->whole_steps < rest) {
        g_string_append_printf(
            text, "The run is sampled: it shows %s of the %s%s, further and further apart. ",
            format_count(playback->staged - playback->first + playback->whole_steps).text,
            playback->first > 0 ? "last " : "",
            counted(playback->last - playback->first, step_name).text);
    }
    if (rest > 0 && playback->staged > playback->first) {
        g_string_append_printf(text, "Stages are shown up to %s %s; --step starts later.",
                               step_name, format_count(playback->staged).text);
    } else if (rest > 0 && playback->instance->problem->stages != NULL) {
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
    Playback playback = {.instance = scene->instance,
                         .sink = sink,
                         .context = context,
                         .error = error,
                         .layout = scene->instance->problem->drawing->lay_out(scene->instance),
                         .progress = progress_start(),
                         .last = UINT32_MAX};
    playback.blank = blank_picture(&playback.layout, scene->instance->cells);
    const bool recorded =
        find_steps(&playback, scene) && (scene->still ? add_still(&playback) : add_run(&playback));
    progress_clear(&playback.progress);
    run_finish(&playback.run);
    snapshot_free(&playback.now);
    snapshot_free(&playback.before);
    g_free(playback.blank.tiles);
    return recorded ? describe_sampling(&playback, scene->still) : NULL;
}
