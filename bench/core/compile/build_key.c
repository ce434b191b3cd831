#include "bench/core/compile/build_key.h"

#include <ar.h>
#include <elf.h>
#include <glib/gstdio.h>

#include "bench/core/base/files.h"
#include "bench/core/base/paths.h"
#include "bench/core/base/pattern.h"
#include "bench/core/base/scratch.h"
#include "bench/core/base/words.h"

/* Patterns for what stands between the quotes of a C string. */
#define PLAIN_BYTE "[^\"\\\\\\n\\0]"
#define ESCAPE "\\\\[^\\n\\0]"

typedef struct {
    const Checkout *checkout;
    GChecksum *checksum;
    GString *stamps;
    GHashTable *seen; /* paths */
    bool is_in_doubt;
    char *leak;
} KeyMaker;

static void add_stamp(GString *stamps, const char *path) {
    GStatBuf found;
    if (g_stat(path, &found) == 0) {
        g_string_append_printf(stamps, "%jd %jd.%ld\n", (intmax_t)found.st_size,
                               (intmax_t)found.st_ctim.tv_sec, found.st_ctim.tv_nsec);
    }
}

/* Adds a text to the fingerprint. Paths in a checkout are first changed to those of the work tree,
 * so that the same code has the same fingerprint at every revision. */
static void add_text(KeyMaker *maker, GString *text) {
    if (maker->checkout != NULL) {
        g_string_replace(text, maker->checkout->copy, maker->checkout->repository, 0);
    }
    g_checksum_update(maker->checksum, (const guchar *)text->str, (gssize)text->len + 1);
}

static bool add_file(KeyMaker *maker, const char *path, GError **error) {
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
        !g_hash_table_add(maker->seen, g_strdup(path))) {
        return true;
    }
    add_stamp(maker->stamps, path);
    return file_checksum(path, maker->checksum, error);
}

/* A leak is a file of the work tree that the build of a checkout reads. gridlab's own headers, and
 * its cache with the checkout in it, may lie in the work tree too, and are no leaks. */
static bool is_leak(const Checkout *checkout, const char *path) {
    g_autofree char *headers = paths_data("include");
    g_autofree char *data = g_path_get_dirname(headers);
    if (checkout == NULL || file_is_within(path, data)) {
        return false;
    }
    g_autofree char *real = file_real_path(path);
    g_autofree char *entry = g_path_get_dirname(checkout->copy);
    g_autofree char *entries = g_path_get_dirname(entry);
    g_autofree char *cache = file_real_path(entries);
    return real != NULL && cache != NULL && file_is_within(real, checkout->repository) &&
           !file_is_within(real, cache);
}

/* A line marker is `# LINE "PATH" FLAGS`, with the escapes of a C string, and the flag 3 marks a
 * header of the system. The other files count whole, because the compiler may see more of them than
 * the preprocessor did: after #pragma GCC target, it defines further macros. */
static bool add_marked_files(KeyMaker *maker, const GString *text, GError **error) {
    const GRegex *marker =
        pattern_compiled("(?m)^# \\d+ \"((?:" PLAIN_BYTE "++|" ESCAPE ")*+)\"(?: [12])?$");
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match_full(marker, text->str, (gssize)text->len, 0, 0, &match, NULL);
         g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *escaped = g_match_info_fetch(match, 1);
        g_autofree char *path = g_strcompress(escaped);
        if (maker->leak == NULL && g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
            is_leak(maker->checkout, path)) {
            maker->leak = g_strdup(path);
        }
        if (!add_file(maker, path, error)) {
            return false;
        }
    }
    return true;
}

static bool add_preprocessed(KeyMaker *maker, const char *path, GError **error) {
    g_autoptr(GString) text = file_read(path, SIZE_MAX, error);
    if (text == NULL || !add_marked_files(maker, text, error)) {
        return false;
    }

    /* The assembler reads a file that the preprocessor does not show. That file may have changed
     * at any time, so the fingerprint holds only for this command, and for one commit. */
    if (pattern_found("\\.(incbin|include)\\s*\\\\?\"", text->str)) {
        maker->is_in_doubt = true;
        g_autofree char *unique_to_command = scratch_path("");
        g_checksum_update(maker->checksum, (const guchar *)unique_to_command, -1);
        if (maker->checkout != NULL && maker->checkout->commit != NULL) {
            g_checksum_update(maker->checksum, (const guchar *)maker->checkout->commit, -1);
        }
    }
    add_text(maker, text);
    return true;
}

/* A linker script or a thin archive only names the files that are linked in its place. */
static bool may_name_other_files(const char *path) {
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) && !file_starts_with(path, ELFMAG) &&
           !file_starts_with(path, ARMAG);
}

static bool add_inputs(KeyMaker *maker, const ProgramFiles *files, char *const *texts,
                       GError **error) {
    for (; *texts != NULL; texts++) {
        if (!add_preprocessed(maker, *texts, error)) {
            return false;
        }
    }
    for (guint i = 0; i < files->list->len; i++) {
        const ProgramFile *file = program_file(files, i);
        if (file->role != FILE_LINKED) {
            continue;
        }
        maker->is_in_doubt |= may_name_other_files(file->path);
        if (!add_file(maker, file->path, error)) {
            return false;
        }
    }
    return true;
}

/* The cache's key is the fingerprint plus what differs between machines and checkouts. It has the
 * checkout's path, because the debugging information does. It has the time of /etc/ld.so.cache,
 * which changes whenever a library of the system does, and so stands for the libraries that are
 * linked statically. */
static char *make_key(const char *fingerprint, const Checkout *checkout) {
    GString *key = g_string_new(fingerprint);
    g_string_append_printf(key, "\n%s\n", checkout != NULL ? checkout->copy : "");
    add_stamp(key, "/etc/ld.so.cache");
    for (const char *const *name = WORDS("LIBRARY_PATH", "LD_RUN_PATH", "COMPILER_PATH");
         *name != NULL; name++) {
        const char *value = g_getenv(*name);
        g_string_append_printf(key, "%s\n", value != NULL ? value : "");
    }
    return g_string_free(key, FALSE);
}

bool build_key_take(BuildKey *key, const Recipe *recipe, const ProgramFiles *files,
                    const char *settings, char *const *texts, const Checkout *checkout,
                    GError **error) {
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    KeyMaker maker = {.checkout = checkout,
                      .checksum = checksum,
                      .stamps = g_string_new(NULL),
                      .seen = seen,
                      .is_in_doubt = recipe_has_unseen_inputs(recipe)};
    g_autofree char *command = g_strjoinv("\n", recipe->words);
    g_autofree char *compiler = program_files_tools_checksum(files);
    g_autoptr(GString) how = g_string_new(NULL);
    g_string_printf(how, "%s\n%s\n%s", settings, compiler, command);
    add_text(&maker, how);
    const bool read = add_inputs(&maker, files, texts, error);
    key->fingerprint = g_strdup(g_checksum_get_string(checksum));
    key->stamps = g_string_free(maker.stamps, FALSE);
    key->leak = maker.leak;
    key->key = maker.is_in_doubt ? NULL : make_key(key->fingerprint, checkout);
    return read;
}

void build_key_clear(BuildKey *key) {
    g_free(key->fingerprint);
    g_free(key->key);
    g_free(key->stamps);
    g_free(key->leak);
}
