#include "bench/tools/show/image_board.h"

#include <math.h>

#include "bench/tools/show/style.h"

enum { LARGEST_TILE = 96, SMALLEST_NUMBER = 9 }; /* in pixels */

typedef struct {
    Canvas *canvas;
    uint32_t tile;
    Point origin;       /* of the whole picture, which may lie outside the room */
    double number_size; /* 0 if the numbers do not fit */
} Board;

uint32_t image_board_tile(View view, double width, double height) {
    return (uint32_t)fmin(fmin(width / view.columns, height / view.rows), LARGEST_TILE);
}

/* A digit is 0.64 of a font's size wide in DejaVu Sans, which is the widest of the usual fonts. */
static double room_for_digits(uint32_t tile) {
    return (tile - 4.0) / 0.64;
}

static double number_size(const Picture *picture, uint32_t tile) {
    glong longest = 3;
    for (uint32_t i = 0; i < picture->columns * picture->rows; i++) {
        longest = MAX(longest, g_utf8_strlen(picture->tiles[i].lines[LINE_MIDDLE], -1));
    }
    const double size = floor(fmin(0.24 * tile + 4, room_for_digits(tile) / (double)longest));
    return picture->numbered && size >= SMALLEST_NUMBER ? size : 0;
}

/* Whether there is room for the lines above and below a tile's number. */
static bool has_small_numbers(const Board *board) {
    return board->number_size > 0 && board->tile >= 4 * SMALLEST_NUMBER;
}

static void draw_small_number(const Board *board, const char *line, Point at, uint32_t ground) {
    const double size = fmax(floor(0.125 * board->tile), SMALLEST_NUMBER);
    const glong room = (glong)(room_for_digits(board->tile) / size);
    g_autoptr(GString) text = g_string_new(line);
    if (g_utf8_strlen(text->str, -1) > room) {
        /* The text is cut at a space, since half a number would read as another number. */
        const char *space = g_strrstr_len(text->str, room, " ");
        g_string_truncate(text, space != NULL ? (size_t)(space - text->str) : 0);
        g_string_append(text, "…");
    }
    canvas_write(board->canvas, at.x, at.y, (Pen){ALIGN_CENTRE, style_ink(ground), size, false},
                 text->str);
}

static void draw_numbers(const Board *board, const Tile *tile, Point centre, uint32_t ground,
                         uint32_t disc) {
    canvas_write(board->canvas, centre.x, centre.y,
                 (Pen){ALIGN_CENTRE, style_ink(disc), board->number_size, false},
                 tile->lines[LINE_MIDDLE]);
    if (has_small_numbers(board)) {
        const double offset = 0.36 * board->tile;
        draw_small_number(board, tile->lines[LINE_TOP], (Point){centre.x, centre.y - offset},
                          ground);
        draw_small_number(board, tile->lines[LINE_BOTTOM], (Point){centre.x, centre.y + offset},
                          ground);
    }
}

static Box square(Point corner, double side, double inset) {
    return (Box){corner.x + inset, corner.y + inset, corner.x + side - inset,
                 corner.y + side - inset};
}

static void draw_tile(const Board *board, const Frame *frame, const Tile *tile, Point corner) {
    const Scale *ground = &frame->picture->ground;
    const Scale *disc = &frame->layout->disc;
    uint32_t colour = tile->kind == GROUND_BARE
                          ? frame->layout->bare_colour
                          : style_colour(ground, style_shade(ground, tile->ground));
    /* Tiles too small for a gap overlap instead, or smoothing would leave seams. */
    const bool roomy = board->tile >= 12;
    const double side = roomy ? board->tile - 2 : board->tile + 0.5;
    double inset = 0; /* a change is marked by a rim where there is room for one */
    if (tile->mark != MARK_NONE && tile->mark != MARK_ANSWER && roomy) {
        inset = board->tile >= 36 ? 3 : 2;
        canvas_box(board->canvas, square(corner, side, 0), mark_colours[tile->mark]);
    } else if (tile->mark != MARK_NONE) {
        colour = mark_colours[tile->mark];
    }
    canvas_box(board->canvas, square(corner, side, inset), colour);
    const Point centre = {corner.x + side / 2, corner.y + side / 2};
    uint32_t disc_colour = colour;
    if (tile->disc_size > 0) {
        disc_colour = style_colour(disc, style_shade(disc, tile->disc));
        const double radius = style_disc_radius(style_disc_size(tile->disc_size));
        canvas_disc(board->canvas, centre.x, centre.y,
                    side * (has_small_numbers(board) ? 0.12 + radius / 3 : radius), disc_colour);
    }
    if (board->number_size > 0) {
        draw_numbers(board, tile, centre, colour, disc_colour);
    }
}

static Point corner_of(const Board *board, uint32_t row, uint32_t column) {
    return (Point){board->origin.x + column * board->tile, board->origin.y + row * board->tile};
}

static void draw_borders(const Board *board, View view, uint32_t block) {
    const double thickness = block * board->tile >= 24 ? 3 : 1;
    const double shift = (thickness + 2) / 2; /* to the middle of the gap between two tiles */
    const Point start = corner_of(board, view.top, view.left);
    const Point end = corner_of(board, view.top + view.rows, view.left + view.columns);
    for (uint32_t column = view.left; column <= view.left + view.columns; column++) {
        const double x = corner_of(board, 0, column).x - shift;
        if (column % block == 0) {
            canvas_box(board->canvas, (Box){x, start.y, x + thickness, end.y}, BLOCK_COLOUR);
        }
    }
    for (uint32_t row = view.top; row <= view.top + view.rows; row++) {
        const double y = corner_of(board, row, 0).y - shift;
        if (row % block == 0) {
            canvas_box(board->canvas, (Box){start.x, y, end.x, y + thickness}, BLOCK_COLOUR);
        }
    }
}

bool image_board_draw(Canvas *canvas, const Frame *frame, Box room) {
    const Picture *picture = frame->picture;
    const View view = frame->view;
    const uint32_t side = image_board_tile(view, room.right - room.left, room.bottom - room.top);
    const double view_left = floor((room.left + room.right - view.columns * side) / 2);
    const Point origin = {view_left - view.left * side,
                          room.bottom - (view.top + view.rows) * side};
    const Board board = {canvas, side, origin, number_size(picture, side)};
    for (uint32_t row = 0; row < picture->rows; row++) {
        for (uint32_t column = 0; column < picture->columns; column++) {
            const Tile *tile = &picture->tiles[row * picture->columns + column];
            if (tile->kind != GROUND_GAP) {
                draw_tile(&board, frame, tile, corner_of(&board, row, column));
            }
        }
    }
    if (picture->block > 0) {
        draw_borders(&board, view, picture->block);
    }
    return has_small_numbers(&board);
}
