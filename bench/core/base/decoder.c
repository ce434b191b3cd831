#include "bench/core/base/decoder.h"

#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>
#include <unicode/ustring.h>

#include "bench/core/base/files.h"
#include "bench/core/base/pattern.h"

enum { LONGEST_MARK = 4 };

/* Returns the encoding that the bytes' byte-order mark names, or NULL if they have none. ICU also
 * knows the marks of rare encodings. Those are ignored, since that of UTF-7 is plain ASCII. */
static const char *find_mark(const char *bytes, size_t length, size_t *mark_length) {
    UErrorCode status = U_ZERO_ERROR;
    int32_t found = 0;
    const char *name =
        ucnv_detectUnicodeSignature(bytes, (int32_t)MIN(length, LONGEST_MARK), &found, &status);
    const bool is_usual = name != NULL && pattern_found("^UTF-(8|16|32)", name);
    *mark_length = is_usual ? (size_t)found : 0;
    return is_usual ? name : NULL;
}

/* ICU calls this for each sequence of bytes that is invalid in the decoder's encoding. */
static void take_invalid(const void *context, UConverterToUnicodeArgs *output, const char *bytes,
                         int32_t length, UConverterCallbackReason reason, UErrorCode *status) {
    Decoder *decoder = (Decoder *)context;
    if (reason > UCNV_IRREGULAR) {
        return; /* the converter is only being reset or closed */
    }
    decoder->is_certain = false;
    *status = U_ZERO_ERROR;
    if (decoder->marked_as != NULL) {
        ucnv_cbToUWriteUChars(output, u"\uFFFD", 1, 0, status);
        return;
    }
    /* The letters of Latin-1 have the same numbers in Unicode. */
    for (int32_t i = 0; i < length; i++) {
        ucnv_cbToUWriteUChars(output, &(UChar){(guchar)bytes[i]}, 1, 0, status);
    }
}

bool decoder_open(Decoder *decoder, const char *start, size_t length, GError **error) {
    *decoder = (Decoder){.is_certain = true};
    decoder->marked_as = find_mark(start, length, &decoder->mark_length);
    const char *encoding = decoder->marked_as != NULL ? decoder->marked_as : "UTF-8";
    UErrorCode status = U_ZERO_ERROR;
    decoder->converter = ucnv_open(encoding, &status);
    ucnv_setToUCallBack(decoder->converter, take_invalid, decoder, NULL, NULL, &status);
    return U_SUCCESS(status) ||
           failure(error, EXIT_SYSTEM, "ICU cannot read %s: %s", encoding, u_errorName(status));
}

void decoder_clear(Decoder *decoder) {
    g_clear_pointer(&decoder->converter, ucnv_close);
}

GString *decoder_read(Decoder *decoder, const char *piece, size_t length, bool is_last) {
    piece += decoder->mark_length;
    length -= decoder->mark_length;
    decoder->mark_length = 0;
    /* No byte gives more than one unit, and at most four are left over from the last piece. */
    const size_t room = length + 4;
    g_autofree UChar *units = g_new(UChar, room);
    UChar *end = units;
    UErrorCode status = U_ZERO_ERROR;
    ucnv_toUnicode(decoder->converter, &end, units + room, &piece, piece + length, NULL,
                   (UBool)is_last, &status);
    const int32_t count = (int32_t)(end - units);
    GString *text = g_string_sized_new(3 * (size_t)count);
    int32_t written = 0;
    u_strToUTF8WithSub(text->str, 3 * count, &written, units, count, 0xFFFD, NULL, &status);
    g_string_set_size(text, (size_t)written);
    return text;
}

GString *decoder_read_all(const GString *bytes, const char **saved_as, GError **error) {
    g_auto(Decoder) decoder = {0};
    if (!decoder_open(&decoder, bytes->str, bytes->len, error)) {
        return NULL;
    }
    GString *text = decoder_read(&decoder, bytes->str, bytes->len, true);
    if (decoder.marked_as != NULL && strcmp(decoder.marked_as, "UTF-8") != 0) {
        *saved_as = decoder.marked_as;
    } else if (decoder.is_certain) {
        *saved_as = NULL;
    } else if (decoder.marked_as != NULL) {
        *saved_as = "UTF-8 with invalid bytes";
    } else {
        gsize length = 0;
        g_autofree char *korean =
            g_convert(bytes->str, (gssize)bytes->len, "UTF-8", "CP949", NULL, &length, NULL);
        if (korean != NULL) {
            g_string_append_len(g_string_truncate(text, 0), korean, (gssize)length);
        }
        *saved_as = korean != NULL ? "CP949" : "Latin-1 wherever it is not UTF-8";
    }
    return text;
}

size_t decoder_mark_length(const GString *bytes) {
    size_t length = 0;
    find_mark(bytes->str, bytes->len, &length);
    return length;
}

bool decoder_file_is_marked(const char *path) {
    g_autoptr(GString) start = file_read(path, LONGEST_MARK, NULL);
    return start != NULL && decoder_mark_length(start) > 0;
}

GBytes *decoder_read_marked(GBytes *bytes, GError **error) {
    const GString text = bytes_as_text(bytes);
    if (decoder_mark_length(&text) == 0) {
        return g_bytes_ref(bytes);
    }
    g_auto(Decoder) decoder = {0};
    return decoder_open(&decoder, text.str, text.len, error)
               ? g_string_free_to_bytes(decoder_read(&decoder, text.str, text.len, true))
               : NULL;
}
