#include "bench/report/pages/download.h"

#include <zlib.h>

enum { WITH_GZIP_HEADER = 16 }; /* zlib writes gzip if this is added to its window size */

/* The header has a column for every parameter, so it is known only after the last row. Until then
 * the rows wait as lines of CSV. */
struct Download {
    GPtrArray *parameter_names;
    GArray *lines; /* of WaitingLine */
};

typedef struct {
    char *text;       /* without its line break */
    guint parameters; /* that had been met by then, and that the line has fields for */
} WaitingLine;

static void clear_line(gpointer line) {
    g_free(((WaitingLine *)line)->text);
}

Download *download_new(void) {
    Download *download = g_new(Download, 1);
    *download = (Download){g_ptr_array_new_with_free_func(g_free),
                           g_array_new(FALSE, FALSE, sizeof(WaitingLine))};
    g_array_set_clear_func(download->lines, clear_line);
    return download;
}

void download_free(Download *download) {
    g_ptr_array_unref(download->parameter_names);
    g_array_unref(download->lines);
    g_free(download);
}

void download_add(Download *download, const Row *row) {
    settings_collect_names(&row->settings, download->parameter_names);
    g_autoptr(GString) text = g_string_new(NULL);
    row_append(text, row, download->parameter_names);
    const WaitingLine line = {g_strndup(text->str, text->len - 1), download->parameter_names->len};
    g_array_append_val(download->lines, line);
}

/* Gives the text to the stream, and appends whatever the stream puts out to `packed`. */
static void pack(z_stream *stream, const char *text, int flush, GByteArray *packed) {
    stream->next_in = (Bytef *)text;
    stream->avail_in = (uInt)strlen(text);
    do {
        Bytef piece[4096];
        stream->next_out = piece;
        stream->avail_out = sizeof piece;
        deflate(stream, flush);
        g_byte_array_append(packed, piece, (guint)sizeof piece - stream->avail_out);
    } while (stream->avail_out == 0);
}

char *download_finish(const Download *download) {
    z_stream stream = {0};
    /* With these arguments zlib fails only for want of memory, which ends any program of GLib's. */
    if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, MAX_WBITS + WITH_GZIP_HEADER,
                     MAX_MEM_LEVEL, Z_DEFAULT_STRATEGY) != Z_OK) {
        g_error("there is not enough memory to compress");
    }
    g_autoptr(GByteArray) packed = g_byte_array_new();
    g_autoptr(GString) header = g_string_new(NULL);
    row_append_header(header, download->parameter_names);
    pack(&stream, header->str, Z_NO_FLUSH, packed);
    for (guint i = 0; i < download->lines->len; i++) {
        const WaitingLine *line = &g_array_index(download->lines, WaitingLine, i);
        g_autofree char *empty_fields =
            g_strnfill(download->parameter_names->len - line->parameters, ',');
        g_autofree char *whole = g_strconcat(line->text, empty_fields, "\n", NULL);
        pack(&stream, whole, Z_NO_FLUSH, packed);
    }
    pack(&stream, "", Z_FINISH, packed);
    deflateEnd(&stream);
    return g_base64_encode(packed->data, packed->len);
}
