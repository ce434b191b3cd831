#include "bench/report/charts/bar_picture.h"

#include "bench/report/charts/lettering.h"

enum { MOST_LINES = 3 }; /* of one cell */

/* A slot is a column of texts in the picture. Slot 0 holds the names of the groups, and slot c + 1
 * holds the chart's column c. */
enum { SLOTS = 1 + MOST_BAR_COLUMNS };

/* These sizes are in ems. A longer cell or heading is wrapped. */
static const double WIDEST_CELL = 24, WIDEST_GROUP = 15, WIDEST_HEADING = 9.5, SHORTEST_AXIS = 13;
static const double COLUMN_GAP = 1.1, GROUP_GAP = 0.4, MOST_PADDING = 4, THINNEST_BAR = 0.84;

/* Where the table of a chart lies in the picture. */
typedef struct {
    const BarChart *chart;
    Panel *panel;
    Canvas *canvas; /* the panel's */
    guint rows;
    double lefts[SLOTS];  /* in pixels */
    double widths[SLOTS]; /* in ems; 0 if the slot is empty */
    Box plot;
    double padding; /* of each row, in ems */
} Sheet;

static const char *slot_text(const Bar *bar, guint slot) {
    const char *text = slot == 0 ? bar->group : bar->cells[slot - 1];
    return text != NULL ? text : "";
}

static double natural_width(const Sheet *sheet, guint slot) {
    double width = 0;
    for (guint i = 0; i < sheet->rows; i++) {
        width = fmax(width, lettering_width(slot_text(bar_at(sheet->chart, i), slot)));
    }
    if (slot > 0 && width > 0) {
        const char *heading = sheet->chart->columns[slot - 1].heading;
        width = fmax(width, fmin(lettering_width(heading), WIDEST_HEADING));
    }
    return slot == 0 ? fmin(width, WIDEST_GROUP) : width;
}

static double total_width(const Sheet *sheet, double widest) {
    double total = 0;
    for (guint slot = 0; slot < SLOTS; slot++) {
        total += sheet->widths[slot] > 0 ? fmin(sheet->widths[slot], widest) + COLUMN_GAP : 0;
    }
    return total;
}

/* The bars get the width that the columns leave. Returns false if that is too little and smaller
 * type can still be tried. With the smallest type, the widest columns are narrowed instead. */
static bool place_columns(Sheet *sheet) {
    const Canvas *canvas = sheet->canvas;
    const double whole = (sheet->panel->area.right - sheet->panel->area.left) / canvas->em;
    for (guint slot = 0; slot <= sheet->chart->column_count; slot++) {
        sheet->widths[slot] = natural_width(sheet, slot);
    }
    double widest = WIDEST_CELL;
    while (total_width(sheet, widest) > whole - SHORTEST_AXIS) {
        if (!sheet->panel->is_smallest) {
            return false;
        }
        widest -= 0.25;
    }
    const double length = whole - total_width(sheet, widest);
    double x = sheet->panel->area.left;
    for (guint slot = 0; slot <= sheet->chart->column_count; slot++) {
        sheet->widths[slot] = fmin(sheet->widths[slot], widest);
        sheet->lefts[slot] = x;
        x += sheet->widths[slot] > 0 ? (sheet->widths[slot] + COLUMN_GAP) * canvas->em : 0;
        if (slot == sheet->chart->columns_before) {
            sheet->plot = (Box){.left = x, .right = x + length * canvas->em};
            x = sheet->plot.right + COLUMN_GAP * canvas->em;
        }
    }
    return true;
}

static GStrv wrap_slot(const Sheet *sheet, guint slot, const char *text) {
    return lettering_wrap(sheet->widths[slot] > 0 ? text : "", sheet->widths[slot], MOST_LINES);
}

/* The words of a crossing may run across all the columns before the bars. */
static GStrv wrap_crossing(const Sheet *sheet, const Bar *bar) {
    const double width = (sheet->plot.left - sheet->lefts[0]) / sheet->canvas->em - COLUMN_GAP;
    return lettering_wrap_evenly(bar->crossing != NULL ? bar->crossing : "", width, MOST_LINES);
}

/* Frees the lines. */
static double height_of(GStrv lines) {
    const guint count = g_strv_length(lines);
    g_strfreev(lines);
    return count * LINE_HEIGHT;
}

static double row_height(const Sheet *sheet, const Bar *bar) {
    double height = fmax(bar->crossing != NULL ? LINE_HEIGHT : bar_chart_row_height(sheet->chart),
                         height_of(wrap_crossing(sheet, bar)));
    for (guint slot = 0; slot < SLOTS; slot++) {
        height = fmax(height, height_of(wrap_slot(sheet, slot, slot_text(bar, slot))));
    }
    return height + sheet->padding;
}

static double heading_height(const Sheet *sheet) {
    double height = 0;
    for (guint c = 0; c < sheet->chart->column_count; c++) {
        height = fmax(height, height_of(wrap_slot(sheet, c + 1, sheet->chart->columns[c].heading)));
    }
    return height + 0.4;
}

static double total_height(const Sheet *sheet) {
    double height = heading_height(sheet) + GROUP_GAP + AXIS_HEIGHT;
    for (guint i = 0; i < sheet->rows; i++) {
        const Bar *bar = bar_at(sheet->chart, i);
        height += row_height(sheet, bar) + (i > 0 && bar->group != NULL ? GROUP_GAP : 0);
    }
    return height + (sheet->rows < sheet->chart->bars->len ? LINE_HEIGHT : 0);
}

/* The rows share any spare height as padding. Returns false if they do not fit and smaller type can
 * still be tried. With the smallest type, the last rows are left out instead. */
static bool place_rows(Sheet *sheet) {
    Canvas *canvas = sheet->canvas;
    const double room = (sheet->panel->area.bottom - sheet->panel->area.top) / canvas->em;
    for (; total_height(sheet) > room && sheet->rows > 1; sheet->rows--) {
        if (!sheet->panel->is_smallest) {
            return false;
        }
    }
    sheet->padding =
        isinf(room) ? 0.35 : CLAMP((room - total_height(sheet)) / sheet->rows, 0, MOST_PADDING);
    if (isinf(room)) {
        sheet->panel->area.bottom = sheet->panel->area.top + total_height(sheet) * canvas->em;
    }
    return total_height(sheet) <= room + 0.01 || sheet->panel->is_smallest;
}

static void write_slot(const Sheet *sheet, guint slot, double middle, GStrv lines, uint32_t rgb) {
    const double em = sheet->canvas->em;
    const Alignment alignment = slot > 0 ? sheet->chart->columns[slot - 1].alignment : ALIGN_LEFT;
    canvas_write_lines(sheet->canvas,
                       sheet->lefts[slot] +
                           (alignment == ALIGN_RIGHT ? sheet->widths[slot] * em : 0),
                       middle - (g_strv_length(lines) - 1.0) * LINE_HEIGHT * em / 2,
                       canvas_pen(sheet->canvas, alignment, rgb), lines);
}

/* A variant's heading is underlined in its colour, which is the key to the bars. */
static void draw_headings(const Sheet *sheet) {
    const double em = sheet->canvas->em;
    const double bottom = sheet->plot.top - 0.35 * em;
    for (guint c = 0; c < sheet->chart->column_count; c++) {
        const BarColumn *column = &sheet->chart->columns[c];
        g_auto(GStrv) lines = wrap_slot(sheet, c + 1, column->heading);
        write_slot(sheet, c + 1, bottom - g_strv_length(lines) * LINE_HEIGHT * em / 2, lines,
                   column->variant != NULL ? INK : FAINT_INK);
        if (column->variant != NULL && lines[0] != NULL) {
            const double left = sheet->lefts[c + 1];
            canvas_box(
                sheet->canvas,
                (Box){left, bottom + 0.07 * em, left + sheet->widths[c + 1] * em, sheet->plot.top},
                palette_paint(sheet->chart->palette, column->problem, column->variant).rgb);
        }
    }
}

static double plot_width(const Sheet *sheet) {
    return (sheet->plot.right - sheet->plot.left) / sheet->canvas->em;
}

/* Writes the texts of a row whose middle is at `y`, and adds its marks. */
static void draw_row(const Sheet *sheet, const Bar *bar, double y, GArray *marks) {
    Canvas *canvas = sheet->canvas;
    for (guint slot = 0; slot <= sheet->chart->column_count; slot++) {
        g_auto(GStrv) lines = wrap_slot(sheet, slot, slot_text(bar, slot));
        write_slot(sheet, slot, y, lines, INK);
    }
    g_auto(GStrv) crossing = wrap_crossing(sheet, bar);
    canvas_write_lines(canvas, sheet->plot.left - COLUMN_GAP * canvas->em,
                       y - (g_strv_length(crossing) - 1.0) * LINE_HEIGHT * canvas->em / 2,
                       canvas_pen(canvas, ALIGN_RIGHT, FAINT_INK), crossing);
    const BarSpace space = {.width = plot_width(sheet),
                            .middle = (y - sheet->plot.top) / canvas->em,
                            .thickness = bar_chart_row_height(sheet->chart) - LINE_HEIGHT +
                                         THINNEST_BAR + sheet->padding / 2};
    bar_chart_mark_row(sheet->chart, bar, space, marks);
}

/* Returns the bottom of the last row. */
static double draw_rows(const Sheet *sheet, GArray *marks) {
    Canvas *canvas = sheet->canvas;
    double y = sheet->plot.top;
    for (guint i = 0; i < sheet->rows; i++) {
        const Bar *bar = bar_at(sheet->chart, i);
        if (i == 0 || bar->group != NULL) {
            y += (i > 0 ? GROUP_GAP / 2 : 0) * canvas->em;
            canvas_stroke(canvas, SHAPE_RULE,
                          (Box){sheet->panel->area.left, y, sheet->panel->area.right, y}, GRID_INK);
            y += GROUP_GAP / 2 * canvas->em;
        }
        const double height = row_height(sheet, bar) * canvas->em;
        draw_row(sheet, bar, y + height / 2, marks);
        y += height;
    }
    return y + GROUP_GAP / 2 * canvas->em;
}

static bool paint(Panel *panel, const void *content) {
    Canvas *canvas = panel->canvas;
    const BarChart *chart = content;
    Sheet sheet = {.chart = chart,
                   .panel = panel,
                   .canvas = canvas,
                   .rows = MIN(chart->bars->len, MOST_BAR_ROWS)};
    if (!place_columns(&sheet) || !place_rows(&sheet)) {
        return false;
    }
    sheet.plot.top = panel->area.top + heading_height(&sheet) * canvas->em;
    draw_headings(&sheet);
    g_autoptr(GArray) marks = marks_new();
    sheet.plot.bottom = draw_rows(&sheet, marks);
    const double height = (sheet.plot.bottom - sheet.plot.top) / canvas->em;
    g_autoptr(GArray) ticks = axis_ticks(&chart->axis, plot_width(&sheet));
    marks_add_axis(marks, ticks, height);
    bar_chart_mark_guides(chart, height, marks);
    panel_draw_plot(panel, sheet.plot, marks, chart->axis_caption);
    if (sheet.rows < chart->bars->len) {
        g_autofree char *remark = bar_chart_describe_cut(chart, sheet.rows);
        canvas_write(canvas, panel->area.left,
                     sheet.plot.bottom + (AXIS_HEIGHT + LINE_HEIGHT / 2) * canvas->em,
                     canvas_pen(canvas, ALIGN_LEFT, INK), remark);
    }
    return true;
}

GString *bar_picture(const BarChart *chart, const PictureStyle *style, GError **error) {
    return panel_draw(chart->captions, paint, chart, style, error);
}
