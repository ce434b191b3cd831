#include "bench/report/charts/palette.h"

#include <math.h>

#include "bench/report/charts/marks.h"

/* These colours are of middle lightness, so that they show on white and on black. The first four
 * are Okabe and Ito's. Each later one was chosen to lie as far as it can from those before it, also
 * as people with each kind of colour blindness see them. */
static const uint32_t colours[] = {0xD55E00, 0x1F7FC4, 0x009E73, 0xCC79A7, 0xDDBB66, 0x7722DD,
                                   0xDD0044, 0xFF44EE, 0x77DD00, 0xAA0077, 0x55CCDD};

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

static bool has_colour(const ContestantResult *contestant) {
    return contestant->role != ROLE_CONTROL && contestant->role != ROLE_FLOOR;
}

/* Only the contestants that are there get a number, so that they have the colours that are easiest
 * to tell apart. The known variants come first, in their own order, so the same suite has the same
 * colours in every run. Controls and floors get no number, and are grey. */
Palette *palette_new(const Results *results) {
    Palette *palette = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) present = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint t = 0; t < results->cases->len; t++) {
        const CaseResult *case_result = results_case(results, t);
        for (guint e = 0; e < case_result->contestants->len; e++) {
            g_hash_table_add(present, g_strjoin("\n", case_result->problem,
                                                case_contestant(case_result, e)->name, NULL));
        }
    }
    for (guint t = 0; t < results->cases->len; t++) {
        const CaseResult *case_result = results_case(results, t);
        const char *known = NULL;
        for (size_t v = 0; (known = results->known(case_result->problem, v)) != NULL; v++) {
            g_autofree char *key = g_strjoin("\n", case_result->problem, known, NULL);
            if (g_hash_table_contains(present, key)) {
                number_name(palette, case_result->problem, known);
            }
        }
        for (guint e = 0; e < case_result->contestants->len; e++) {
            const ContestantResult *contestant = case_contestant(case_result, e);
            if (has_colour(contestant)) {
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
    return (Paint){colour_at(number - 1), marker_at((guint)number - 1)};
}
