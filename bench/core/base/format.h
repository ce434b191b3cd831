/* Numbers and names, written for people. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#include "engine/counted.h"

Formatted format_number(double value); /* three significant digits: 0.987, 12.3, 1,230 */
Formatted format_ratio(double value);  /* the same, with four near 1, where 1% matters: 1.012 */
Formatted format_time(double nanoseconds);
Formatted format_bytes(double bytes);
Formatted format_rate(double bytes_per_second); /* in powers of 1,000; empty for NAN */
Formatted format_item_rate(double items_per_second);

/* Valid UTF-8 without control characters, but for line breaks and tabs if `multiline`. A
 * byte that is not UTF-8 becomes \xNN, so that different names stay different. */
char *format_printable(const char *text, bool multiline);

/* Returns a name in the form that results have it: printable, and with no space at either end. A
 * no-break space, which spreadsheets and web pages put in unseen, is a plain one. */
char *format_name(const char *text);

/* What goes before item `index` of a list in a sentence: "", ", " or " and ". */
const char *format_list_separator(size_t index, size_t count);

/* The start of a long text, with an ellipsis. */
char *format_shortened(const char *text, size_t characters);

/* The word as a shell needs it: quoted only if it must be. */
char *format_for_shell(const char *word);

/* Whether standard output is a terminal and NO_COLOR is not set. */
bool format_in_colour(void);

/* Copies as many whole letters of a UTF-8 text as fit in `size` bytes with the null byte. */
void format_copy_letters(char *to, const char *text, size_t size);
