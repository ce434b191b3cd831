#include "bench/report/charts/marks.h"

static const struct {
    Marker marker;
    const char *letter;
} markers[MARKER_COUNT] = {{MARKER_DISC, "●"},          {MARKER_SQUARE, "■"},
                           {MARKER_TRIANGLE, "▲"},      {MARKER_DIAMOND, "◆"},
                           {MARKER_WEDGE, "▼"},         {MARKER_OPEN_SQUARE, "□"},
                           {MARKER_OPEN_TRIANGLE, "△"}, {MARKER_RING, "○"}};

Marker marker_at(guint index) {
    return markers[index % MARKER_COUNT].marker;
}

const char *marker_letter(Marker marker) {
    size_t index = 0;
    while (markers[index].marker != marker) {
        index++;
    }
    return markers[index].letter;
}

static void clear_mark(gpointer mark) {
    g_free((char *)((Mark *)mark)->text);
}

GArray *marks_new(void) {
    GArray *marks = g_array_new(FALSE, FALSE, sizeof(Mark));
    g_array_set_clear_func(marks, clear_mark);
    return marks;
}

void marks_add(GArray *marks, Mark mark) {
    mark.text = g_strdup(mark.text);
    g_array_append_val(marks, mark);
}

void marks_add_shape(GArray *marks, MarkKind kind, Box at, uint32_t rgb) {
    marks_add(marks, (Mark){.kind = kind, .at = at, .rgb = rgb});
}

void marks_add_label(GArray *marks, double x, double y, Alignment alignment, const char *text) {
    marks_add(marks, (Mark){.kind = MARK_LABEL,
                            .at = {.left = x, .top = y},
                            .text = text,
                            .alignment = alignment});
}

void marks_add_axis(GArray *marks, const GArray *ticks, double height) {
    for (guint i = 0; i < ticks->len; i++) {
        const Tick *tick = &g_array_index(ticks, Tick, i);
        marks_add_shape(marks, MARK_RULE, (Box){tick->place, 0, tick->place, height + 0.2},
                        GRID_INK);
        marks_add_label(marks, tick->place, height + 0.95, ALIGN_CENTRE, tick->label.text);
    }
    marks_add_shape(marks, MARK_RULE, (Box){0, height, 1, height}, FAINT_INK);
}
