/* The board is on the left, and its words and legend are on the right. A board that is twice as
 * wide as high has them below it. */
#include "bench/tools/show/image.h"

#include <math.h>

#include "bench/report/charts/canvas.h"
#include "bench/report/charts/lettering.h"
#include "bench/tools/show/image_board.h"
#include "bench/tools/show/style.h"

enum {
    MOST_FRAMES = 200,
    MOST_TILES = 1000000, /* in all frames; gnuplot takes about ten seconds for them */

    /* In pixels. */
    MARGIN = 20,
    BOARD_SIDE = 448,
    WIDE_BOARD = 1024,
    COLUMN = 350, /* of words */
    LINE = 19,
    PROSE_SIZE = 13,
    HEADING_SIZE = 16,
    STORY_HEIGHT = 8 * LINE,
    RAMP_STEP = 8,
};

typedef struct {
    Canvas *canvas;
    bool still;

    /* These are set by the first frame. */
    Layout layout;
    Box room; /* for the board */
    Point story, legend, size;

    bool shows_numbers; /* in any frame */
    double legend_end;  /* the lowest in any frame */
} Image;

static void draw_box(Canvas *canvas, double x, double y, double width, double height,
                     uint32_t rgb) {
    canvas_box(canvas, (Box){x, y, x + width, y + height}, rgb);
}

/* Lays the picture out by its first frame. A single picture needs room only for that frame's view.
 * The later frames of an animation may show another part of the board, so they get more height than
 * the whole board would take. */
static void arrange(Image *image, const Frame *frame) {
    const View whole = {0, 0, frame->picture->columns, frame->picture->rows};
    const bool wide = whole.columns >= 2 * whole.rows;
    const View view = image->still ? frame->view : whole;
    const uint32_t tile = image_board_tile(view, wide ? WIDE_BOARD : BOARD_SIDE, BOARD_SIDE);
    Point end = {MARGIN + tile * view.columns, MARGIN + tile * view.rows};
    if (frame->view.rows < view.rows) {
        const View column = {0, 0, 1, view.rows};
        end.y = MARGIN + image_board_tile(column, BOARD_SIDE, BOARD_SIDE) * view.rows;
    }
    image->room = (Box){MARGIN, MARGIN, end.x, end.y};
    image->story = wide ? (Point){MARGIN, end.y + MARGIN} : (Point){end.x + MARGIN, MARGIN};
    image->legend = wide ? (Point){2 * MARGIN + COLUMN, image->story.y}
                         : (Point){image->story.x, MARGIN + STORY_HEIGHT};
    image->size = (Point){fmax(end.x, image->legend.x + COLUMN) + MARGIN,
                          fmax(end.y, image->story.y + STORY_HEIGHT)};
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
        arrange(image, frame);
        image->layout = *frame->layout;
    }
    image->shows_numbers |= image_board_draw(image->canvas, frame, image->room);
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
    Image image = {.canvas = &canvas, .still = scene->still};
    *sampling = record_scene(scene, add_frame, &image, error);
    if (*sampling == NULL) {
        return NULL;
    }
    /* The footnote to all the frames. */
    g_autofree char *explanation = style_explain(&image.layout, image.shows_numbers);
    Point end = {image.legend.x, image.legend_end + LINE / 2.0};
    draw_prose(&canvas, &end, explanation, FAINT_INK);
    draw_prose(&canvas, &end, *sampling, FAINT_INK);
    const PictureSize size = {image.size.x, ceil(fmax(image.size.y, end.y) + MARGIN), 2};
    return canvas_draw(&canvas, size, format, error);
}
