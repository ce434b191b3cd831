/* A frame's tiles on the canvas. */
#pragma once

#include "bench/report/charts/canvas.h"
#include "bench/tools/show/record.h"

/* A place on the canvas, in pixels. */
typedef struct {
    double x, y;
} Point;

/* In pixels: the side at which the view's tiles fit into that room. */
uint32_t image_board_tile(View view, double width, double height);

/* Draws the frame's view as large as fits, centred at the bottom of the box `room`. Returns whether
 * its tiles are large enough for all their numbers. */
bool image_board_draw(Canvas *canvas, const Frame *frame, Box room);
