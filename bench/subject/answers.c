#include "bench/subject/answers.h"

#include <inttypes.h>

typedef struct {
    const char *at, *end;
} Cursor;

static const uint64_t NO_NUMBER = UINT64_C(1) << 63;

/* Returns false at the end. A negative number is in two's complement. */
static bool next_word(Cursor *cursor, uint64_t *number) {
    while (cursor->at < cursor->end && g_ascii_isspace(*cursor->at)) {
        cursor->at++;
    }
    const bool negative = cursor->at < cursor->end && *cursor->at == '-';
    cursor->at += negative;
    const char *start = cursor->at;
    bool digits = true;
    *number = 0;
    for (; cursor->at < cursor->end && !g_ascii_isspace(*cursor->at); cursor->at++) {
        digits = digits && g_ascii_isdigit(*cursor->at);
        *number = *number * 10 + (uint64_t)(*cursor->at - '0');
    }
    const ptrdiff_t length = cursor->at - start;
    const bool plain = digits && length > 0 && length <= 19 && *number < NO_NUMBER &&
                       (*start != '0' || (length == 1 && !negative));
    *number = plain ? *number * (negative ? UINT64_MAX : 1) : NO_NUMBER;
    return length > 0 || negative;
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
        found += found < expected->count && number == expected->values[found];
    }
    return found == expected->count && words > found;
}
