#include "bench/core/base/csv_writer.h"

#include <csv.h>
#include <math.h>

#include "bench/core/base/format.h"

/* A spreadsheet takes a field that starts with =, +, - or @ for a formula, unless an apostrophe is
 * put in front. A field that starts with an apostrophe gets one too, so that the step can be
 * undone. */
static bool needs_guard(const char *text) {
    text += strspn(text, " ");
    return *text != '\0' && strchr("=+-@'", *text) != NULL;
}

const char *csv_unguarded(const char *field) {
    return *field == '\'' && needs_guard(field + 1) ? field + 1 : field;
}

void csv_add_text(GString *out, const char *text) {
    g_autofree char *printable = format_printable(text, false);
    g_autofree char *field = g_strconcat(needs_guard(printable) ? "'" : "", printable, NULL);
    if (strpbrk(field, "\",; ") == NULL) {
        g_string_append(out, field);
    } else {
        const size_t start = out->len;
        const size_t length = csv_write(NULL, 0, field, strlen(field));
        g_string_set_size(out, start + length);
        csv_write(out->str + start, length, field, strlen(field));
    }
    g_string_append_c(out, ',');
}

void csv_add_term(GString *out, const char *term) {
    g_string_append_c(g_string_append(out, term), ',');
}

void csv_add_number(GString *out, double number) {
    if (!isnan(number)) {
        g_string_append_printf(out, number == floor(number) ? "%.0f" : "%.12g", number);
    }
    g_string_append_c(out, ',');
}

void csv_end_row(GString *out) {
    out->str[out->len - 1] = '\n';
}
