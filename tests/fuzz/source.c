/* Any bytes, as a user's file, give valid UTF-8 that is the same whole or in pieces. Its Java
 * names, its includes, its imports, its main, its #! line and its ELF symbols can be looked for. */
#include <stdlib.h>

#include "bench/core/base/decoder.h"
#include "bench/core/compile/entry_points.h"
#include "bench/core/compile/java_names.h"
#include "bench/core/compile/program_files.h"
#include "bench/core/compile/symbols.h"
#include "tests/fuzz/fixture.h"

/* The first piece ends at `cut`, but not within the byte-order mark. */
static GString *decode(const GString *bytes, size_t cut) {
    g_auto(Decoder) decoder = {0};
    if (!decoder_open(&decoder, bytes->str, bytes->len, NULL)) {
        return g_string_new(NULL);
    }
    cut = MAX(cut, decoder.mark_length);
    GString *text = decoder_read(&decoder, bytes->str, cut, false);
    g_autoptr(GString) rest = decoder_read(&decoder, bytes->str + cut, bytes->len - cut, true);
    return g_string_append_len(text, rest->str, (gssize)rest->len);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GString) bytes = fixture_text(data, size);
    g_autoptr(GString) text = decode(bytes, size);
    g_autoptr(GString) pieced = decode(bytes, size / 2);
    if (!g_utf8_validate(text->str, -1, NULL) || !g_string_equal(text, pieced)) {
        abort();
    }
    g_auto(JavaNames) names = java_names_find(text->str);
    if (strchr(names.file, '/') != NULL) {
        abort();
    }
    g_free(kotlin_entry(text->str));

    g_autofree char *path = fixture_file("main.py", bytes);
    /* The source is in UTF-8, or the cache would get a copy of every input. */
    g_autofree char *source = fixture_file("main.c", text);
    g_auto(ProgramFiles) files = {0};
    if (program_files_find(&files, source, NULL, language_named("c"), NULL)) {
        program_files_add_modules(&files, " os sys ", NULL);
    }
    source_is_entry_point(source);
    program_files_add_named(&files, path);
    g_array_unref(symbols_read_functions(path, NULL));
    return 0;
}
