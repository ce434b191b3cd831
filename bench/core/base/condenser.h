/* Condensing an output of any size, as it arrives, into a text of about a megabyte. The text has
 * the output's words with one space after each. Whatever does not fit becomes one last word, with
 * its length and its checksum. So two outputs have the same words if their condensed texts do. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* An output of fewer bytes than this keeps all of its words. */
enum { CONDENSED_BYTES = 1 << 20 };

/* Start from `Condenser condenser = {0}`. */
typedef struct {
    uint64_t all_bytes; /* of the output so far, as it was written */
    uint64_t rest_bytes, rest_checksum;
    bool is_in_word;
} Condenser;

/* Adds the next piece of the output to `text`. The piece is overwritten. */
void condenser_add(Condenser *condenser, char *piece, size_t count, GString *text);

/* Completes the text after the last piece. */
void condenser_finish(Condenser *condenser, GString *text);

/* Whether the byte separates words. GLib's own test leaves out the vertical tab. */
static inline bool is_white_space(char byte) {
    return g_ascii_isspace(byte) || byte == '\v';
}
