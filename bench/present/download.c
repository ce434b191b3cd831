#include "bench/present/download.h"

#include <zlib.h>

enum { WITH_GZIP_HEADER = 16 }; /* is added to zlib's window size */

struct Download {
    z_stream stream;
    GString *line;
    GByteArray *packed;
};

static void pack_line(Download *download, int flush) {
    z_stream *stream = &download->stream;
    stream->next_in = (Bytef *)download->line->str;
    stream->avail_in = (uInt)download->line->len;
    do {
        Bytef piece[4096];
        stream->next_out = piece;
        stream->avail_out = sizeof piece;
        deflate(stream, flush);
        g_byte_array_append(download->packed, piece, (guint)sizeof piece - stream->avail_out);
    } while (stream->avail_out == 0);
    g_string_truncate(download->line, 0);
}

Download *download_new(void) {
    Download *download = g_new(Download, 1);
    *download = (Download){.line = g_string_new(NULL), .packed = g_byte_array_new()};
    if (deflateInit2(&download->stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED,
                     MAX_WBITS + WITH_GZIP_HEADER, MAX_MEM_LEVEL, Z_DEFAULT_STRATEGY) != Z_OK) {
        g_error("there is not enough memory to compress"); /* as after any failed allocation */
    }
    row_append_header(download->line);
    return download;
}

void download_free(Download *download) {
    deflateEnd(&download->stream);
    g_string_free(download->line, TRUE);
    g_byte_array_unref(download->packed);
    g_free(download);
}

void download_add(Download *download, const Row *row) {
    row_append(download->line, row);
    pack_line(download, Z_NO_FLUSH);
}

char *download_finish(Download *download) {
    pack_line(download, Z_FINISH);
    return g_base64_encode(download->packed->data, download->packed->len);
}
