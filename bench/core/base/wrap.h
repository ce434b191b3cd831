/* Where the lines of a text break, on a terminal or in a picture. */
#pragma once

#include <glib.h>

/* In any unit, which is then that of every width below. */
typedef double LetterWidth(gunichar letter);

double wrap_width(const char *text, LetterWidth *measure);

/* The end of the letters that fit, or of the whole words that do. It is `text` if none does. */
const char *wrap_letters(const char *text, double width, LetterWidth *measure);
const char *wrap_words(const char *text, double width, LetterWidth *measure);
