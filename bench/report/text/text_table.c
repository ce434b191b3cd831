#include "bench/report/text/text_table.h"

#include <stdint.h>

enum { MOST_COLUMNS = 16 };

TextTable text_table_new(const char *alignment) {
    return (TextTable){.alignment = alignment, .cells = g_ptr_array_new_with_free_func(g_free)};
}

TextTable text_table_with_header(const char *alignment, const char *const *names) {
    TextTable table = text_table_new(alignment);
    for (size_t i = 0; alignment[i] != '\0'; i++) {
        text_table_add(&table, "%s", names[i]);
    }
    return table;
}

void text_table_add(TextTable *table, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(table->cells, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

static void append_padded(const char *text, bool right, size_t width, TextStyle style,
                          GString *out) {
    const int32_t padding = (int32_t)(width - text_width(text));
    const char *colour = strcmp(text, "faster") == 0 ? "\033[36m" : NULL;
    if (strcmp(text, "slower") == 0 || strcmp(text, "wrong") == 0 || strcmp(text, "crash") == 0) {
        colour = "\033[33m";
    }
    const bool coloured = style == STYLE_COLOURED && colour != NULL;
    g_string_append_printf(out, "  %*s%s%s%s%*s", right ? padding : 0, "", coloured ? colour : "",
                           text, coloured ? "\033[0m" : "", right ? 0 : padding, "");
}

/* A link is a file's name, which may break after a folder. */
static void append_linked(const char *text, const RowLink *link, GString *out) {
    if (link == NULL) {
        text_append(text, STYLE_HTML, out);
        return;
    }
    g_autoptr(GString) name = g_string_new(NULL);
    text_append(text, STYLE_HTML, name);
    g_string_replace(name, "/", "/<wbr>", 0);
    g_string_append_printf(out, "<a href=\"#%s\">%s</a>", link->id, name->str);
}

static void append_row(const TextTable *table, size_t row, const size_t *widths, TextStyle style,
                       GString *out) {
    const size_t columns = strlen(table->alignment);
    const char *tag = row == 0 ? "th" : "td";
    const RowLink *link = row > 0 && table->links != NULL ? &table->links[row - 1] : NULL;
    if (style == STYLE_HTML) {
        g_string_append(out, link != NULL && link->has_failed ? "<tr class=failed>" : "<tr>");
    }
    for (size_t column = 0; column < columns; column++) {
        const char *text = g_ptr_array_index(table->cells, row * columns + column);
        const bool right = table->alignment[column] == 'r';
        if (widths[column] == 0) {
            continue;
        }
        if (style == STYLE_HTML) {
            g_string_append_printf(out, "<%s%s>", tag, right ? " class=number" : "");
            append_linked(text, column == strcspn(table->alignment, "l") ? link : NULL, out);
            g_string_append_printf(out, "</%s>", tag);
        } else if (style == STYLE_MARKDOWN) {
            g_string_append(out, "| ");
            text_append(text, style, out);
            g_string_append_c(out, ' ');
        } else {
            append_padded(text, right, widths[column], style, out);
        }
    }
    g_string_append(out, style == STYLE_MARKDOWN ? "|" : "");
    while (out->len > 0 && out->str[out->len - 1] == ' ') {
        g_string_truncate(out, out->len - 1);
    }
    g_string_append(out, style == STYLE_HTML ? "</tr>\n" : "\n");
}

/* A column that has nothing but its heading keeps a width of 0, and is left out. */
static void measure_columns(const TextTable *table, size_t *widths) {
    const size_t columns = strlen(table->alignment);
    for (size_t cell = columns; cell < table->cells->len; cell++) {
        const size_t width = text_width(g_ptr_array_index(table->cells, cell));
        widths[cell % columns] = MAX(widths[cell % columns], width);
    }
    for (size_t column = 0; column < columns; column++) {
        if (widths[column] > 0) {
            widths[column] =
                MAX(widths[column], text_width(g_ptr_array_index(table->cells, column)));
        }
    }
}

static void append_markdown_rule(const TextTable *table, const size_t *widths, GString *out) {
    for (size_t column = 0; table->alignment[column] != '\0'; column++) {
        if (widths[column] > 0) {
            g_string_append(out, table->alignment[column] == 'r' ? "|--:" : "|---");
        }
    }
    g_string_append(out, "|\n");
}

void text_table_finish(TextTable *table, TextStyle style, GString *out) {
    size_t widths[MOST_COLUMNS] = {0};
    measure_columns(table, widths);
    if (style == STYLE_HTML) {
        g_string_append_printf(out, "<div class=%s><table>\n",
                               table->is_ordered ? "\"table ordered\"" : "table");
    }
    for (size_t row = 0; row * strlen(table->alignment) < table->cells->len; row++) {
        append_row(table, row, widths, style, out);
        if (style == STYLE_MARKDOWN && row == 0) {
            append_markdown_rule(table, widths, out);
        }
    }
    g_string_append(out, style == STYLE_HTML ? "</table></div>\n" : "");
    g_ptr_array_unref(table->cells);
}
