/* How a problem draws its state for `gridlab show`. A picture is a board of square tiles, each with
 * a coloured ground, perhaps a disc, and a few words. It knows nothing of pixels or file formats.
 */
#pragma once

#include "engine/counted.h"
#include "engine/problem.h"

enum {
    PICTURE_MOST_SIDE = 128,      /* in tiles; a larger board is sampled */
    PICTURE_MOST_NUMBERED = 1024, /* cells; the tiles of a larger input have no text */
};

/* Colours for the values of one quantity. Values beyond either end take that end's colour. */
typedef struct {
    const char *name;
    uint32_t low_colour, high_colour; /* 0xRRGGBB */
    uint32_t low, high;
    bool logarithmic;
} Scale;

/* Where a tile's lines of text go. */
typedef enum { LINE_TOP, LINE_MIDDLE, LINE_BOTTOM, LINE_COUNT } TileLine;

typedef enum { MARK_NONE, MARK_GAIN, MARK_LOSS, MARK_ANSWER, MARK_COUNT } TileMark;

/* What is the same in every picture of an input. The names are for the legend; what is not used
 * stays NULL. */
typedef struct {
    uint32_t columns, rows;
    bool shows_stages;          /* `draw` can draw this input in the middle of a step */
    const char *remark;         /* a sentence on how to read the board */
    const char *numbers_remark; /* likewise, for where the tiles' numbers are shown */
    Scale ground, disc;
    const char *disc_size_name;
    const char *bare_name;
    uint32_t bare_colour;
    const char *line_names[LINE_COUNT];
    const char *mark_names[MARK_COUNT];
} Layout;

typedef enum { GROUND_GAP, GROUND_BARE, GROUND_SCALED } GroundKind;

typedef struct {
    GroundKind kind;
    uint32_t ground;    /* on the layout's scale */
    uint32_t disc;      /* likewise */
    uint32_t disc_size; /* a count of things; 0 for no disc */
    TileMark mark;
    int32_t moved_right, moved_down; /* since the picture before, in cells */
    char lines[LINE_COUNT][96];
} Tile;

/* `draw` gets one that is blank, with the layout's scale. */
typedef struct {
    uint32_t stride; /* only every stride-th row and column has tiles */
    uint32_t columns, rows;
    Tile *tiles;
    bool numbered; /* the board is small enough for text, and for marks of what changed */

    Scale ground;
    uint32_t block;         /* borders are drawn around blocks of this many cells a side; or 0 */
    uint32_t quarter_turns; /* clockwise, of the tiles that moved */
    bool continues;         /* the stage has another part to draw */
    char caption[320];      /* what happened, in plain sentences */
} Picture;

/* What to draw. */
typedef struct {
    const Instance *instance;
    uint32_t step;     /* the step that is being played or was just played; 0 at the start */
    const char *stage; /* the stage that just ended, or NULL between steps */
    uint32_t part;     /* of the stage, from 0 */
    const Snapshot *now;
    const Snapshot *before;       /* the stage; NULL between steps */
    const gridlab_answer *answer; /* for the last picture, and otherwise NULL */
} Moment;

typedef struct Drawing {
    Layout (*lay_out)(const Instance *instance);
    /* Returns false when memory runs out. */
    bool (*draw)(const Moment *moment, Picture *picture);
} Drawing;

/* The tile of a cell, or NULL if sampling leaves the cell out. */
static inline Tile *picture_tile(const Picture *picture, uint32_t row, uint32_t column) {
    const uint32_t stride = picture->stride;
    return row % stride == 0 && column % stride == 0
               ? &picture->tiles[row / stride * picture->columns + column / stride]
               : NULL;
}

bool moment_is_stage(const Moment *moment, const char *stage);

/* Appends to the caption. */
void picture_say(Picture *picture, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Appends to a line of a tile. A line that is too long ends in an ellipsis. */
void tile_write(Tile *tile, TileLine line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Writes the value in the middle. If it changed, marks the tile and writes the change on top. */
void tile_write_value(Tile *tile, uint32_t before, uint32_t now);
