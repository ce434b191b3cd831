#include "bench/judge/check/excerpt.h"

#include "bench/core/base/format.h"
#include "bench/judge/diagnose/invisible.h"

static guint count_lines(const char *text, const char *end) {
    guint count = end > text ? 1 : 0;
    for (; text < end; text++) {
        if (*text == '\n') {
            count++;
        }
    }
    return count;
}

/* A letter of UTF-8 has up to four bytes, so no more bytes than this can ever be shown. */
static void append_line(const char *start, size_t length, guint letters, GString *out) {
    g_autofree char *line = g_strndup(start, MIN(length, 4 * EXCERPT_BYTES));
    g_autofree char *printable = g_strchomp(format_printable(line, true));
    g_autofree char *shown = format_shortened(printable, letters);
    g_string_append_printf(out, "  %s\n", shown);
}

void excerpt_append(const char *title, const char *text, Excerpt excerpt, GString *out) {
    const char *end = text + strlen(text);
    while (end > text && g_ascii_isspace(end[-1])) {
        end--;
    }
    const guint count = count_lines(text, end);
    /* A single line is not left out, since the note that says so would take as much room. */
    const bool shows_all = count <= excerpt.first + excerpt.last + 1;
    g_string_append_printf(out, "\n%s:\n%s", title, count == 0 ? "  (nothing)\n" : "");
    for (guint i = 0; i < count; i++) {
        const char *line_end = memchr(text, '\n', (size_t)(end - text));
        const size_t length = (size_t)((line_end != NULL ? line_end : end) - text);
        if (shows_all || i < excerpt.first || i + excerpt.last >= count) {
            append_line(text, length, excerpt.letters, out);
        } else if (i == excerpt.first) {
            g_string_append_printf(out, "  … %s more lines\n",
                                   format_count(count - excerpt.first - excerpt.last).text);
        }
        text += length + 1;
    }
}

void excerpt_append_bytes(const char *title, GBytes *bytes, GString *out) {
    if (bytes != NULL && g_bytes_get_size(bytes) <= EXCERPT_BYTES) {
        g_autoptr(GString) text =
            g_string_new_len(g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
        g_autofree char *visible = invisible_escape(text);
        excerpt_append(title, visible, EXCERPT_WHOLE, out);
    }
}

void excerpt_append_messages(const Subject *subject, const char *messages, GString *out) {
    if (messages == NULL || *messages == '\0') {
        return;
    }
    g_autoptr(GString) text = g_string_new(messages);
    if (subject->source != NULL) {
        g_string_replace(text, subject->source->copy, subject->name, 0);
    }
    excerpt_append("standard error", text->str, EXCERPT_ENDS, out);
}
