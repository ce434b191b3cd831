#include "bench/core/base/decoder.h"

#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>
#include <unicode/ucsdet.h>
#include <unicode/ustring.h>

#include "bench/core/base/files.h"
#include "bench/core/base/pattern.h"

enum { LONGEST_MARK = 4 };

typedef struct {
    const char *name, *converter;
} Encoding;

static const Encoding unicode = {"UTF-8", "UTF-8"};
static const Encoding korean = {"CP949", "windows-949"};
static const Encoding latin = {"ISO-8859-1", "ISO-8859-1"}; /* in which any bytes are valid */

/* That allows for a stray byte. ICU's ranking is of no use: it scores the other encodings by their
 * likeness to prose, and knows only a fifth of CP949's syllables. */
static bool may_be_utf8(const char *bytes, int32_t length, UErrorCode *status) {
    UCharsetDetector *detector = ucsdet_open(status);
    ucsdet_setText(detector, bytes, length, status);
    int32_t count = 0;
    const UCharsetMatch **matches = ucsdet_detectAll(detector, &count, status);
    bool found = false;
    for (int32_t i = 0; i < count && !found; i++) {
        found = strcmp(ucsdet_getName(matches[i], status), unicode.name) == 0;
    }
    ucsdet_close(detector);
    return found;
}

static Encoding detect(const char *bytes, int32_t length, UErrorCode *status) {
    if (may_be_utf8(bytes, length, status)) {
        return unicode;
    }
    g_autofree char *as_korean = g_convert(bytes, length, "UTF-8", korean.name, NULL, NULL, NULL);
    return as_korean != NULL ? korean : latin;
}

static void replace_invalid(const void *context, UConverterToUnicodeArgs *output,
                            const char *bytes G_GNUC_UNUSED, int32_t length G_GNUC_UNUSED,
                            UConverterCallbackReason reason, UErrorCode *status) {
    if (reason <= UCNV_IRREGULAR) {
        ((Decoder *)context)->is_certain = false;
        *status = U_ZERO_ERROR;
        ucnv_cbToUWriteUChars(output, u"\uFFFD", 1, 0, status);
    }
}

bool decoder_open(Decoder *decoder, const char *start, size_t length, GError **error) {
    UErrorCode status = U_ZERO_ERROR;
    const int32_t known = (int32_t)MIN(length, INT32_MAX);
    int32_t mark_length = 0;
    const char *marked = ucnv_detectUnicodeSignature(start, known, &mark_length, &status);
    const Encoding encoding =
        marked != NULL ? (Encoding){marked, marked} : detect(start, known, &status);
    *decoder = (Decoder){.encoding = encoding.name,
                         .is_certain = g_str_has_prefix(encoding.name, "UTF"),
                         .mark_length = (size_t)mark_length,
                         .converter = ucnv_open(encoding.converter, &status)};
    ucnv_setToUCallBack(decoder->converter, replace_invalid, decoder, NULL, NULL, &status);
    return U_SUCCESS(status) || failure(error, EXIT_SYSTEM, "ICU cannot read %s: %s", encoding.name,
                                        u_errorName(status));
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

/* ICU also knows the marks of rare encodings, and that of UTF-7 is plain ASCII. */
size_t decoder_mark_length(const GString *bytes) {
    UErrorCode status = U_ZERO_ERROR;
    int32_t length = 0;
    const char *name = ucnv_detectUnicodeSignature(
        bytes->str, (int32_t)MIN(bytes->len, LONGEST_MARK), &length, &status);
    return name != NULL && pattern_found("^UTF-(8|16|32)", name) ? (size_t)length : 0;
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
