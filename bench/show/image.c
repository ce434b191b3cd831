/* The board is on the left, and its words and legend are on the right. A board that is twice as
 * wide as high has them below it. */
#include "bench/show/image.h"

#include <math.h>

#include "bench/chart/canvas.h"
#include "bench/chart/lettering.h"
#include "bench/show/style.h"

enum {
    MOST_FRAMES = 200,
    MOST_TILES = 1000000, /* in all frames; gnuplot takes about ten seconds for them */

    /* In pixels. */
    MARGIN = 20,
    BOARD_SIDE = 448,
    WIDE_BOARD = 1024,
    LARGEST_TILE = 96,
    COLUMN = 350, /* of words */
    LINE = 19,
    PROSE_SIZE = 13,
    HEADING_SIZE = 16,
    STORY_HEIGHT = 8 * LINE,
    RAMP_STEP = 8,
    SMALLEST_NUMBER = 9,
};

typedef struct {
    double x, y;
} Point;

typedef struct {
    Canvas *canvas;
    /* These are set by the first frame. */
    uint32_t tile;
    double number_size; /* 0 if the numbers do not fit */
    Point story, legend, size;
    char *explanation;

    double legend_end; /* the lowest in any frame */
} Image;

static void draw_box(Canvas *canvas, double x, double y, double width, double height,
                     uint32_t rgb) {
    canvas_box(canvas, (Box){x, y, x + width, y + height}, rgb);
}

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
    canvas_write(image->canvas, centre.x, centre.y,
                 (Pen){ALIGN_CENTRE, style_ink(disc), image->number_size, false},
                 tile->lines[LINE_MIDDLE]);
    const Pen small = {ALIGN_CENTRE, style_ink(ground), small_number_size(image), false};
    const glong room = (glong)letters_in_tile(image, small.size);
    for (TileLine line = LINE_TOP; has_small_numbers(image) && line < LINE_COUNT; line += 2) {
        g_autoptr(GString) text = g_string_new(tile->lines[line]);
        if (g_utf8_strlen(text->str, -1) > room) {
            /* Half a number would read as another number. */
            const char *space = g_strrstr_len(text->str, room, " ");
            g_string_truncate(text, space != NULL ? (size_t)(space - text->str) : 0);
            g_string_append(text, "…");
        }
        canvas_write(image->canvas, centre.x,
                     centre.y + (line == LINE_TOP ? -0.36 : 0.36) * image->tile, small, text->str);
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
        draw_box(image->canvas, corner.x, corner.y, side, side, mark_colours[tile->mark]);
    } else if (tile->mark != MARK_NONE) {
        colour = mark_colours[tile->mark];
    }
    draw_box(image->canvas, corner.x + inset, corner.y + inset, side - 2 * inset, side - 2 * inset,
             colour);
    const Point centre = {corner.x + side / 2, corner.y + side / 2};
    uint32_t disc_colour = colour;
    if (tile->disc_size > 0) {
        disc_colour = style_colour(disc, style_shade(disc, tile->disc));
        const double radius = style_disc_radius(style_disc_size(tile->disc_size));
        canvas_disc(image->canvas, centre.x, centre.y,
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
        draw_box(image->canvas, start, MARGIN, thickness, height, BLOCK_COLOUR);
        draw_box(image->canvas, MARGIN, start, width, thickness, BLOCK_COLOUR);
    }
}

/* Wraps the text to a column, and moves `at` below it. */
static void draw_prose(Canvas *canvas, Point *at, const char *text, uint32_t colour) {
    g_auto(GStrv) lines = lettering_wrap(text, COLUMN / canvas->em, G_MAXUINT);
    for (char **line = lines; *line != NULL; line++) {
        canvas_write(canvas, at->x, at->y + LINE / 2.0, canvas_pen(canvas, ALIGN_LEFT, colour),
                     *line);
        at->y += LINE;
    }
}

static void draw_scale(Canvas *canvas, Point *at, const Scale *scale) {
    if (scale->name == NULL) {
        return;
    }
    draw_prose(canvas, at, scale->name, INK);
    for (uint32_t shade = 0; shade < SHADES; shade++) {
        draw_box(canvas, at->x + shade * RAMP_STEP, at->y + 1, RAMP_STEP + 0.5, 10,
                 style_colour(scale, shade));
    }
    const Ticks ticks = style_ticks(scale);
    static const Alignment alignments[SCALE_TICKS] = {ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT};
    for (uint32_t tick = 0; tick < SCALE_TICKS; tick++) {
        canvas_write(canvas, at->x + SHADES * RAMP_STEP * tick / (SCALE_TICKS - 1.0), at->y + 21,
                     canvas_pen(canvas, alignments[tick], FAINT_INK), ticks.text[tick]);
    }
    at->y += 34;
}

/* One line of the legend, after the sample that the caller has drawn. */
static void draw_name(Canvas *canvas, Point *at, const char *name) {
    canvas_write(canvas, at->x + 22, at->y + LINE / 2.0, canvas_pen(canvas, ALIGN_LEFT, INK), name);
    at->y += LINE;
}

static void draw_legend(Image *image, const Frame *frame) {
    const Layout *layout = frame->layout;
    Canvas *canvas = image->canvas;
    Point at = image->legend;
    draw_scale(canvas, &at, &frame->picture->ground);
    draw_scale(canvas, &at, &layout->disc);
    if (layout->disc_size_name != NULL) {
        canvas_disc(canvas, at.x + 7, at.y + 9, 7, style_colour(&layout->disc, SHADES / 2));
        draw_name(canvas, &at, layout->disc_size_name);
    }
    if (layout->bare_name != NULL) {
        draw_box(canvas, at.x, at.y + 2, 14, 14, layout->bare_colour);
        draw_name(canvas, &at, layout->bare_name);
    }
    bool marked[MARK_COUNT] = {false};
    for (uint32_t i = 0; i < frame->picture->columns * frame->picture->rows; i++) {
        marked[frame->picture->tiles[i].mark] = true;
    }
    for (size_t mark = 0; mark < MARK_COUNT; mark++) {
        if (layout->mark_names[mark] != NULL && marked[mark]) {
            draw_box(canvas, at.x, at.y + 2, 14, 14, mark_colours[mark]);
            draw_name(canvas, &at, layout->mark_names[mark]);
        }
    }
    image->legend_end = fmax(image->legend_end, at.y);
}

static double add_frame(void *context, const Frame *frame) {
    Image *image = context;
    const Picture *picture = frame->picture;
    if (image->canvas->frames->len == 0) {
        arrange(image, picture);
        image->explanation = style_explain(frame->layout, has_small_numbers(image));
    }
    draw_board(image, frame);
    canvas_write(image->canvas, image->story.x, image->story.y + LINE / 2.0,
                 (Pen){ALIGN_LEFT, INK, HEADING_SIZE, true}, frame->heading);
    draw_prose(image->canvas, &(Point){image->story.x, image->story.y + 1.5 * LINE},
               picture->caption, INK);
    draw_legend(image, frame);
    canvas_end_frame(image->canvas);
    return MAX((double)picture->columns * picture->rows / MOST_TILES, 1.0 / MOST_FRAMES);
}

GString *image_make(const Scene *scene, const char *format, char **sampling, GError **error) {
    g_auto(Canvas) canvas = canvas_new(PROSE_SIZE);
    Image image = {.canvas = &canvas};
    *sampling = record_scene(scene, add_frame, &image, error);
    g_autofree char *explanation = image.explanation;
    if (*sampling == NULL) {
        return NULL;
    }
    /* The footnote to all the frames. */
    Point end = {image.legend.x, image.legend_end + LINE / 2.0};
    draw_prose(&canvas, &end, explanation, FAINT_INK);
    draw_prose(&canvas, &end, *sampling, FAINT_INK);
    const PictureSize size = {image.size.x, ceil(fmax(image.size.y, end.y) + MARGIN), 2};
    return canvas_draw(&canvas, size, format, error);
}
