#include "bench/present/lettering.h"

#include <stdbool.h>
#include <stdint.h>

static double letter_width(gunichar letter) {
    static const struct {
        const char *letters;
        double width;
    } classes[] = {{"ijlIJ'", 0.3}, {" ,.:;/\\|", 0.34}, {"ftr!()[]-", 0.42},
                   {"cszx?", 0.58}, {"mMW%@", 1},        {"w#&+<=>^~", 0.85}};
    if (letter == 0xB5 /* µ */) {
        return 0.65;
    }
    if (letter >= 0x80) {
        return letter == 0xD7 /* × */ ? 0.85 : 1.1 * !g_unichar_iszerowidth(letter);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(classes); i++) {
        if (strchr(classes[i].letters, (char)letter) != NULL) {
            return classes[i].width;
        }
    }
    return g_ascii_isupper((char)letter) ? 0.79 : 0.645;
}

double lettering_width(const char *text) {
    double width = 0;
    for (; *text != '\0'; text = g_utf8_next_char(text)) {
        width += letter_width(g_utf8_get_char(text));
    }
    return width;
}

/* The end of the letters that fit, of which there is at least one. The slack is for a width that
 * was measured from this text, and rounded since. */
static const char *end_of_fit(const char *text, double width) {
    const char *end = g_utf8_next_char(text);
    for (double used = letter_width(g_utf8_get_char(text)); *end != '\0';
         end = g_utf8_next_char(end)) {
        used += letter_width(g_utf8_get_char(end));
        if (used > width + 0.01) {
            break;
        }
    }
    return end;
}

/* The last place up to `end` that is before a space, else after a dash, else `end`. */
static const char *end_of_word(const char *text, const char *end) {
    for (const char *at = end; at > text; at--) {
        if (*at == '\0' || *at == ' ') {
            return at;
        }
    }
    const char *dash = g_strrstr_len(text, end - text, "-");
    return dash != NULL ? dash + 1 : end;
}

GStrv lettering_wrap(const char *text, double width, guint most_lines) {
    GPtrArray *lines = g_ptr_array_new();
    for (text += strspn(text, " "); *text != '\0' && lines->len < most_lines;
         text += strspn(text, " ")) {
        const char *end = end_of_fit(text, width);
        const bool cut = *end != '\0' && lines->len + 1 == most_lines;
        end = cut ? end_of_fit(text, width - lettering_width("…")) : end_of_word(text, end);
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
