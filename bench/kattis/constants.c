#include "bench/kattis/constants.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>

#include "bench/core/base/files.h"
#include "bench/core/base/pattern.h"

/* The fewest digits that give the same number back, as Python prints them: 0.5, 1000.0 or 1e-06. */
static char *print_real(double value) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    int decimals = 0;
    for (; decimals < DBL_DECIMAL_DIG; decimals++) {
        g_autofree char *format = g_strdup_printf("%%.%de", decimals);
        if (g_ascii_strtod(g_ascii_formatd(text, sizeof text, format, value), NULL) == value) {
            break;
        }
    }
    const int exponent = (int)g_ascii_strtoll(strchr(text, 'e') + 1, NULL, 10);
    if (exponent >= -4 && exponent < 16) {
        g_autofree char *format = g_strdup_printf("%%.%df", MAX(decimals - exponent, 1));
        g_ascii_formatd(text, sizeof text, format, value);
    }
    return g_strdup(text);
}

/* To YAML, a value such as 100_000 or 0x10 is a number unless it is in quotes, and BAPCtools fills
 * in that number as Python prints it. A case's seed depends on those very letters. A new string. */
static char *print_constant(const Node *value) {
    if (!value->is_plain || !pattern_found("^[-+]?[\\d.]", value->text)) {
        return g_strdup(value->text);
    }
    g_autoptr(GString) digits = g_string_new(value->text);
    g_string_replace(digits, "_", "", 0);
    if (pattern_found("^0x[[:xdigit:]]{1,16}$", digits->str)) {
        return g_strdup_printf("%" PRIu64, (uint64_t)g_ascii_strtoull(digits->str, NULL, 16));
    }
    g_autoptr(GPtrArray) whole = pattern_find_all("^[-+]?0*(\\d+)$", digits->str);
    if (whole->len > 0) {
        return g_strconcat(*digits->str == '-' ? "-" : "", whole->pdata[0], NULL);
    }
    const bool is_real =
        pattern_found("^[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?$", digits->str);
    const double real = g_ascii_strtod(digits->str, NULL);
    return is_real && isfinite(real) ? print_real(real) : g_strdup(value->text);
}

/* A constant is one value, or a map of its spellings with the usual one under `value`. Returns a
 * new string, or NULL if the package has nothing under that name, such as "most" or "most.tex". */
static char *find_constant(const Package *package, const char *name) {
    g_auto(GStrv) parts = g_strsplit(name, ".", 2);
    const Node *value = node_get(node_get(package->problem, "constants"), parts[0]);
    const char *spelling = parts[1] != NULL ? parts[1] : "value";
    const bool is_usual = strcmp(spelling, "value") == 0;
    if (!is_usual || node_text(value) == NULL) {
        value = node_get(value, spelling);
    }
    if (node_text(value) == NULL) {
        return NULL;
    }
    return is_usual ? print_constant(value) : g_strdup(value->text);
}

void constants_fill_in(const Package *package, GString *text) {
    const GRegex *regex = pattern_compiled("\\{\\{([A-Za-z_][\\w.]*)\\}\\}");
    g_autoptr(GString) given = g_string_new_len(text->str, (gssize)text->len);
    g_autoptr(GMatchInfo) match = NULL;
    g_string_truncate(text, 0);
    gint copied = 0;
    g_regex_match_full(regex, given->str, (gssize)given->len, 0, 0, &match, NULL);
    for (; g_match_info_matches(match) && text->len <= LARGEST_SOURCE;
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        g_autofree char *value = find_constant(package, name);
        gint start = 0;
        gint end = 0;
        if (value != NULL && g_match_info_fetch_pos(match, 0, &start, &end)) {
            g_string_append_len(text, given->str + copied, start - copied);
            g_string_append(text, value);
            copied = end;
        }
    }
    g_string_append_len(text, given->str + copied, (gssize)given->len - copied);
}
