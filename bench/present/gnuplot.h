/* A picture as a gnuplot script: variables and data, followed by a template from plots/. */
#pragma once

#include "bench/support/failure.h"

/* A text is written as octal escapes, so none of it is ever run. */
void gnuplot_quote(GString *script, const char *text);

/* Each appends an assignment. */
void gnuplot_text(GString *script, const char *variable, const char *text);
void gnuplot_number(GString *script, const char *variable, double number);

/* Returns the picture, or NULL after a failure. The template gets `format` as picture_format. */
GString *gnuplot_draw(const GString *script, const char *template_name, const char *format,
                      GError **error);
