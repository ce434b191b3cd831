#include "bench/compile/source.h"

#include "bench/compile/cache.h"
#include "bench/support/files.h"

typedef struct {
    const char *name;
    const GString *text;
} Copy;

static bool write_copy(const char *folder, void *context, bool *keep, GError **error) {
    const Copy *copy = context;
    g_autofree char *path = g_build_filename(folder, copy->name, NULL);
    *keep = true;
    return file_write(path, copy->text, false, error);
}

static bool convert(SourceFile *source, const char *encoding) {
    gsize length = 0;
    g_autofree char *converted = g_convert(source->text->str, (gssize)source->text->len, "UTF-8",
                                           encoding, NULL, &length, NULL);
    if (converted != NULL) {
        g_string_append_len(g_string_truncate(source->text, 0), converted, (gssize)length);
        source->saved_as = encoding;
    }
    return converted != NULL;
}

/* CP949 is what Korean Windows saves. Any bytes at all are ISO-8859-1. */
static void recognize(SourceFile *source) {
    const GString *text = source->text;
    const bool is_wide =
        g_str_has_prefix(text->str, "\xFF\xFE") || g_str_has_prefix(text->str, "\xFE\xFF");
    if ((is_wide && convert(source, "UTF-16")) || g_utf8_validate(text->str, -1, NULL)) {
        return;
    }
    /* A Python file may name its own encoding. */
    if (!g_regex_match_simple("\\A(.*\\n)?\\s*#.*coding[:=]\\s*(?!utf)\\w", text->str,
                              G_REGEX_RAW | G_REGEX_CASELESS, 0) &&
        !convert(source, "CP949")) {
        convert(source, "ISO-8859-1");
    }
}

bool source_open(const char *path, SourceFile *source, GError **error) {
    source->text = file_read(path, LARGEST_SOURCE, error);
    if (source->text == NULL) {
        return false;
    }
    recognize(source);
    g_string_erase(source->text, 0, g_str_has_prefix(source->text->str, "\xEF\xBB\xBF") ? 3 : 0);
    if (source->saved_as == NULL) {
        source->path = g_strdup(path);
        return true;
    }
    /* In the cache the copy keeps its path, which is part of a build's fingerprint. */
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *key = g_strjoin("\n", "source", name, source->text->str, NULL);
    g_autofree char *folder = cache_obtain(key, write_copy, &(Copy){name, source->text}, error);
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
