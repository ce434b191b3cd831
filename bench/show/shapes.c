#include "bench/show/shapes.h"

#include "bench/present/gnuplot.h"

Shapes shapes_new(void) {
    Shapes shapes = {.script = g_string_new(NULL),
                     .texts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    for (size_t layer = 0; layer < LAYER_COUNT; layer++) {
        shapes.layers[layer] = g_string_new(NULL);
    }
    return shapes;
}

void shapes_clear(Shapes *shapes) {
    for (size_t layer = 0; layer < LAYER_COUNT; layer++) {
        g_string_free(shapes->layers[layer], TRUE);
    }
    g_string_free(shapes->script, TRUE);
    g_hash_table_destroy(shapes->texts);
}

void shapes_box(Shapes *shapes, double x, double y, double width, double height, uint32_t colour) {
    g_string_append_printf(shapes->layers[LAYER_BOXES], "%g %g %g %g %u\n", x, y, x + width,
                           y + height, colour);
}

void shapes_disc(Shapes *shapes, double x, double y, double radius, uint32_t colour) {
    g_string_append_printf(shapes->layers[LAYER_DISCS], "%g %g %.3g %u\n", x, y, radius, colour);
}

void shapes_text(Shapes *shapes, ShapeLayer layer, double x, double y, const char *text,
                 uint32_t colour) {
    if (*text == '\0') {
        return;
    }
    guint index = GPOINTER_TO_UINT(g_hash_table_lookup(shapes->texts, text));
    if (index == 0) {
        index = g_hash_table_size(shapes->texts) + 1;
        g_hash_table_insert(shapes->texts, g_strdup(text), GUINT_TO_POINTER(index));
        g_autofree char *element = g_strdup_printf("texts[%u]", index);
        gnuplot_text(shapes->script, element, text);
    }
    g_string_append_printf(shapes->layers[layer], "%g %g %u %u\n", x, y, index, colour);
}

void shapes_end_frame(Shapes *shapes) {
    shapes->frames++;
    for (size_t layer = 0; layer < LAYER_COUNT; layer++) {
        g_string_append_printf(shapes->script, "$frame%u_%zu << END\n%sEND\n", shapes->frames,
                               layer, shapes->layers[layer]->str);
        g_string_truncate(shapes->layers[layer], 0);
    }
}

GString *shapes_script(Shapes *shapes) {
    g_autofree char *array = g_strdup_printf("array texts[%u]\n", g_hash_table_size(shapes->texts));
    gnuplot_number(shapes->script, "frames", shapes->frames);
    return g_string_prepend(shapes->script, array);
}
