/* Where the lines of a text break, on a terminal or in a picture. */
#pragma once

#include <glib.h>

/* Returns a letter's width in any unit. Every width below is then in that unit. */
typedef double LetterWidth(gunichar letter);

double wrap_width(const char *text, LetterWidth *measure);

/* These return the end of the letters that fit in `width`, and the end of the whole words that fit.
 * They return `text` if nothing fits. */
const char *wrap_letters(const char *text, double width, LetterWidth *measure);
const char *wrap_words(const char *text, double width, LetterWidth *measure);
