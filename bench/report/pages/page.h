/* An HTML page in one file, which fetches nothing. Its styles and scripts come from plots/. */
#pragma once

#include "bench/core/base/failure.h"

/* Appends the format as markup, and its arguments as text. */
void page_append(GString *body, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Puts `body` into a page, with page.css and then the `assets`: names of .css and .js files, ended
 * by NULL. The scripts run after the body. NULL after a failure. */
GString *page_make(const char *title, const char *const *assets, const GString *body,
                   GError **error);

/* Whether the file is a page that gridlab made, with `title` at the start of its title or after a
 * middle dot in it. A command may replace only a page of its own kind. */
bool page_is_own(const char *path, const char *title);
