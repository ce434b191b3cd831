/* Turns the bytes of a user's file into UTF-8 without a byte-order mark. ICU does the converting.
 *
 * The encoding is never guessed from how the text looks, because the libraries that do so misread
 * a source with only a few letters beyond ASCII. A file is in the encoding that its byte-order mark
 * names, and without a mark it is UTF-8. */
#pragma once

#include "bench/core/base/failure.h"

typedef struct {
    const char *marked_as; /* what the byte-order mark names, such as "UTF-16LE"; or NULL */
    bool is_certain;       /* every byte so far was valid */
    size_t mark_length;    /* of the byte-order mark, until it is skipped */
    struct UConverter *converter;
} Decoder;

/* `start` is the first piece of the file. The decoder must not move once it is open. */
bool decoder_open(Decoder *decoder, const char *start, size_t length, GError **error);
void decoder_clear(Decoder *decoder);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Decoder, decoder_clear)

/* Returns the text of the file's next piece, which may end within a letter unless it is the last.
 * In a file without a mark, a byte that is not UTF-8 is read as Latin-1. In one with a mark, what
 * is invalid becomes U+FFFD. */
GString *decoder_read(Decoder *decoder, const char *piece, size_t length, bool is_last);

/* Returns the text of a whole file, or NULL after a failure. A file that is not Unicode but is
 * valid CP949 is read as that, since editors on Korean Windows save it so. `*saved_as` says how the
 * file was read, for a note to the user, and is NULL for valid UTF-8. */
GString *decoder_read_all(const GString *bytes, const char **saved_as, GError **error);

/* The length of the byte-order mark of UTF-8, UTF-16 or UTF-32 that the bytes start with; or 0. */
size_t decoder_mark_length(const GString *bytes);

/* Whether the file can be read, and starts with such a mark. */
bool decoder_file_is_marked(const char *path);

/* For a file that may hold any bytes: its text if it starts with such a mark, and else the same
 * bytes. A new reference, or NULL after a failure. */
GBytes *decoder_read_marked(GBytes *bytes, GError **error);
