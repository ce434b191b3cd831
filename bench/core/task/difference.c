#include "bench/core/task/difference.h"

#include <float.h>
#include <math.h>

#include "bench/core/base/condenser.h"
#include "bench/core/base/format.h"
#include "bench/core/base/settings.h"

enum { SHOWN_LETTERS = 40, SHORT_TEXT = 84 };

typedef struct {
    const char *start;
    size_t length;
} Span;

static Span span_of(GBytes *bytes) {
    const size_t length = g_bytes_get_size(bytes);
    return (Span){length > 0 ? g_bytes_get_data(bytes, NULL) : "", length};
}

/* Takes it off the rest. It is empty at the end. */
static Span next_word(Span *rest) {
    const char *end = rest->start + rest->length;
    const char *start = rest->start;
    while (start < end && is_white_space(*start)) {
        start++;
    }
    const char *after = start;
    while (after < end && !is_white_space(*after)) {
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
    g_autofree char *text = g_strndup(word.start, word.length);
    return text != NULL && strlen(text) == word.length ? setting_number(text) : NAN;
}

static bool same_but_for_case(Span one, Span other) {
    for (size_t i = 0; one.length == other.length && i < one.length; i++) {
        if (g_ascii_tolower(one.start[i]) != g_ascii_tolower(other.start[i])) {
            return false;
        }
    }
    return one.length == other.length;
}

/* The words are decimal, and as doubles 0.13 - 0.12 is a little over 0.01. So the limit gets as
 * much as the rounding can have added, but never more than a thousandth of itself. */
static bool is_within_tolerance(double wanted, double given, WordComparison comparison) {
    const double limit = fmax(comparison.absolute, comparison.relative * fabs(wanted));
    const double rounding = 4 * DBL_EPSILON * fmax(fmax(fabs(wanted), fabs(given)), limit);
    return fabs(given - wanted) <= limit + fmin(rounding, limit / 1000);
}

static bool words_match(Span expected, Span given, WordComparison comparison) {
    if (spans_equal(expected, given) ||
        (comparison.ignores_case && same_but_for_case(expected, given))) {
        return true;
    }
    if (!comparison.has_tolerance) {
        return false;
    }
    return is_within_tolerance(number_of(expected), number_of(given), comparison);
}

typedef struct {
    size_t number; /* from 1; or 0, if all words match */
    Span expected, given;
    bool is_of_spaces; /* those before the word */
} Mismatch;

static Mismatch first_mismatch(Span answer, Span output, WordComparison comparison) {
    for (size_t number = 1;; number++) {
        Span expected_gap = answer;
        Span given_gap = output;
        const Span expected = next_word(&answer);
        const Span given = next_word(&output);
        if (!words_match(expected, given, comparison)) {
            return (Mismatch){number, expected, given, false};
        }
        expected_gap.length = (size_t)(expected.start - expected_gap.start);
        given_gap.length = (size_t)(given.start - given_gap.start);
        if (comparison.heeds_spaces && !spans_equal(expected_gap, given_gap)) {
            return (Mismatch){number, expected, given, true};
        }
        if (expected.length == 0) {
            return (Mismatch){0};
        }
    }
}

bool outputs_match(GBytes *answer, const GString *output, WordComparison comparison) {
    const Span given = {output->str, output->len};
    return spans_equal(span_of(answer), given) ||
           first_mismatch(span_of(answer), given, comparison).number == 0;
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

static char *describe_words(Span expected, Span given, Mismatch mismatch, const char *whose) {
    if (mismatch.is_of_spaces) {
        return g_strdup_printf("gave other white space than %s after %s", whose,
                               counted(mismatch.number - 1, "word").text);
    }
    if (expected.length <= SHORT_TEXT && given.length <= SHORT_TEXT) {
        g_autofree char *gave = shown(given, SHORT_TEXT);
        g_autofree char *wanted = shown(expected, SHORT_TEXT);
        return g_strdup_printf("gave '%s' where %s is '%s'", gave, whose, wanted);
    }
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

static char *describe_tolerance(WordComparison comparison) {
    if (comparison.absolute == comparison.relative) {
        return g_strdup_printf("the tolerance is %g", comparison.absolute);
    }
    return g_strdup_printf("the tolerance is %g absolutely, or %g relatively", comparison.absolute,
                           comparison.relative);
}

char *difference_describe(GBytes *answer, const GString *output, WordComparison comparison,
                          const char *whose) {
    const Span expected = span_of(answer);
    const Span given = {output->str, output->len};
    const Mismatch mismatch = first_mismatch(expected, given, comparison);
    g_autofree char *words = describe_words(expected, given, mismatch, whose);
    if (!comparison.has_tolerance || mismatch.number == 0 || mismatch.is_of_spaces ||
        isnan(number_of(mismatch.expected)) || isnan(number_of(mismatch.given))) {
        return g_steal_pointer(&words);
    }
    g_autofree char *tolerance = describe_tolerance(comparison);
    return g_strdup_printf("%s (%s)", words, tolerance);
}
