#include "bench/core/compile/cached_compilation.h"

#include "bench/core/base/files.h"
#include "bench/core/base/paths.h"
#include "bench/core/compile/cache.h"
#include "bench/core/compile/program_files.h"
#include "bench/core/compile/toolchain.h"

/* A cache entry has this file beside the compiled ones. It records the folder that they were made
 * in, and the Compilation's `argv`, `many_inputs_argv`, `copy`, `note` and orders of
 * `program_access`. An empty one stands for NULL. */
#define RECORD_FILE ".gridlab-compilation"
#define RECORD_TYPE "(ayaayaayayayaay)"
#define RECORD_FORMAT "(^ay^aay^aay^ay^ay^aay)"

typedef struct {
    const Language *language;
    Compilation *compilation;
} CompileJob;

/* A source that does not compile leaves its messages in the job, and nothing to cache. */
static bool fill_entry(const char *entry, void *context, GError **error) {
    const CompileJob *job = context;
    g_autoptr(Access) access = access_new();
    Compilation made = *job->compilation;
    made.program_access = access;
    const bool compiled = job->language->compile(&made, error) && made.messages == NULL;
    g_auto(GStrv) argv = made.argv;
    g_auto(GStrv) many = made.many_inputs_argv;
    g_autofree char *copy = made.copy;
    g_autofree char *note = made.note;
    if (!compiled) {
        job->compilation->messages = made.messages;
        job->compilation->copy = g_steal_pointer(&copy);
        return false;
    }
    g_ptr_array_add(access->orders, NULL);
    char *none[] = {NULL};
    g_autoptr(GVariant) record = g_variant_ref_sink(
        g_variant_new(RECORD_FORMAT, made.folder, argv, many != NULL ? many : none,
                      copy != NULL ? copy : "", note != NULL ? note : "", access->orders->pdata));
    g_autoptr(GString) bytes =
        g_string_new_len(g_variant_get_data(record), (gssize)g_variant_get_size(record));
    g_autofree char *path = g_build_filename(entry, RECORD_FILE, NULL);
    return file_copy_tree(made.folder, entry, error) && file_write(path, bytes, false, error);
}

/* The recorded paths lead into the folder where the files were compiled. This frees `word`, and
 * returns it with the cache's entry in place of that folder. An empty word becomes NULL. */
static char *moved(char *word, const char *folder, const char *entry) {
    g_autofree char *old = word;
    if (*old == '\0') {
        return NULL;
    }
    return g_str_has_prefix(old, folder) ? g_strconcat(entry, old + strlen(folder), NULL)
                                         : g_steal_pointer(&old);
}

static void move_command(GStrv *command, const char *folder, const char *entry) {
    for (char **word = *command; *word != NULL; word++) {
        *word = moved(*word, folder, entry);
    }
    if (**command == NULL) {
        g_clear_pointer(command, g_strfreev);
    }
}

static bool read_entry(const char *entry, Compilation *compilation, GError **error) {
    g_autofree char *path = g_build_filename(entry, RECORD_FILE, NULL);
    g_autoptr(GBytes) bytes = file_map(path, error);
    if (bytes == NULL) {
        return false;
    }
    g_autoptr(GVariant) record =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(RECORD_TYPE), bytes, FALSE));
    g_autofree char *folder = NULL;
    g_auto(GStrv) orders = NULL;
    g_variant_get(record, RECORD_FORMAT, &folder, &compilation->argv,
                  &compilation->many_inputs_argv, &compilation->copy, &compilation->note, &orders);
    move_command(&compilation->argv, folder, entry);
    move_command(&compilation->many_inputs_argv, folder, entry);
    compilation->copy = moved(compilation->copy, folder, entry);
    compilation->note = moved(compilation->note, folder, entry);
    for (char **order = orders; *order != NULL; order++) {
        g_ptr_array_add(compilation->program_access->orders, g_strdup(*order));
    }
    access_read(compilation->program_access, entry);
    if (compilation->argv == NULL) {
        return failure(error, EXIT_SYSTEM, "%s is damaged; remove it", entry);
    }
    return !file_is_within(compilation->argv[0], entry) ||
           toolchain_check_runnable(compilation->argv[0], error);
}

/* The files include the tools. A version manager such as rustup stays the same file when the
 * compiler changes, so the version counts too where it is quick to ask. */
static bool take_fingerprint(const Language *language, Compilation *compilation, GError **error) {
    g_autofree char *version =
        language->version_word != NULL
            ? toolchain_ask(WORDS(compilation->tool, language->version_word), error)
            : g_strdup("");
    if (version == NULL) {
        return false;
    }
    g_autofree char *files = program_files_checksum(compilation->files);
    g_autofree char *all = g_strjoin("\n", language->option, version, files, NULL);
    compilation->fingerprint = g_compute_checksum_for_string(G_CHECKSUM_SHA256, all, -1);
    return true;
}

bool compile_or_reuse(const Language *language, Compilation *compilation, GError **error) {
    program_files_add_tool(compilation->files, compilation->tool);
    g_autofree char *runtime =
        language->runtime != NULL ? g_find_program_in_path(language->runtime) : NULL;
    if (runtime != NULL) {
        program_files_add_tool(compilation->files, runtime);
    }
    if (!language->is_compiled || !purpose_is_measured(compilation->purpose)) {
        return language->compile(compilation, error) &&
               take_fingerprint(language, compilation, error);
    }
    if (!take_fingerprint(language, compilation, error)) {
        return false;
    }
    g_autofree char *key =
        g_strdup_printf("compiled %s with a heap of %u %s", compilation->fingerprint,
                        language_heap_megabytes(&compilation->limits), paths_root());
    GError *cause = NULL;
    g_autofree char *entry =
        cache_obtain_confined(key, fill_entry, &(CompileJob){language, compilation}, &cause);
    if (cause != NULL) {
        g_propagate_error(error, cause);
        return false;
    }
    return entry == NULL || read_entry(entry, compilation, error);
}
