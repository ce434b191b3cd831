#include "bench/present/bar_picture.h"

#include "bench/analyze/compare.h"
#include "bench/present/lettering.h"

enum { MOST_ROWS = 60, MOST_LINES = 3, MOST_DOTS = 100, DISC = 7, DIAMOND = 13 };

/* Slot 0 is for the names of groups, and each column has the one after its own number. */
enum { SLOTS = 1 + MOST_BAR_COLUMNS };

/* In ems. A longer cell or heading is wrapped. */
static const double WIDEST_CELL = 24, WIDEST_GROUP = 15, WIDEST_HEADING = 9.5, SHORTEST_AXIS = 13;
static const double COLUMN_GAP = 1.1, GROUP_GAP = 0.4, MOST_PADDING = 1.3;

typedef struct {
    const BarChart *chart;
    Canvas *canvas;
    guint rows;
    double lefts[SLOTS];  /* in pixels */
    double widths[SLOTS]; /* in ems; 0 if the slot is empty */
    Box plot;
    double padding; /* of each row, in ems */
} Layout;

static const char *slot_text(const Bar *bar, guint slot) {
    const char *text = slot == 0 ? bar->group : bar->cells[slot - 1];
    return text != NULL ? text : "";
}

static double natural_width(const Layout *layout, guint slot) {
    double width = 0;
    for (guint i = 0; i < layout->rows; i++) {
        width = fmax(width, lettering_width(slot_text(bar_at(layout->chart, i), slot)));
    }
    if (slot > 0 && width > 0) {
        const char *heading = layout->chart->columns[slot - 1].heading;
        width = fmax(width, fmin(lettering_width(heading), WIDEST_HEADING));
    }
    return slot == 0 ? fmin(width, WIDEST_GROUP) : width;
}

static double total_width(const Layout *layout, double widest) {
    double total = 0;
    for (guint slot = 0; slot < SLOTS; slot++) {
        total += layout->widths[slot] > 0 ? fmin(layout->widths[slot], widest) + COLUMN_GAP : 0;
    }
    return total;
}

/* The bars get the width that the columns leave. At the smallest type, wide columns give way. */
static bool place_columns(Layout *layout) {
    const Canvas *canvas = layout->canvas;
    const double whole = (canvas->area.right - canvas->area.left) / canvas->em;
    for (guint slot = 0; slot <= layout->chart->column_count; slot++) {
        layout->widths[slot] = natural_width(layout, slot);
    }
    double widest = WIDEST_CELL;
    while (total_width(layout, widest) > whole - SHORTEST_AXIS) {
        if (!canvas->is_smallest) {
            return false;
        }
        widest -= 0.25;
    }
    const double length = whole - total_width(layout, widest);
    double x = canvas->area.left;
    for (guint slot = 0; slot <= layout->chart->column_count; slot++) {
        layout->widths[slot] = fmin(layout->widths[slot], widest);
        layout->lefts[slot] = x;
        x += layout->widths[slot] > 0 ? (layout->widths[slot] + COLUMN_GAP) * canvas->em : 0;
        if (slot == layout->chart->columns_before) {
            layout->plot = (Box){.left = x, .right = x + length * canvas->em};
            x = layout->plot.right + COLUMN_GAP * canvas->em;
        }
    }
    return true;
}

static GStrv wrap_slot(const Layout *layout, guint slot, const char *text) {
    return lettering_wrap(layout->widths[slot] > 0 ? text : "", layout->widths[slot], MOST_LINES);
}

/* Its words have all the columns before the bars. */
static GStrv wrap_crossing(const Layout *layout, const Bar *bar) {
    const double width = (layout->plot.left - layout->lefts[0]) / layout->canvas->em - COLUMN_GAP;
    return lettering_wrap_evenly(bar->crossing != NULL ? bar->crossing : "", width, MOST_LINES);
}

/* Takes the lines. */
static double height_of(GStrv lines) {
    const guint count = g_strv_length(lines);
    g_strfreev(lines);
    return count * LINE_HEIGHT;
}

static double row_height(const Layout *layout, const Bar *bar) {
    double height = fmax(LINE_HEIGHT, height_of(wrap_crossing(layout, bar)));
    for (guint slot = 0; slot < SLOTS; slot++) {
        height = fmax(height, height_of(wrap_slot(layout, slot, slot_text(bar, slot))));
    }
    return height + layout->padding;
}

static double heading_height(const Layout *layout) {
    double height = 0;
    for (guint c = 0; c < layout->chart->column_count; c++) {
        height =
            fmax(height, height_of(wrap_slot(layout, c + 1, layout->chart->columns[c].heading)));
    }
    return height + 0.4;
}

static double total_height(const Layout *layout) {
    double height = heading_height(layout) + GROUP_GAP + AXIS_HEIGHT;
    for (guint i = 0; i < layout->rows; i++) {
        const Bar *bar = bar_at(layout->chart, i);
        height += row_height(layout, bar) + (i > 0 && bar->group != NULL ? GROUP_GAP : 0);
    }
    return height + (layout->rows < layout->chart->bars->len ? LINE_HEIGHT : 0);
}

/* Rows share the height that is to spare. At the smallest type, the last ones give way. */
static bool place_rows(Layout *layout) {
    Canvas *canvas = layout->canvas;
    const double room = (canvas->area.bottom - canvas->area.top) / canvas->em;
    for (; total_height(layout) > room && layout->rows > 1; layout->rows--) {
        if (!canvas->is_smallest) {
            return false;
        }
    }
    layout->padding =
        isinf(room) ? 0.35 : CLAMP((room - total_height(layout)) / layout->rows, 0, MOST_PADDING);
    if (isinf(room)) {
        canvas->area.bottom = canvas->area.top + total_height(layout) * canvas->em;
    }
    return total_height(layout) <= room + 0.01 || canvas->is_smallest;
}

static void write_slot(const Layout *layout, guint slot, double middle, GStrv lines, uint32_t rgb) {
    const double em = layout->canvas->em;
    const Alignment alignment = slot > 0 ? layout->chart->columns[slot - 1].alignment : ALIGN_LEFT;
    canvas_write(layout->canvas,
                 layout->lefts[slot] + (alignment == ALIGN_RIGHT ? layout->widths[slot] * em : 0),
                 middle - (g_strv_length(lines) - 1.0) * LINE_HEIGHT * em / 2,
                 (Pen){alignment, rgb}, (const char *const *)lines);
}

/* A variant's heading is underlined in its colour, which is the key to the bars. */
static void draw_headings(const Layout *layout) {
    const double em = layout->canvas->em;
    const double bottom = layout->plot.top - 0.35 * em;
    for (guint c = 0; c < layout->chart->column_count; c++) {
        const BarColumn *column = &layout->chart->columns[c];
        g_auto(GStrv) lines = wrap_slot(layout, c + 1, column->heading);
        write_slot(layout, c + 1, bottom - g_strv_length(lines) * LINE_HEIGHT * em / 2, lines,
                   column->variant != NULL ? INK : FAINT_INK);
        if (column->variant != NULL && lines[0] != NULL) {
            const double left = layout->lefts[c + 1];
            canvas_box(layout->canvas,
                       (Box){left, bottom + 0.07 * em, left + layout->widths[c + 1] * em,
                             layout->plot.top},
                       palette_paint(layout->chart->palette, column->problem, column->variant).rgb);
        }
    }
}

static double x_of(const Layout *layout, double value) {
    return layout->plot.left +
           axis_place(&layout->chart->axis, value) * (layout->plot.right - layout->plot.left);
}

static void draw_bar(const Layout *layout, const Bar *bar, double y) {
    Canvas *canvas = layout->canvas;
    const double half = (0.42 + layout->padding / 4) * canvas->em;
    const double start = x_of(layout, layout->chart->origin);
    const double end = x_of(layout, bar->value.middle);
    /* The shortest bar is still wide enough to show its colour. */
    const double left = fmin(start, end);
    canvas_box(canvas,
               (Box){left, y - half, fmax(fmax(start, end), left + 0.15 * canvas->em), y + half},
               bar->rgb);
    if (bar->value.low < bar->value.high) {
        canvas_stroke(canvas, STROKE_LINE,
                      (Box){x_of(layout, bar->value.low), y, x_of(layout, bar->value.high), y},
                      INK);
    }
}

static void draw_rounds(const Layout *layout, const Bar *bar, double y) {
    g_autoptr(GArray) times = contestant_spread(bar->contestant, MOST_DOTS);
    for (guint i = 0; i < times->len; i++) {
        const double percent =
            100 * (g_array_index(times, double, i) / bar->contestant->time.middle - 1);
        /* Neighbours take turns at three heights, so that they hide each other less. */
        canvas_mark(layout->canvas, x_of(layout, percent),
                    y + (i % 3 - 1.0) * 0.3 * layout->canvas->em, DISC, 0.17, bar->rgb);
    }
}

static void draw_crossing(const Layout *layout, const Bar *bar, double y) {
    Canvas *canvas = layout->canvas;
    g_auto(GStrv) lines = wrap_crossing(layout, bar);
    canvas_write(canvas, layout->plot.left - COLUMN_GAP * canvas->em,
                 y - (g_strv_length(lines) - 1.0) * LINE_HEIGHT * canvas->em / 2,
                 (Pen){ALIGN_RIGHT, FAINT_INK}, (const char *const *)lines);
    const double x = x_of(layout, layout->chart->origin);
    canvas_stroke(canvas, STROKE_DASHES, (Box){layout->plot.left - 0.7 * canvas->em, y, x, y},
                  FAINT_INK);
    canvas_mark(canvas, x, y, DIAMOND, 0.35, INK);
}

static void draw_row(const Layout *layout, const Bar *bar, double y) {
    for (guint slot = 0; slot <= layout->chart->column_count; slot++) {
        g_auto(GStrv) lines = wrap_slot(layout, slot, slot_text(bar, slot));
        write_slot(layout, slot, y, lines, INK);
    }
    if (bar->crossing != NULL) {
        draw_crossing(layout, bar, y);
    } else if (layout->chart->shows_rounds) {
        draw_rounds(layout, bar, y);
    } else if (!isnan(bar->value.middle)) {
        draw_bar(layout, bar, y);
    }
}

/* Returns where they end. */
static double draw_rows(const Layout *layout) {
    Canvas *canvas = layout->canvas;
    double y = layout->plot.top;
    for (guint i = 0; i < layout->rows; i++) {
        const Bar *bar = bar_at(layout->chart, i);
        if (i == 0 || bar->group != NULL) {
            y += (i > 0 ? GROUP_GAP / 2 : 0) * canvas->em;
            canvas_stroke(canvas, STROKE_RULE, (Box){canvas->area.left, y, canvas->area.right, y},
                          GRID_INK);
            y += GROUP_GAP / 2 * canvas->em;
        }
        const double height = row_height(layout, bar) * canvas->em;
        draw_row(layout, bar, y + height / 2);
        y += height;
    }
    return y + GROUP_GAP / 2 * canvas->em;
}

static void draw_upright(const Layout *layout, Stroke stroke, double value) {
    const double x = x_of(layout, value);
    canvas_stroke(layout->canvas, stroke, (Box){x, layout->plot.top, x, layout->plot.bottom},
                  FAINT_INK);
}

static bool paint(Canvas *canvas, const void *content) {
    const BarChart *chart = content;
    Layout layout = {.chart = chart, .canvas = canvas, .rows = MIN(chart->bars->len, MOST_ROWS)};
    if (!place_columns(&layout) || !place_rows(&layout)) {
        return false;
    }
    layout.plot.top = canvas->area.top + heading_height(&layout) * canvas->em;
    draw_headings(&layout);
    layout.plot.bottom = draw_rows(&layout);
    canvas_axis(canvas, layout.plot, &chart->axis, chart->axis_caption);
    draw_upright(&layout, STROKE_RULE, chart->origin);
    if (!isnan(chart->floor)) {
        draw_upright(&layout, STROKE_DASHES, chart->floor);
    }
    if (layout.rows < chart->bars->len) {
        g_autofree char *remark =
            g_strdup_printf("These are the first %u of %u rows.", layout.rows, chart->bars->len);
        canvas_write(canvas, canvas->area.left,
                     layout.plot.bottom + (AXIS_HEIGHT + LINE_HEIGHT / 2) * canvas->em,
                     (Pen){ALIGN_LEFT, INK}, (const char *const[]){remark, NULL});
    }
    return true;
}

GString *bar_picture(const BarChart *chart, PictureSize size, const char *format, GError **error) {
    return canvas_draw(&chart->captions, paint, chart, size, format, error);
}
