#include "bench/core/subject/answers.h"

#include <inttypes.h>

typedef struct {
    const char *at, *end;
} Cursor;

enum { MOST_DIGITS = 19 };

static const uint64_t NO_NUMBER = UINT64_C(1) << 63;

/* Returns NO_NUMBER for a word that a judge would not take as a number, such as one with a leading
 * zero, or -0. A negative number comes back in two's complement. */
static uint64_t number_of(const char *start, const char *end) {
    const bool is_negative = *start == '-';
    const char *digits = is_negative ? start + 1 : start;
    const bool has_leading_zero = digits < end && *digits == '0' && end - start > 1;
    if (digits == end || end - digits > MOST_DIGITS || has_leading_zero) {
        return NO_NUMBER;
    }
    uint64_t number = 0;
    for (; digits < end; digits++) {
        if (!g_ascii_isdigit(*digits)) {
            return NO_NUMBER;
        }
        number = number * 10 + (uint64_t)(*digits - '0');
    }
    if (number >= NO_NUMBER) {
        return NO_NUMBER;
    }
    return is_negative ? -number : number;
}

/* Reads the next word as a number. Returns false if there are no more words. */
static bool next_word(Cursor *cursor, uint64_t *number) {
    while (cursor->at < cursor->end && g_ascii_isspace(*cursor->at)) {
        cursor->at++;
    }
    const char *start = cursor->at;
    while (cursor->at < cursor->end && !g_ascii_isspace(*cursor->at)) {
        cursor->at++;
    }
    if (start == cursor->at) {
        return false;
    }
    *number = number_of(start, cursor->at);
    return true;
}

gridlab_answer answer_parse(const GString *output) {
    gridlab_answer answer = {0};
    Cursor cursor = {output->str, output->str + output->len};
    for (uint64_t number = 0; next_word(&cursor, &number);) {
        if (number == NO_NUMBER || answer.count == COUNT_OF(answer.values)) {
            return (gridlab_answer){0};
        }
        answer.values[answer.count++] = number;
    }
    return answer;
}

char *answer_format(const gridlab_answer *answer) {
    GString *text = g_string_new(NULL);
    for (uint32_t i = 0; i < answer->count; i++) {
        g_string_append_printf(text, "%s%" PRId64, i > 0 ? " " : "", (int64_t)answer->values[i]);
    }
    return g_string_free(text, FALSE);
}

bool answer_is_buried(const gridlab_answer *expected, const GString *output) {
    Cursor cursor = {output->str, output->str + output->len};
    uint32_t found = 0;
    size_t words = 0;
    for (uint64_t number = 0; next_word(&cursor, &number); words++) {
        if (found < expected->count && number == expected->values[found]) {
            found++;
        }
    }
    return found == expected->count && words > found;
}
