#include "bench/core/base/wrap.h"

/* A text must fit in a width that was measured from it, even if that width has since been rounded
 * down. */
static const double SLACK = 0.01;

double wrap_width(const char *text, LetterWidth *measure) {
    double width = 0;
    for (; *text != '\0'; text = g_utf8_next_char(text)) {
        width += measure(g_utf8_get_char(text));
    }
    return width;
}

const char *wrap_letters(const char *text, double width, LetterWidth *measure) {
    for (double used = 0; *text != '\0'; text = g_utf8_next_char(text)) {
        used += measure(g_utf8_get_char(text));
        if (used > width + SLACK) {
            break;
        }
    }
    return text;
}

const char *wrap_words(const char *text, double width, LetterWidth *measure) {
    const char *end = wrap_letters(text, width, measure);
    while (end > text && *end != '\0' && *end != ' ') {
        end--;
    }
    return end;
}
