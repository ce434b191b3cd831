/* Plays an input, and draws as many of its moments as a file has room for. */
#pragma once

#include "bench/core/base/failure.h"
#include "engine/picture.h"

/* A rectangle of a picture's tiles. */
typedef struct {
    uint32_t left, top, columns, rows;
} View;

typedef struct {
    const Layout *layout;
    const Picture *picture;
    View view; /* the part that is worth the room: no tile lies outside it */
    uint32_t step;
    const char *heading; /* such as "Year 3 of 10: spring" */
} Frame;

/* Takes a frame, and returns the share of the file's room, from 0 to 1, that it used. */
typedef double FrameSink(void *context, const Frame *frame);

typedef struct {
    const Instance *instance;
    int64_t first_step; /* or GRIDLAB_DEFAULT: the start, or the end for a still */
    bool still;         /* one frame only */
} Scene;

/* Fails unless the problem has a drawing. */
bool record_check_problem(const Problem *problem, GError **error);

/* Plays the scene, and hands its frames to the sink. It returns a text that says what was left out,
 * which may be empty, or NULL after a failure. The frames can overrun the room by one step and two
 * frames. */
char *record_scene(const Scene *scene, FrameSink *sink, void *context, GError **error);
