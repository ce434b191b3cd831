#include "bench/core/base/format.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

Formatted format_number(double value) {
    Formatted result;
    snprintf(result.text, sizeof result.text, "%.2e", value);
    const double rounded = g_ascii_strtod(result.text, NULL);
    if (rounded >= 100 && rounded < 1e18) {
        return format_count((uint64_t)rounded);
    }
    snprintf(result.text, sizeof result.text, "%#.3g", rounded);
    return result;
}

Formatted format_ratio(double value) {
    Formatted result = format_number(value);
    if (value >= 0.9995 && value < 1.1) {
        snprintf(result.text, sizeof result.text, "%.3f", value);
    }
    return result;
}

static Formatted with_unit(double value, double step, const char *const units[4]) {
    size_t unit = 0;
    for (; unit < 3 && value >= 999.5; unit++) {
        value /= step;
    }
    Formatted result;
    snprintf(result.text, sizeof result.text, "%.30s %s", format_number(value).text, units[unit]);
    return result;
}

Formatted format_time(double nanoseconds) {
    return with_unit(nanoseconds, 1000, (const char *const[]){"ns", "µs", "ms", "s"});
}

Formatted format_bytes(double bytes) {
    if (bytes < 100 && bytes == floor(bytes)) {
        Formatted whole;
        snprintf(whole.text, sizeof whole.text, "%.0f B", bytes);
        return whole;
    }
    return with_unit(bytes, 1024, (const char *const[]){"B", "KiB", "MiB", "GiB"});
}

Formatted format_rate(double bytes_per_second) {
    if (isnan(bytes_per_second)) {
        return (Formatted){""};
    }
    return with_unit(bytes_per_second, 1000, (const char *const[]){"B/s", "kB/s", "MB/s", "GB/s"});
}

Formatted format_item_rate(double items_per_second) {
    return with_unit(items_per_second, 1000,
                     (const char *const[]){"items/s", "k items/s", "M items/s", "G items/s"});
}

char *format_printable(const char *text, bool multiline) {
    GString *shown = g_string_new(NULL);
    while (*text != '\0') {
        if (g_ascii_isprint(*text)) { /* a shortcut for nearly all of a results file */
            g_string_append_c(shown, *text++);
            continue;
        }
        const gunichar letter = g_utf8_get_char_validated(text, -1);
        if (!g_unichar_validate(letter)) {
            g_string_append_printf(shown, "\\x%02X", (guchar)*text++);
            continue;
        }
        const bool allowed =
            !g_unichar_iscntrl(letter) || (multiline && (letter == '\n' || letter == '\t'));
        g_string_append_unichar(shown, allowed ? letter : ' ');
        text = g_utf8_next_char(text);
    }
    return g_string_free(shown, FALSE);
}

char *format_name(const char *text) {
    const char *unusual = text;
    while (g_ascii_isprint(*unusual)) {
        unusual++;
    }
    if (*unusual == '\0') {
        return g_strstrip(g_strdup(text));
    }
    g_autofree char *printable = format_printable(text, false);
    GString *name = g_string_new(NULL);
    for (const char *at = printable; *at != '\0'; at = g_utf8_next_char(at)) {
        const gunichar letter = g_utf8_get_char(at);
        g_string_append_unichar(name, g_unichar_isspace(letter) ? ' ' : letter);
    }
    return g_strstrip(g_string_free(name, FALSE));
}

const char *format_list_separator(size_t index, size_t count) {
    if (index == 0) {
        return "";
    }
    return index + 1 < count ? ", " : " and ";
}

char *format_shortened(const char *text, size_t characters) {
    if ((size_t)g_utf8_strlen(text, -1) <= characters) {
        return g_strdup(text);
    }
    g_autofree char *start = g_utf8_substring(text, 0, (glong)characters - 1);
    return g_strconcat(start, "…", NULL);
}

char *format_for_shell(const char *word) {
    const size_t plain = strspn(word, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "+-./:@_");
    return plain > 0 && word[plain] == '\0' ? g_strdup(word) : g_shell_quote(word);
}

bool format_in_colour(void) {
    const char *refused = g_getenv("NO_COLOR");
    return isatty(STDOUT_FILENO) && (refused == NULL || *refused == '\0');
}

void format_copy_letters(char *to, const char *text, size_t size) {
    const char *end = NULL;
    g_strlcpy(to, text, size);
    g_utf8_validate(to, -1, &end);
    to[end - to] = '\0';
}
