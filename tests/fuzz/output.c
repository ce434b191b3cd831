/* Any bytes can be an answer and, after the first '|', a program's output. A text matches itself,
 * a tolerance only ever adds matches, and whatever is said of the two is fit to print. */
#include <stdlib.h>

#include "bench/core/base/format.h"
#include "bench/core/subject/answers.h"
#include "bench/core/task/difference.h"
#include "bench/judge/diagnose/invisible.h"
#include "tests/fuzz/fixture.h"

static void compare(GBytes *answer, const GString *output) {
    g_autoptr(GString) padded = g_string_new("\n ");
    g_string_append_len(padded, g_bytes_get_data(answer, NULL), (gssize)g_bytes_get_size(answer));
    const WordComparison close = {true, 1e-3, 1e-3, .ignores_case = true};
    const bool is_exact = outputs_match(answer, output, SAME_WORDS);
    const bool is_close = outputs_match(answer, output, close);
    if (!outputs_match(answer, padded, SAME_WORDS) || (is_exact && !is_close)) {
        abort();
    }
    if (!is_close) {
        fixture_check_printable(difference_describe(answer, output, close, "the answer"));
    }
}

static void read_numbers(const GString *output) {
    const gridlab_answer numbers = answer_parse(output);
    g_autofree char *formatted = answer_format(&numbers);
    g_autoptr(GBytes) written = g_bytes_new(formatted, strlen(formatted));
    if (numbers.count > 0 &&
        (!outputs_match(written, output, SAME_WORDS) || answer_is_buried(&numbers, output))) {
        abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GString) output = fixture_text(data, size);
    const char *bar = memchr(output->str, '|', output->len);
    const size_t length = bar != NULL ? (size_t)(bar - output->str) : 0;
    g_autoptr(GBytes) answer = g_bytes_new_static(data, length);
    if (bar != NULL) {
        g_string_erase(output, 0, (gssize)length + 1);
    }
    compare(answer, output);
    read_numbers(output);
    g_free(invisible_escape(output));
    g_string_free(invisible_blank(output), TRUE);
    fixture_check_printable(invisible_name(output));
    fixture_check_printable(format_name(output->str));
    return 0;
}
