#include "bench/report/charts/lettering.h"

#include <stdbool.h>
#include <stdint.h>

#include "bench/core/base/wrap.h"

static double letter_width(gunichar letter) {
    static const struct {
        const char *letters;
        double width;
    } classes[] = {{"ijlIJ'", 0.3}, {" ,.:;/\\|", 0.34}, {"ftr!()[]-", 0.42},
                   {"cszx?", 0.58}, {"mMW%@", 1},        {"w#&+<=>^~", 0.85}};
    if (letter == 0xB5 /* µ */) {
        return 0.65;
    }
    if (letter == 0xD7 /* × */) {
        return 0.85;
    }
    if (letter >= 0x80) {
        return g_unichar_iszerowidth(letter) ? 0 : 1.1;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(classes); i++) {
        if (strchr(classes[i].letters, (char)letter) != NULL) {
            return classes[i].width;
        }
    }
    return g_ascii_isupper((char)letter) ? 0.79 : 0.645;
}

double lettering_width(const char *text) {
    return wrap_width(text, letter_width);
}

/* A line has at least one letter, however narrow it is. */
static const char *end_of_letters(const char *text, double width) {
    const char *end = wrap_letters(text, width, letter_width);
    return end > text ? end : g_utf8_next_char(text);
}

/* A word that is longer than a line breaks after a dash, or else anywhere. */
static const char *end_of_line(const char *text, double width) {
    const char *end = wrap_words(text, width, letter_width);
    if (end > text) {
        return end;
    }
    end = end_of_letters(text, width);
    const char *dash = g_strrstr_len(text, end - text, "-");
    return dash != NULL ? dash + 1 : end;
}

GStrv lettering_wrap(const char *text, double width, guint most_lines) {
    GPtrArray *lines = g_ptr_array_new();
    for (text += strspn(text, " "); *text != '\0' && lines->len < most_lines;
         text += strspn(text, " ")) {
        const bool cut = lines->len + 1 == most_lines && *end_of_letters(text, width) != '\0';
        const char *end =
            cut ? end_of_letters(text, width - lettering_width("…")) : end_of_line(text, width);
        g_ptr_array_add(lines, g_strdup_printf("%.*s%s", (int)(end - text), text, cut ? "…" : ""));
        text = end;
    }
    g_ptr_array_add(lines, NULL);
    return (GStrv)g_ptr_array_free(lines, FALSE);
}

GStrv lettering_wrap_evenly(const char *text, double width, guint most_lines) {
    GStrv lines = lettering_wrap(text, width, most_lines);
    const guint count = g_strv_length(lines);
    for (uint32_t ems = (uint32_t)width; count > 1 && ems > 0 && !g_str_has_suffix(lines[0], ";");
         ems--) {
        g_auto(GStrv) narrower = lettering_wrap(text, ems, most_lines + 1);
        if (g_strv_length(narrower) > count) {
            break;
        }
        g_strfreev(lines);
        lines = g_steal_pointer(&narrower);
    }
    return lines;
}
