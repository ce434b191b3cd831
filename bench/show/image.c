/* The board is on the left, and its words and legend are on the right. A board that is twice as
 * wide as high has them below it. */
#include "bench/show/image.h"

#include <math.h>

#include "bench/present/gnuplot.h"
#include "bench/show/shapes.h"
#include "bench/show/style.h"

enum {
    MOST_FRAMES = 200,
    MOST_TILES = 1000000, /* in all frames; gnuplot takes about ten seconds for them */

    /* In pixels. */
    MARGIN = 20,
    BOARD_SIDE = 448,
    WIDE_BOARD = 1024,
    LARGEST_TILE = 96,
    COLUMN = 330, /* of words */
    LINE = 19,
    LETTER = 7, /* the mean width of one, with a little to spare */
    STORY_HEIGHT = 8 * LINE,
    RAMP_STEP = 8,
    SMALLEST_NUMBER = 9,

    INK = 0x1f2328,
    FAINT_INK = 0x57606a,
};

typedef struct {
    double x, y;
} Point;

typedef struct {
    Shapes shapes;
    /* These are set by the first frame. */
    uint32_t tile;
    double number_size; /* 0 if the numbers do not fit */
    Point story, legend, size;
    char *explanation;

    double legend_end; /* the lowest in any frame */
} Image;

/* A digit is 0.64 of a font's size wide in DejaVu Sans, which is the widest of the usual fonts. */
static double letters_in_tile(const Image *image, double font_size) {
    return (image->tile - 4) / (0.64 * font_size);
}

static void arrange(Image *image, const Picture *picture) {
    const bool wide = picture->columns >= 2 * picture->rows;
    image->tile =
        MIN(MIN((wide ? WIDE_BOARD : BOARD_SIDE) / picture->columns, BOARD_SIDE / picture->rows),
            LARGEST_TILE);
    const Point end = {MARGIN + image->tile * picture->columns,
                       MARGIN + image->tile * picture->rows};
    image->story = wide ? (Point){MARGIN, end.y + MARGIN} : (Point){end.x + MARGIN, MARGIN};
    image->legend = wide ? (Point){2 * MARGIN + COLUMN, image->story.y}
                         : (Point){image->story.x, MARGIN + STORY_HEIGHT};
    image->size = (Point){fmax(end.x, image->legend.x + COLUMN) + MARGIN,
                          fmax(end.y, image->story.y + STORY_HEIGHT)};

    glong longest = 3;
    for (uint32_t i = 0; i < picture->columns * picture->rows; i++) {
        longest = MAX(longest, g_utf8_strlen(picture->tiles[i].lines[LINE_MIDDLE], -1));
    }
    const double size =
        floor(fmin(0.24 * image->tile + 4, letters_in_tile(image, (double)longest)));
    image->number_size = picture->numbered && size >= SMALLEST_NUMBER ? size : 0;
}

static double small_number_size(const Image *image) {
    return fmax(floor(0.125 * image->tile), SMALLEST_NUMBER);
}

/* Whether there is room for the lines above and below a tile's number. */
static bool has_small_numbers(const Image *image) {
    return image->number_size > 0 && image->tile >= 4 * SMALLEST_NUMBER;
}

static void draw_numbers(Image *image, const Tile *tile, Point centre, uint32_t ground,
                         uint32_t disc) {
    shapes_text(&image->shapes, LAYER_NUMBERS, centre.x, centre.y, tile->lines[LINE_MIDDLE],
                style_ink(disc));
    const glong room = (glong)letters_in_tile(image, small_number_size(image));
    for (TileLine line = LINE_TOP; has_small_numbers(image) && line < LINE_COUNT; line += 2) {
        g_autoptr(GString) text = g_string_new(tile->lines[line]);
        if (g_utf8_strlen(text->str, -1) > room) {
            /* Half a number would read as another number. */
            const char *space = g_strrstr_len(text->str, room, " ");
            g_string_truncate(text, space != NULL ? (size_t)(space - text->str) : 0);
            g_string_append(text, "…");
        }
        shapes_text(&image->shapes, LAYER_SMALL_NUMBERS, centre.x,
                    centre.y + (line == LINE_TOP ? -0.36 : 0.36) * image->tile, text->str,
                    style_ink(ground));
    }
}

static void draw_tile(Image *image, const Frame *frame, const Tile *tile, Point corner) {
    const Scale *ground = &frame->picture->ground;
    const Scale *disc = &frame->layout->disc;
    uint32_t colour = tile->kind == GROUND_BARE
                          ? frame->layout->bare_colour
                          : style_colour(ground, style_shade(ground, tile->ground));
    /* Tiles too small for a gap overlap instead, or smoothing would leave seams. */
    const bool roomy = image->tile >= 12;
    const double side = roomy ? image->tile - 2 : image->tile + 0.5;
    double inset = 0; /* a change is marked by a rim where there is room for one */
    if (tile->mark != MARK_NONE && tile->mark != MARK_ANSWER && roomy) {
        inset = image->tile >= 36 ? 3 : 2;
        shapes_box(&image->shapes, corner.x, corner.y, side, side, mark_colours[tile->mark]);
    } else if (tile->mark != MARK_NONE) {
        colour = mark_colours[tile->mark];
    }
    shapes_box(&image->shapes, corner.x + inset, corner.y + inset, side - 2 * inset,
               side - 2 * inset, colour);
    const Point centre = {corner.x + side / 2, corner.y + side / 2};
    uint32_t disc_colour = colour;
    if (tile->disc_size > 0) {
        disc_colour = style_colour(disc, style_shade(disc, tile->disc));
        const double radius = style_disc_radius(style_disc_size(tile->disc_size));
        shapes_disc(&image->shapes, centre.x, centre.y,
                    side * (has_small_numbers(image) ? 0.12 + radius / 3 : radius), disc_colour);
    }
    if (image->number_size > 0) {
        draw_numbers(image, tile, centre, colour, disc_colour);
    }
}

static void draw_board(Image *image, const Frame *frame) {
    const Picture *picture = frame->picture;
    for (uint32_t row = 0; row < picture->rows; row++) {
        for (uint32_t column = 0; column < picture->columns; column++) {
            const Tile *tile = &picture->tiles[row * picture->columns + column];
            if (tile->kind != GROUND_GAP) {
                draw_tile(image, frame, tile,
                          (Point){MARGIN + column * image->tile, MARGIN + row * image->tile});
            }
        }
    }
    const uint32_t width = picture->columns * image->tile;
    const uint32_t height = picture->rows * image->tile;
    const uint32_t block = picture->block * image->tile;
    const double thickness = block >= 24 ? 3 : 1;
    for (uint32_t at = 0; block > 0 && at <= MAX(width, height); at += block) {
        const double start = MARGIN + at - (thickness + 2) / 2;
        shapes_box(&image->shapes, start, MARGIN, thickness, height, BLOCK_COLOUR);
        shapes_box(&image->shapes, MARGIN, start, width, thickness, BLOCK_COLOUR);
    }
}

/* Wraps the text to a column, and moves `at` below it. */
static void draw_prose(Shapes *shapes, Point *at, const char *text, uint32_t colour) {
    while (*text != '\0') {
        const char *space =
            strlen(text) > COLUMN / LETTER ? g_strrstr_len(text, COLUMN / LETTER, " ") : NULL;
        g_autofree char *line =
            space != NULL ? g_strndup(text, (size_t)(space - text)) : g_strdup(text);
        shapes_text(shapes, LAYER_PROSE, at->x, at->y + LINE / 2.0, line, colour);
        text += strlen(line) + (space != NULL);
        at->y += LINE;
    }
}

static void draw_scale(Shapes *shapes, Point *at, const Scale *scale) {
    if (scale->name == NULL) {
        return;
    }
    draw_prose(shapes, at, scale->name, INK);
    for (uint32_t shade = 0; shade < SHADES; shade++) {
        shapes_box(shapes, at->x + shade * RAMP_STEP, at->y + 1, RAMP_STEP + 0.5, 10,
                   style_colour(scale, shade));
    }
    const Ticks ticks = style_ticks(scale);
    for (uint32_t tick = 0; tick < SCALE_TICKS; tick++) {
        const double free_width = SHADES * RAMP_STEP - (double)strlen(ticks.text[tick]) * LETTER;
        shapes_text(shapes, LAYER_PROSE, at->x + free_width * tick / (SCALE_TICKS - 1), at->y + 21,
                    ticks.text[tick], FAINT_INK);
    }
    at->y += 34;
}

/* One line of the legend, after the sample that the caller has drawn. */
static void draw_name(Shapes *shapes, Point *at, const char *name) {
    shapes_text(shapes, LAYER_PROSE, at->x + 22, at->y + LINE / 2.0, name, INK);
    at->y += LINE;
}

static void draw_legend(Image *image, const Frame *frame) {
    const Layout *layout = frame->layout;
    Shapes *shapes = &image->shapes;
    Point at = image->legend;
    draw_scale(shapes, &at, &frame->picture->ground);
    draw_scale(shapes, &at, &layout->disc);
    if (layout->disc_size_name != NULL) {
        shapes_disc(shapes, at.x + 7, at.y + 9, 7, style_colour(&layout->disc, SHADES / 2));
        draw_name(shapes, &at, layout->disc_size_name);
    }
    if (layout->bare_name != NULL) {
        shapes_box(shapes, at.x, at.y + 2, 14, 14, layout->bare_colour);
        draw_name(shapes, &at, layout->bare_name);
    }
    bool marked[MARK_COUNT] = {false};
    for (uint32_t i = 0; i < frame->picture->columns * frame->picture->rows; i++) {
        marked[frame->picture->tiles[i].mark] = true;
    }
    for (size_t mark = 0; mark < MARK_COUNT; mark++) {
        if (layout->mark_names[mark] != NULL && marked[mark]) {
            shapes_box(shapes, at.x, at.y + 2, 14, 14, mark_colours[mark]);
            draw_name(shapes, &at, layout->mark_names[mark]);
        }
    }
    image->legend_end = fmax(image->legend_end, at.y);
}

static double add_frame(void *context, const Frame *frame) {
    Image *image = context;
    const Picture *picture = frame->picture;
    if (image->shapes.frames == 0) {
        arrange(image, picture);
        image->explanation = style_explain(frame->layout, has_small_numbers(image));
    }
    draw_board(image, frame);
    shapes_text(&image->shapes, LAYER_HEADING, image->story.x, image->story.y + LINE / 2.0,
                frame->heading, INK);
    draw_prose(&image->shapes, &(Point){image->story.x, image->story.y + 1.5 * LINE},
               picture->caption, INK);
    draw_legend(image, frame);
    shapes_end_frame(&image->shapes);
    return MAX((double)picture->columns * picture->rows / MOST_TILES, 1.0 / MOST_FRAMES);
}

GString *image_make(const Scene *scene, const char *format, char **sampling, GError **error) {
    Image image = {.shapes = shapes_new()};
    GString *picture = NULL;
    *sampling = record_scene(scene, add_frame, &image, error);
    if (*sampling != NULL) {
        /* One more frame holds the footnote to all the others. */
        Point end = {image.legend.x, image.legend_end + LINE / 2.0};
        draw_prose(&image.shapes, &end, image.explanation, FAINT_INK);
        draw_prose(&image.shapes, &end, *sampling, FAINT_INK);
        shapes_end_frame(&image.shapes);
        GString *script = shapes_script(&image.shapes);
        gnuplot_number(script, "board_width", image.size.x);
        gnuplot_number(script, "board_height", ceil(fmax(image.size.y, end.y) + MARGIN));
        gnuplot_number(script, "number_size", fmax(image.number_size, SMALLEST_NUMBER));
        gnuplot_number(script, "small_number_size", small_number_size(&image));
        picture = gnuplot_draw(script, "board", format, error);
    }
    g_free(image.explanation);
    shapes_clear(&image.shapes);
    return picture;
}
