#include "bench/report/pages/download.h"

#include <zlib.h>

enum { WITH_GZIP_HEADER = 16 }; /* is added to zlib's window size */
enum { BATCH_BYTES = 1 << 18 };

/* Rows that wait for the header, which is known only when every parameter has been met. */
typedef struct {
    Bytef *packed;
    uLong packed_bytes, bytes;
    guint parameters; /* that its rows have fields for */
} Batch;

struct Download {
    GPtrArray *parameter_names;
    GArray *batches;
    GString *rows; /* of the next batch */
};

/* With these arguments, zlib fails only as an allocation does. */
static void require(int status) {
    if (status != Z_OK) {
        g_error("there is not enough memory to compress");
    }
}

static void clear_batch(gpointer batch) {
    g_free(((Batch *)batch)->packed);
}

Download *download_new(void) {
    Download *download = g_new(Download, 1);
    *download = (Download){g_ptr_array_new_with_free_func(g_free),
                           g_array_new(FALSE, FALSE, sizeof(Batch)), g_string_new(NULL)};
    g_array_set_clear_func(download->batches, clear_batch);
    return download;
}

void download_free(Download *download) {
    g_ptr_array_unref(download->parameter_names);
    g_array_unref(download->batches);
    g_string_free(download->rows, TRUE);
    g_free(download);
}

static void close_batch(Download *download, guint parameters) {
    GString *rows = download->rows;
    g_array_set_size(download->batches, download->batches->len + 1);
    Batch *batch = &g_array_index(download->batches, Batch, download->batches->len - 1);
    const uLong room = compressBound(rows->len);
    *batch = (Batch){g_malloc(room), room, rows->len, parameters};
    require(compress2(batch->packed, &batch->packed_bytes, (Bytef *)rows->str, rows->len,
                      Z_BEST_SPEED));
    batch->packed = g_realloc(batch->packed, batch->packed_bytes);
    g_string_truncate(rows, 0);
}

void download_add(Download *download, const Row *row) {
    const guint known = download->parameter_names->len;
    settings_collect_names(&row->settings, download->parameter_names);
    if (download->parameter_names->len > known || download->rows->len > BATCH_BYTES) {
        close_batch(download, known);
    }
    row_append(download->rows, row, download->parameter_names);
}

/* Its rows, with an empty field for each parameter that came later. A row is one line. */
static void append_batch(GString *text, Batch batch, guint parameters) {
    g_autoptr(GString) rows = g_string_set_size(g_string_new(NULL), batch.bytes);
    require(uncompress((Bytef *)rows->str, &batch.bytes, batch.packed, batch.packed_bytes));
    g_autofree char *padding = g_strnfill(parameters - batch.parameters, ',');
    for (const char *row = rows->str; *row != '\0';) {
        const size_t length = strcspn(row, "\n");
        g_string_append_printf(text, "%.*s%s\n", (int)length, row, padding);
        row += length + 1;
    }
}

/* Empties the text. */
static void pack(z_stream *stream, GString *text, int flush, GByteArray *packed) {
    stream->next_in = (Bytef *)text->str;
    stream->avail_in = (uInt)text->len;
    do {
        Bytef piece[4096];
        stream->next_out = piece;
        stream->avail_out = sizeof piece;
        deflate(stream, flush);
        g_byte_array_append(packed, piece, (guint)sizeof piece - stream->avail_out);
    } while (stream->avail_out == 0);
    g_string_truncate(text, 0);
}

char *download_finish(Download *download) {
    const guint parameters = download->parameter_names->len;
    close_batch(download, parameters);
    z_stream stream = {0};
    require(deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, MAX_WBITS + WITH_GZIP_HEADER,
                         MAX_MEM_LEVEL, Z_DEFAULT_STRATEGY));
    g_autoptr(GByteArray) packed = g_byte_array_new();
    g_autoptr(GString) text = g_string_new(NULL);
    row_append_header(text, download->parameter_names);
    for (guint i = 0; i < download->batches->len; i++) {
        append_batch(text, g_array_index(download->batches, Batch, i), parameters);
        pack(&stream, text, Z_NO_FLUSH, packed);
    }
    pack(&stream, text, Z_FINISH, packed);
    deflateEnd(&stream);
    return g_base64_encode(packed->data, packed->len);
}
