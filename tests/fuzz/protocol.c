/* Any line is refused, or is a message that is still the same after writing and reading it. */
#include <stdlib.h>
#include <string.h>

#include "bench/core/subject/protocol.h"
#include "tests/fuzz/fuzzer.h"

static char *written(const Message *message) {
    char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    message_write(message, stream);
    fclose(stream);
    return text;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Message first;
    static Message second;
    char *line = strndup((const char *)data, size);
    if (message_parse(line, &first)) {
        char *text = written(&first);
        if (!message_parse(text, &second) || second.kind != first.kind ||
            second.slice.passes != first.slice.passes ||
            second.answer_count != first.answer_count ||
            strcmp(second.cause.message, first.cause.message) != 0 ||
            (first.answer_count > 0 && memcmp(second.answers[0].values, first.answers[0].values,
                                              sizeof first.answers->values) != 0)) {
            abort();
        }
        free(text);
    }
    free(line);
    return 0;
}
