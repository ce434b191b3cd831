/* Boxes, discs and texts, frame by frame, as the data that plots/board.gp draws. Places are in
 * pixels from the top left. */
#pragma once

#include "bench/support/failure.h"

/* They are drawn in this order. The texts have a layer for each font and alignment. */
typedef enum {
    LAYER_BOXES,
    LAYER_DISCS,
    LAYER_HEADING,
    LAYER_PROSE,
    LAYER_NUMBERS,
    LAYER_SMALL_NUMBERS,
    LAYER_COUNT,
} ShapeLayer;

typedef struct {
    GString *layers[LAYER_COUNT]; /* of the frame that is being drawn */
    GString *script;
    GHashTable *texts; /* their indexes in the script's array, from 1 */
    uint32_t frames;
} Shapes;

Shapes shapes_new(void);
void shapes_clear(Shapes *shapes);

void shapes_box(Shapes *shapes, double x, double y, double width, double height, uint32_t colour);
void shapes_disc(Shapes *shapes, double x, double y, double radius, uint32_t colour);
void shapes_text(Shapes *shapes, ShapeLayer layer, double x, double y, const char *text,
                 uint32_t colour);
void shapes_end_frame(Shapes *shapes);

/* Completes the script, which stays with `shapes`. */
GString *shapes_script(Shapes *shapes);
