#include "bench/report/charts/palette.h"

#include <math.h>

/* These colours are of middle lightness, so that they show on white and on black. The first six
 * hues are Okabe and Ito's, which stay apart under colour blindness. */
static const uint32_t colours[] = {0xD55E00, 0x1F7FC4, 0xCC79A7, 0x56B4E9, 0xE69F00,
                                   0x009E73, 0x8560D0, 0x999933, 0xE0336B, 0x9C6B3C,
                                   0x6CBF3F, 0x5F7D8C, 0xB83DBA, 0x2CC4C4};
static const Marker markers[] = {MARKER_DISC, MARKER_SQUARE, MARKER_TRIANGLE, MARKER_WEDGE,
                                 MARKER_DIAMOND};

static const double GOLDEN_ANGLE = 2.39996;

/* The palette maps a problem and a name to the number of a colour, and a problem alone to the last
 * number that it gave out. This gives the name the next number, unless it has one. */
static void number_name(Palette *palette, const char *problem, const char *name) {
    g_autofree char *key = g_strjoin("\n", problem, name, NULL);
    if (!g_hash_table_contains(palette, key)) {
        const gsize number = GPOINTER_TO_SIZE(g_hash_table_lookup(palette, problem)) + 1;
        g_hash_table_insert(palette, g_strdup(problem), GSIZE_TO_POINTER(number));
        g_hash_table_insert(palette, g_steal_pointer(&key), GSIZE_TO_POINTER(number));
    }
}

/* The known variants come first, so that each has the same colour in every run. Controls and
 * floors get no number, and are grey. */
Palette *palette_new(const Results *results) {
    Palette *palette = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint t = 0; t < results->cases->len; t++) {
        const CaseResult *case_result = results_case(results, t);
        for (size_t v = 0; results->known(case_result->problem, v) != NULL; v++) {
            number_name(palette, case_result->problem, results->known(case_result->problem, v));
        }
        number_name(palette, case_result->problem, "fastest");
        for (guint e = 0; e < case_result->contestants->len; e++) {
            const ContestantResult *contestant = case_contestant(case_result, e);
            if (contestant->role != ROLE_CONTROL && contestant->role != ROLE_FLOOR) {
                number_name(palette, case_result->problem, contestant->name);
            }
        }
    }
    return palette;
}

/* Past the list, each hue is a golden angle from the last, so none comes twice. */
static uint32_t colour_at(gsize index) {
    if (index < G_N_ELEMENTS(colours)) {
        return colours[index];
    }
    uint32_t rgb = 0;
    for (uint32_t channel = 0; channel < 3; channel++) {
        const double angle = GOLDEN_ANGLE * (double)index + channel * 2 * G_PI / 3;
        rgb = rgb << 8 | (uint32_t)(140 + 70 * cos(angle));
    }
    return rgb;
}

Paint palette_paint(Palette *palette, const char *problem, const char *name) {
    g_autofree char *key = g_strjoin("\n", problem, name, NULL);
    const gsize number = GPOINTER_TO_SIZE(g_hash_table_lookup(palette, key));
    if (number == 0) {
        return (Paint){GREY, MARKER_RING};
    }
    return (Paint){colour_at(number - 1), markers[(number - 1) % G_N_ELEMENTS(markers)]};
}
