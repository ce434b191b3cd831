#include "bench/core/base/condenser.h"

#include <inttypes.h>
#include <zlib.h>

static void append_words(Condenser *condenser, const char *words, size_t count, GString *text) {
    const size_t kept = MIN(count, CONDENSED_BYTES - text->len);
    g_string_append_len(text, words, (gssize)kept);
    condenser->rest_bytes += count - kept;
    condenser->rest_checksum =
        crc32_z(condenser->rest_checksum, (const Bytef *)words + kept, count - kept);
}

void condenser_add(Condenser *condenser, char *piece, size_t count, GString *text) {
    size_t length = 0;
    bool was_in_word = condenser->is_in_word;
    for (size_t i = 0; i < count; i++) {
        const bool is_in_word = !is_white_space(piece[i]);
        piece[length] = (char)(is_in_word ? piece[i] : ' ');
        length += is_in_word || was_in_word;
        was_in_word = is_in_word;
    }
    condenser->is_in_word = was_in_word;
    condenser->all_bytes += count;
    append_words(condenser, piece, length, text);
}

void condenser_finish(Condenser *condenser, GString *text) {
    if (condenser->is_in_word) {
        append_words(condenser, " ", 1, text);
    }
    if (condenser->rest_bytes > 0) {
        g_string_append_printf(text, " (%" PRIu64 "-more-bytes,-CRC-%08" PRIx64 ")",
                               condenser->rest_bytes, condenser->rest_checksum);
    }
}
