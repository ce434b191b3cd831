#include "bench/task/difference.h"

#include <math.h>

#include "bench/support/format.h"
#include "bench/support/settings.h"

/* No double needs more digits, even as %f prints the largest. */
enum { LONGEST_NUMBER = 400, SHOWN_LETTERS = 40, SHORT_TEXT = 84 };

typedef struct {
    const char *start;
    size_t length;
} Span;

static Span span_of(GBytes *bytes) {
    return (Span){g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)};
}

/* Takes it off the rest. It is empty at the end. */
static Span next_word(Span *rest) {
    const char *end = rest->start + rest->length;
    const char *start = rest->start;
    while (start < end && g_ascii_isspace(*start)) {
        start++;
    }
    const char *after = start;
    while (after < end && !g_ascii_isspace(*after)) {
        after++;
    }
    *rest = (Span){after, (size_t)(end - after)};
    return (Span){start, (size_t)(after - start)};
}

static bool spans_equal(Span one, Span other) {
    return one.length == other.length && memcmp(one.start, other.start, one.length) == 0;
}

/* NAN if the word is no number. */
static double number_of(Span word) {
    char text[LONGEST_NUMBER + 1];
    if (word.length > LONGEST_NUMBER || memchr(word.start, '\0', word.length) != NULL) {
        return NAN;
    }
    memcpy(text, word.start, word.length);
    text[word.length] = '\0';
    return setting_number(text);
}

static bool words_match(Span expected, Span given, double tolerance) {
    if (spans_equal(expected, given)) {
        return true;
    }
    const double wanted = number_of(expected);
    return tolerance > 0 && fabs(number_of(given) - wanted) <= tolerance * fmax(1, fabs(wanted));
}

typedef struct {
    size_t number; /* from 1; or 0, if all words match */
    Span expected, given;
} Mismatch;

static Mismatch first_mismatch(Span answer, Span output, double tolerance) {
    for (size_t number = 1;; number++) {
        const Span expected = next_word(&answer);
        const Span given = next_word(&output);
        if (!words_match(expected, given, tolerance)) {
            return (Mismatch){number, expected, given};
        }
        if (expected.length == 0) {
            return (Mismatch){0};
        }
    }
}

bool outputs_match(GBytes *answer, const GString *output, double tolerance) {
    const Span given = {output->str, output->len};
    return spans_equal(span_of(answer), given) ||
           first_mismatch(span_of(answer), given, tolerance).number == 0;
}

/* The start of the text, with one space between its words. */
static char *shown(Span text, size_t letters) {
    text.length = MIN(text.length, 4 * letters + 4);
    g_autoptr(GString) line = g_string_new(NULL);
    for (Span word = next_word(&text); word.length > 0; word = next_word(&text)) {
        g_string_append(line, line->len > 0 ? " " : "");
        for (size_t i = 0; i < word.length; i++) {
            if (word.start[i] == '\0') {
                g_string_append(line, "\\x00");
            } else {
                g_string_append_c(line, word.start[i]);
            }
        }
    }
    g_autofree char *printable = format_printable(line->str, false);
    return format_shortened(printable, letters);
}

/* Two long words are shown from shortly before the byte where they part. */
static void skip_common_start(Mismatch *mismatch) {
    size_t same = 0;
    while (same < MIN(mismatch->expected.length, mismatch->given.length) &&
           mismatch->expected.start[same] == mismatch->given.start[same]) {
        same++;
    }
    const size_t skipped = same < SHOWN_LETTERS - 1 ? 0 : same - SHOWN_LETTERS / 2;
    mismatch->expected =
        (Span){mismatch->expected.start + skipped, mismatch->expected.length - skipped};
    mismatch->given = (Span){mismatch->given.start + skipped, mismatch->given.length - skipped};
}

char *difference_describe(GBytes *answer, const GString *output, double tolerance,
                          const char *whose) {
    const Span expected = span_of(answer);
    const Span given = {output->str, output->len};
    if (expected.length <= SHORT_TEXT && given.length <= SHORT_TEXT) {
        g_autofree char *gave = shown(given, SHORT_TEXT);
        g_autofree char *wanted = shown(expected, SHORT_TEXT);
        return g_strdup_printf("gave '%s' where %s is '%s'", gave, whose, wanted);
    }
    Mismatch mismatch = first_mismatch(expected, given, tolerance);
    if (mismatch.number == 0) {
        return g_strdup_printf("gave the same words as %s", whose);
    }
    const bool output_ended = mismatch.given.length == 0;
    const bool answer_ended = mismatch.expected.length == 0;
    skip_common_start(&mismatch);
    g_autofree char *gave = shown(mismatch.given, SHOWN_LETTERS);
    g_autofree char *wanted = shown(mismatch.expected, SHOWN_LETTERS);
    if (output_ended) {
        return g_strdup_printf("gave no word %zu, where %s has '%s'", mismatch.number, whose,
                               wanted);
    }
    if (answer_ended) {
        return g_strdup_printf("gave '%s' as word %zu, where %s has ended", gave, mismatch.number,
                               whose);
    }
    return g_strdup_printf("gave '%s' as word %zu, where %s has '%s'", gave, mismatch.number, whose,
                           wanted);
}
