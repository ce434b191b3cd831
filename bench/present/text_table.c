#include "bench/present/text_table.h"

#include <stdint.h>

#include "bench/support/wrap.h"

enum { MOST_COLUMNS = 16, LINE_WIDTH = 100 };

TextTable text_table_new(const char *alignment) {
    return (TextTable){alignment, g_ptr_array_new_with_free_func(g_free)};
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

/* Korean letters take two places. */
static double places_of(gunichar letter) {
    if (g_unichar_iszerowidth(letter)) {
        return 0;
    }
    return g_unichar_iswide(letter) ? 2 : 1;
}

static size_t width_of(const char *text) {
    return (size_t)wrap_width(text, places_of);
}

static void append_text(const char *text, TextStyle style, GString *out) {
    if (style == STYLE_HTML) {
        g_autofree char *escaped = g_markup_escape_text(text, -1);
        g_string_append(out, escaped);
        return;
    }
    for (; *text != '\0'; text++) {
        if (style == STYLE_MARKDOWN && strchr("\\`*_[]<>|&~$#!", *text) != NULL) {
            g_string_append_c(out, '\\');
        }
        g_string_append_c(out, *text);
    }
}

static void append_padded(const char *text, bool right, size_t width, TextStyle style,
                          GString *out) {
    const int32_t padding = (int32_t)(width - width_of(text));
    const char *colour = strcmp(text, "faster") == 0 ? "\033[36m" : NULL;
    if (strcmp(text, "slower") == 0 || strcmp(text, "wrong") == 0 || strcmp(text, "crash") == 0) {
        colour = "\033[33m";
    }
    const bool coloured = style == STYLE_COLOURED && colour != NULL;
    g_string_append_printf(out, "  %*s%s%s%s%*s", right ? padding : 0, "", coloured ? colour : "",
                           text, coloured ? "\033[0m" : "", right ? 0 : padding, "");
}

static void append_row(const TextTable *table, size_t row, const size_t *widths, TextStyle style,
                       GString *out) {
    const size_t columns = strlen(table->alignment);
    const char *tag = row == 0 ? "th" : "td";
    g_string_append(out, style == STYLE_HTML ? "<tr>" : "");
    for (size_t column = 0; column < columns; column++) {
        const char *text = g_ptr_array_index(table->cells, row * columns + column);
        const bool right = table->alignment[column] == 'r';
        if (widths[column] == 0) {
            continue;
        }
        if (style == STYLE_HTML) {
            g_string_append_printf(out, "<%s%s>", tag, right ? " class=number" : "");
            append_text(text, style, out);
            g_string_append_printf(out, "</%s>", tag);
        } else if (style == STYLE_MARKDOWN) {
            g_string_append(out, "| ");
            append_text(text, style, out);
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

void text_table_finish(TextTable *table, TextStyle style, GString *out) {
    const size_t columns = strlen(table->alignment);
    size_t widths[MOST_COLUMNS] = {0};
    for (size_t cell = table->cells->len; cell-- > 0;) {
        if (cell >= columns || widths[cell] > 0) {
            widths[cell % columns] =
                MAX(widths[cell % columns], width_of(g_ptr_array_index(table->cells, cell)));
        }
    }
    g_string_append(out, style == STYLE_HTML ? "<div class=table><table>\n" : "");
    for (size_t row = 0; row * columns < table->cells->len; row++) {
        append_row(table, row, widths, style, out);
        for (size_t column = 0; style == STYLE_MARKDOWN && row == 0 && column < columns; column++) {
            const char *rule = table->alignment[column] == 'r' ? "|--:" : "|---";
            g_string_append_printf(out, "%s%s", widths[column] > 0 ? rule : "",
                                   column + 1 == columns ? "|\n" : "");
        }
    }
    g_string_append(out, style == STYLE_HTML ? "</table></div>\n" : "");
    g_ptr_array_unref(table->cells);
}

static void append_between(const char *const marks[2], const char *text, TextStyle style,
                           GString *out) {
    g_string_append(out, marks[0]);
    append_text(text, style, out);
    g_string_append(out, marks[1]);
}

void text_heading(const char *text, TextStyle style, GString *out) {
    static const char *const marks[][2] = {
        {"", "\n"}, {"\033[1m", "\033[0m\n"}, {"### ", "\n\n"}, {"<h3>", "</h3>\n"}};
    g_string_append(out, out->len > 0 ? "\n" : "");
    append_between(marks[style], text, style, out);
}

void text_remark(TextStyle style, GString *out, const char *format, ...) {
    static const char *const marks[][2] = {
        {"  ", "\n"}, {"  ", "\n"}, {"\n", "\n"}, {"<p class=remark>", "</p>\n"}};
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    append_between(marks[style], text, style, out);
}

/* `used` is the width of what the line already has. A word, which may be a path, is never split. */
static void append_wrapped(const char *text, const char *indent, size_t used, GString *out) {
    do {
        const char *start = used > 0 ? " " : indent;
        const char *end = wrap_words(text, LINE_WIDTH - (double)(used + strlen(start)), places_of);
        if (end == text && used == 0) {
            end += strcspn(text, " ");
        }
        if (end > text) {
            g_string_append_len(g_string_append(out, start), text, end - text);
        }
        g_string_append_c(out, '\n');
        text = end + strspn(end, " ");
        used = 0;
    } while (*text != '\0');
}

void text_paragraph(const char *text, TextStyle style, GString *out) {
    g_string_append(out, out->len > 0 ? "\n" : "");
    if (style == STYLE_TERMINAL || style == STYLE_COLOURED) {
        append_wrapped(text, "", 0, out);
    } else {
        append_between(style == STYLE_HTML ? (const char *const[]){"<p>", "</p>\n"}
                                           : (const char *const[]){"", "\n"},
                       text, style, out);
    }
}

void text_finding(const char *heading, const char *body, TextStyle style, GString *out) {
    static const char *const marks[][2] = {
        {"", ""}, {"\033[1m", "\033[0m"}, {"- **", "**"}, {"<li><b>", "</b>"}};
    const bool has_marks = *heading != '\0' || style == STYLE_HTML;
    append_between(marks[has_marks ? style : STYLE_TERMINAL], heading, style, out);
    g_auto(GStrv) lines = g_strsplit(body, "\n", -1);
    for (char **line = lines; *line != NULL; line++) {
        if (style == STYLE_TERMINAL || style == STYLE_COLOURED) {
            append_wrapped(*line, "  ", line == lines ? width_of(heading) : 0, out);
        } else {
            g_string_append(out, style == STYLE_HTML && line > lines ? "<br>" : " ");
            append_text(*line, style, out);
        }
    }
    static const char *const endings[] = {"", "", "\n", "</li>\n"};
    g_string_append(out, endings[style]);
}

/* Four spaces make a block of code in Markdown, whatever is in it. */
void text_command(const char *introduction, const char *command, TextStyle style, GString *out) {
    g_string_append_printf(out, style == STYLE_MARKDOWN ? "\n%s\n\n    %s\n" : "\n%s %s\n",
                           introduction, command);
}
