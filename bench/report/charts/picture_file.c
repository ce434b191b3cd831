#include "bench/report/charts/picture_file.h"

#include <zlib.h>

#include "bench/core/base/files.h"

#define MARK "A chart by gridlab"

/* The mark lies within the last TAIL_BYTES. A PNG ends with an empty chunk of PNG_END_BYTES. */
enum { TAIL_BYTES = 128, PNG_END_BYTES = 12 };

/* Where the words start within the tail of any bytes; or -1. */
static gssize find_in_tail(const GString *picture, const char *words) {
    const size_t length = strlen(words);
    for (size_t at = picture->len - MIN(picture->len, TAIL_BYTES); at + length <= picture->len;
         at++) {
        if (memcmp(picture->str + at, words, length) == 0) {
            return (gssize)at;
        }
    }
    return -1;
}

/* A chunk is the length of its data, its type, the data, and a checksum of the last two. */
static void mark_png(GString *picture) {
    static const char body[] = "tEXtComment\0" MARK;
    const uint32_t body_bytes = sizeof body - 1;
    const uint32_t length = GUINT32_TO_BE(body_bytes - (uint32_t)strlen("tEXt"));
    const uint32_t sum = (uint32_t)crc32(0, (const Bytef *)body, body_bytes);
    const uint32_t checksum = GUINT32_TO_BE(sum);
    g_autoptr(GString) chunk = g_string_new_len((const char *)&length, sizeof length);
    g_string_append_len(chunk, body, body_bytes);
    g_string_append_len(chunk, (const char *)&checksum, sizeof checksum);
    g_string_insert_len(picture, (gssize)picture->len - PNG_END_BYTES, chunk->str,
                        (gssize)chunk->len);
}

/* A PDF refers to its parts by their offsets, and all of them lie before `startxref`. */
void picture_mark(GString *picture, const char *format) {
    if (strcmp(format, "png") == 0) {
        mark_png(picture);
    } else if (strcmp(format, "pdf") == 0) {
        g_string_insert(picture, find_in_tail(picture, "startxref"), "% " MARK "\n");
    } else {
        g_string_insert(picture, find_in_tail(picture, "</svg>"), "<!-- " MARK " -->\n");
    }
}

bool picture_is_own(const char *path) {
    g_autoptr(GBytes) bytes =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? file_map(path, NULL) : NULL;
    if (bytes == NULL) {
        return false;
    }
    const GString picture = bytes_as_text(bytes);
    return find_in_tail(&picture, MARK) >= 0;
}
