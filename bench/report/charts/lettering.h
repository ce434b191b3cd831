/* How much room a text needs in a picture. Widths are in ems: multiples of the font's size. */
#pragma once

#include <glib.h>

/* An SVG is drawn with its reader's font. So this is the width in DejaVu Sans, which is the widest
 * of the usual ones, rounded up. */
double lettering_width(const char *text);

/* The text in lines of at most that width. If it needs more than `most_lines`, the last ends in an
 * ellipsis. An empty text has none. */
GStrv lettering_wrap(const char *text, double width, guint most_lines);

/* The same, but with lines of about equal length. They are narrowed for as long as their number
 * stays the same, or until the first one ends with a semicolon. */
GStrv lettering_wrap_evenly(const char *text, double width, guint most_lines);
