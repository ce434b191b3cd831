/* Headings, remarks and paragraphs, for a terminal, Markdown or HTML. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum { STYLE_TERMINAL, STYLE_COLOURED, STYLE_MARKDOWN, STYLE_HTML } TextStyle;

/* The number of columns that the text takes in a terminal. */
size_t text_width(const char *text);

/* Escapes whatever the style would take for markup. */
void text_append(const char *text, TextStyle style, GString *out);

/* Each of these appends one line. Whatever the style would take for markup is escaped. */
void text_heading(const char *text, TextStyle style, GString *out);
void text_remark(TextStyle style, GString *out, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* For a terminal, these wrap their lines. A finding's body may have several. */
void text_paragraph(const char *text, TextStyle style, GString *out);
void text_finding(const char *heading, const char *body, TextStyle style, GString *out);

/* A command for the reader to copy. Not for HTML. */
void text_command(const char *introduction, const char *command, TextStyle style, GString *out);
