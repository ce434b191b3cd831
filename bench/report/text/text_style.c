#include "bench/report/text/text_style.h"

#include "bench/core/base/wrap.h"

enum { LINE_WIDTH = 100 };

/* Wide letters, such as Korean ones, take two columns, and combining marks take none. */
static double places_of(gunichar letter) {
    if (g_unichar_iszerowidth(letter)) {
        return 0;
    }
    return g_unichar_iswide(letter) ? 2 : 1;
}

size_t text_width(const char *text) {
    return (size_t)wrap_width(text, places_of);
}

void text_append(const char *text, TextStyle style, GString *out) {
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

static void append_between(const char *const marks[2], const char *text, TextStyle style,
                           GString *out) {
    g_string_append(out, marks[0]);
    text_append(text, style, out);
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
            append_wrapped(*line, "  ", line == lines ? text_width(heading) : 0, out);
        } else {
            g_string_append(out, style == STYLE_HTML && line > lines ? "<br>" : " ");
            text_append(*line, style, out);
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
