#include "tests/fuzz/fixture.h"

#include <stdlib.h>

#include "bench/core/base/scratch.h"

__attribute__((constructor)) static void prepare(void) {
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    if (!scratch_open(NULL)) {
        abort();
    }
    atexit(scratch_remove);
}

GString *fixture_text(const uint8_t *data, size_t size) {
    return g_string_new_len((const char *)data, (gssize)size);
}

char *fixture_file(const char *name, const GString *content) {
    char *path = scratch_path(name);
    if (!g_file_set_contents_full(path, content->str, (gssize)content->len,
                                  G_FILE_SET_CONTENTS_NONE, 0600, NULL)) {
        abort();
    }
    return path;
}

void fixture_check_printable(char *text) {
    if (text != NULL && !g_utf8_validate(text, -1, NULL)) {
        abort();
    }
    g_free(text);
}
