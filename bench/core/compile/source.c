#include "bench/core/compile/source.h"

#include "bench/core/base/decoder.h"
#include "bench/core/base/files.h"
#include "bench/core/base/pattern.h"
#include "bench/core/compile/cache.h"

typedef struct {
    const char *name;
    const GString *text;
} Utf8Copy;

static bool write_copy(const char *folder, void *context, GError **error) {
    const Utf8Copy *copy = context;
    g_autofree char *path = g_build_filename(folder, copy->name, NULL);
    return file_write(path, copy->text, false, error);
}

/* A Python file may name its encoding on one of its first two lines. Its interpreter then decodes
 * it, so gridlab must leave its bytes alone. */
static bool names_its_encoding(const GString *bytes) {
    return pattern_found("(?i)\\A(.*\\n)?\\s*#.*coding[:=]\\s*(?!utf)\\w", bytes->str);
}

static bool decode(SourceFile *source, GError **error) {
    g_autoptr(GString) bytes = g_steal_pointer(&source->text);
    source->text = decoder_read_all(bytes, &source->saved_as, error);
    if (source->saved_as != NULL && names_its_encoding(bytes)) {
        g_string_append_len(g_string_truncate(source->text, 0), bytes->str, (gssize)bytes->len);
        source->saved_as = NULL;
    }
    return source->text != NULL;
}

bool source_open(const char *path, SourceFile *source, GError **error) {
    source->text = file_read(path, LARGEST_SOURCE + 1, error);
    if (source->text != NULL && source->text->len > LARGEST_SOURCE) {
        return failure(error, EXIT_USAGE, "%s is over %d MiB, which is too large for a source",
                       path, LARGEST_SOURCE >> 20);
    }
    if (source->text == NULL || !decode(source, error)) {
        return false;
    }
    if (source->saved_as == NULL) {
        source->path = g_strdup(path);
        return true;
    }
    /* In the cache the copy keeps its path, which is part of the fingerprint of what is compiled.
     */
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *key = g_strjoin("\n", "source", name, source->text->str, NULL);
    g_autofree char *folder = cache_obtain(key, write_copy, &(Utf8Copy){name, source->text}, error);
    source->path = folder != NULL ? g_build_filename(folder, name, NULL) : NULL;
    return folder != NULL;
}

void source_clear(SourceFile *source) {
    g_free(source->path);
    if (source->text != NULL) {
        g_string_free(source->text, TRUE);
    }
    *source = (SourceFile){0};
}
