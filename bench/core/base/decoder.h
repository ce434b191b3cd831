/* Turns the bytes of a user's file into UTF-8 without a byte-order mark. ICU does the work. */
#pragma once

#include "bench/core/base/failure.h"

typedef struct {
    const char *encoding; /* such as "UTF-8", "UTF-16LE" or "CP949" */
    bool is_certain;      /* the file is Unicode, and every byte so far was valid */
    size_t mark_length;   /* of the byte-order mark, until it is skipped */
    struct UConverter *converter;
} Decoder;

/* Finds the encoding from the first piece of a file. The decoder must not move. */
bool decoder_open(Decoder *decoder, const char *start, size_t length, GError **error);
void decoder_clear(Decoder *decoder);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Decoder, decoder_clear)

/* The text of the file's next piece, which may end within a letter unless it is the last. An
 * invalid byte becomes U+FFFD. */
GString *decoder_read(Decoder *decoder, const char *piece, size_t length, bool is_last);

/* The length of the byte-order mark of UTF-8, UTF-16 or UTF-32 that the bytes start with; or 0. */
size_t decoder_mark_length(const GString *bytes);

/* Whether the file can be read, and starts with such a mark. */
bool decoder_file_is_marked(const char *path);

/* For a file that may hold any bytes: its text if it starts with such a mark, and else the same
 * bytes. A new reference, or NULL after a failure. */
GBytes *decoder_read_marked(GBytes *bytes, GError **error);
