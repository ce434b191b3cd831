#include "bench/core/compile/precompiled.h"

#include <glib/gstdio.h>

#include "bench/core/base/files.h"
#include "bench/core/base/scratch.h"
#include "bench/core/compile/toolchain.h"

/* The header is precompiled when it is needed for the second time. That takes as long as compiling
 * three programs, so a command with only one program goes without. */
enum { PRECOMPILING_USE = 2 };

typedef struct {
    guint uses;
    char *folder;
} Header;

static GHashTable *headers; /* by command; they last as long as the process */
G_LOCK_DEFINE_STATIC(headers);

static char *precompile(char *const *command) {
    g_autofree char *folder = scratch_new_folder(NULL);
    g_autofree char *bits = folder != NULL ? g_build_filename(folder, "bits", NULL) : NULL;
    g_autofree char *input = scratch_new_path();
    g_autoptr(GString) text = g_string_new("#include <bits/stdc++.h>\n");
    if (folder == NULL || g_mkdir(bits, 0700) != 0 || !file_write(input, text, false, NULL)) {
        return NULL;
    }
    g_autofree char *output = g_build_filename(bits, "stdc++.h.gch", NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)command);
    g_strv_builder_add_many(builder, "-o", output, "-x", "c++-header", input, NULL);
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    g_autofree char *messages = NULL;
    /* A second #include cannot use the precompiled header, and looks for this one. */
    g_autofree char *plain = g_build_filename(bits, "stdc++.h", NULL);
    g_string_assign(text, "#include_next <bits/stdc++.h>\n");
    g_autoptr(Access) access = toolchain_access(command[0], folder, false);
    access_read(access, input);
    if (!toolchain_compile((const char *const *)argv, access, "--version", &messages, NULL) ||
        messages != NULL || !file_write(plain, text, false, NULL)) {
        return NULL;
    }
    return g_steal_pointer(&folder);
}

const char *precompiled_folder(const char *source, char *const *command) {
    g_autoptr(GString) text = file_read(source, LARGEST_SOURCE, NULL);
    if (text == NULL || strstr(text->str, "<bits/stdc++.h>") == NULL) {
        return NULL;
    }
    g_autofree char *key = g_strjoinv("\n", (char **)command);
    G_LOCK(headers);
    if (headers == NULL) {
        headers = g_hash_table_new(g_str_hash, g_str_equal);
    }
    Header *header = g_hash_table_lookup(headers, key);
    if (header == NULL) {
        header = g_new0(Header, 1);
        g_hash_table_insert(headers, g_steal_pointer(&key), header);
    }
    const bool due = ++header->uses == PRECOMPILING_USE;
    G_UNLOCK(headers);
    if (due) {
        g_atomic_pointer_set(&header->folder, precompile(command));
    }
    return g_atomic_pointer_get(&header->folder);
}
