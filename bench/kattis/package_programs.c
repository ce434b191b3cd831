#include "bench/kattis/package_programs.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "bench/core/base/files.h"
#include "bench/core/base/paths.h"
#include "bench/core/compile/cache.h"
#include "bench/core/compile/program_files.h"
#include "bench/core/compile/python_imports.h"
#include "bench/core/compile/toolchain.h"
#include "bench/kattis/constants.h"
#include "bench/kattis/package_task.h"
#include "bench/kattis/sources.h"

enum { BUILD_SECONDS = 300, BUILD_OUTPUT_BYTES = 256 << 20 };

static const char *const name_prefixes[] = {"submissions/accepted/", "submissions/", "", NULL};

const char *package_source_name(const PackageSource *source) {
    for (const char *const *prefix = name_prefixes; *prefix != NULL; prefix++) {
        if (g_str_has_prefix(source->path, *prefix)) {
            return source->path + strlen(*prefix);
        }
    }
    return source->path;
}

const PackageSource *package_source_named(const Package *package, const char *name) {
    const PackageSource *source = NULL;
    for (const char *const *prefix = name_prefixes; source == NULL && *prefix != NULL; prefix++) {
        g_autofree char *path = g_strconcat(*prefix, name, NULL);
        source = g_hash_table_lookup(package->sources, path);
    }
    return source;
}

/* An absolute path in which the links to folders are followed. A link at the very end is not,
 * because a link to another submission is a submission of its own. */
static char *place_of(const char *path) {
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *folder = g_path_get_dirname(absolute);
    g_autofree char *real = file_real_path(folder);
    return g_strconcat(real != NULL ? real : folder, strrchr(absolute, '/'), NULL);
}

static bool lies_at(const Package *package, const PackageSource *source, const char *place) {
    g_autofree char *path = g_build_filename(package->tree.folder, source->path, NULL);
    g_autofree char *own_place = place_of(path);
    return strcmp(place, own_place) == 0;
}

const PackageEntry *package_find_entry(const Package *package, const char *given) {
    g_autofree char *place = g_file_test(given, G_FILE_TEST_EXISTS) ? place_of(given) : NULL;
    const PackageSource *named = package_source_named(package, given);
    for (guint i = 0; i < package->entries->len; i++) {
        const PackageEntry *entry = package_entry(package, i);
        if (place != NULL ? lies_at(package, entry->source, place) : entry->source == named) {
            return entry;
        }
    }
    return NULL;
}

/* A source's files, as they are to be built. */
typedef struct {
    const PackageSource *source;
    GPtrArray *texts; /* of GString, one for each piece; NULL for a piece that is left out */
    char *hash;
    char *messages; /* of its build script, if that fails */
} SourceCopy;

static void free_text(gpointer text) {
    if (text != NULL) {
        g_string_free(text, TRUE);
    }
}

static void copy_clear(SourceCopy *copy) {
    g_ptr_array_unref(copy->texts);
    g_free(copy->hash);
    g_free(copy->messages);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SourceCopy, copy_clear)

/* A generator called random.py must not pass for the standard module that its neighbours import.
 * Returns the names that a neighbour may not have, with spaces around each. NULL after a failure.
 */
static char *list_reserved_names(const PackageSource *source, GError **error) {
    if (!source_piece(source, source->pieces->len - 1)->is_neighbour) {
        return g_strdup("");
    }
    g_autofree char *tool = paths_tool(source->language->tool, source->language->package, error);
    g_autofree char *python = tool != NULL ? toolchain_real_python(tool, error) : NULL;
    return python != NULL ? python_standard_modules(python, error) : NULL;
}

static bool is_left_out(const SourcePiece *piece, const char *reserved) {
    g_autofree char *module =
        g_strdup_printf(" %.*s ", (int)strcspn(piece->name, "./"), piece->name);
    return piece->is_neighbour && strstr(reserved, module) != NULL;
}

static bool read_pieces(const Package *package, SourceCopy *copy, GError **error) {
    g_autofree char *reserved = list_reserved_names(copy->source, error);
    if (reserved == NULL) {
        return false;
    }
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    size_t bytes = 0;
    for (guint i = 0; i < copy->source->pieces->len; i++) {
        const SourcePiece *piece = source_piece(copy->source, i);
        if (is_left_out(piece, reserved)) {
            g_ptr_array_add(copy->texts, NULL);
            continue;
        }
        GString *text = file_read(piece->real_path, LARGEST_SOURCE + 1, error);
        if (text == NULL) {
            return false;
        }
        g_ptr_array_add(copy->texts, text);
        constants_fill_in(package, text);
        bytes += text->len;
        if (bytes > LARGEST_SOURCE) {
            return failure(error, EXIT_USAGE, "%s is over %d MiB, which is too large for a program",
                           copy->source->path, LARGEST_SOURCE >> 20);
        }
        g_autofree char *heading = g_strdup_printf("%s/%zu/", piece->name, text->len);
        g_checksum_update(checksum, (const guchar *)heading, -1);
        g_checksum_update(checksum, (const guchar *)text->str, (gssize)text->len);
    }
    copy->hash = g_strdup(g_checksum_get_string(checksum));
    return true;
}

/* The sandbox would let a program read whatever a link among its files leads to. So a link that a
 * build script has made stays only if it ends within the folder. It is then made anew without any
 * detour, which could later lead elsewhere. */
static void settle_links(const char *folder) {
    g_autofree char *real_folder = file_real_path(folder);
    g_autoptr(GPtrArray) paths = file_list(folder, "");
    for (guint i = 0; i < paths->len; i++) {
        const char *path = g_ptr_array_index(paths, i);
        if (!g_file_test(path, G_FILE_TEST_IS_SYMLINK)) {
            g_ptr_array_extend_and_steal(paths, file_list(path, ""));
            continue;
        }
        g_autofree char *target = file_real_path(path);
        g_remove(path);
        if (target != NULL && real_folder != NULL && file_is_within(target, real_folder) &&
            symlink(target, path) != 0) {
            say("warning: cannot keep the link %s: %s", path, g_strerror(errno));
        }
    }
}

/* Returns false without an error if the script fails. */
static bool run_build_script(const char *folder, SourceCopy *copy, GError **error) {
    g_autofree char *build = g_build_filename(folder, BUILD_SCRIPT, NULL);
    g_autofree char *run = g_build_filename(folder, RUN_SCRIPT, NULL);
    g_autoptr(Access) access = toolchain_access(build, folder, false);
    access_for_build_script(access, folder);
    const ChildCommand command = {
        .argv = WORDS(build),
        .limits = {.seconds = BUILD_SECONDS, .output_bytes = BUILD_OUTPUT_BYTES},
        .access = access};
    g_auto(Child) child = {0};
    if (!child_run(command, &child, error)) {
        return false;
    }
    settle_links(folder);
    g_autofree char *ending = ending_describe(&child.report);
    if (!child_succeeded(&child)) {
        const bool was_refused =
            sandbox_is_on() && (strstr(child.messages, g_strerror(EPERM)) != NULL ||
                                strstr(child.messages, g_strerror(EACCES)) != NULL);
        copy->messages = g_strdup_printf(
            "its build script %s%s\n%s", ending,
            was_refused ? ", after the sandbox refused it something; " SANDBOX_HINT : "",
            child.messages);
    } else if (!g_file_test(run, G_FILE_TEST_IS_REGULAR)) {
        copy->messages = g_strdup("its build script made no file '" RUN_SCRIPT "'");
    }
    return copy->messages == NULL;
}

/* `except` is the name of a piece that is not to be written, or NULL. A file that is there already
 * stays. Every piece is made executable, since a ZIP file often loses that. */
static bool write_pieces(const SourceCopy *copy, const char *folder, const char *except,
                         GError **error) {
    for (guint i = 0; i < copy->texts->len; i++) {
        const char *name = source_piece(copy->source, i)->name;
        const GString *text = g_ptr_array_index(copy->texts, i);
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (text == NULL || g_strcmp0(name, except) == 0 || g_file_test(path, G_FILE_TEST_EXISTS)) {
            continue;
        }
        g_autofree char *parent = g_path_get_dirname(path);
        g_mkdir_with_parents(parent, 0700);
        if (!file_write(path, text, false, error)) {
            return false;
        }
        if (g_chmod(path, 0700) != 0) {
            return failure_of_file(error, "write", path);
        }
    }
    return true;
}

static bool write_copy(const char *folder, void *context, GError **error) {
    SourceCopy *copy = context;
    return write_pieces(copy, folder, NULL, error) &&
           (!copy->source->has_build || run_build_script(folder, copy, error));
}

/* The compiler and flags for a C or C++ program, and NULL for any other. A program that is given a
 * recipe is not tried again with more lenient flags, so it fails here if it would on a judge. */
static GString *start_recipe(const Language *language, const Opening *opening) {
    if (language == NULL || language->recipe == NULL) {
        return NULL;
    }
    if (opening->recipe != NULL) {
        return g_string_new(opening->recipe);
    }
    return g_string_new(language == language_named("c++") ? "g++ -O2 -std=gnu++23"
                                                          : language->recipe);
}

/* Takes the cache's folder out of the compiler's messages, since the reader knows the files only by
 * their own names. */
static void name_as_in_package(Subject *subject, const char *folder) {
    if (subject->compiler_messages == NULL) {
        return;
    }
    g_autofree char *prefix = g_strconcat(folder, "/", NULL);
    GString *messages = g_string_new(subject->compiler_messages);
    g_string_replace(messages, prefix, "", 0);
    g_free(subject->compiler_messages);
    subject->compiler_messages = g_string_free(messages, FALSE);
}

/* A program looks for its data in its working folder, or beside its own source. An interpreter runs
 * a further copy of that source, in a temporary folder, so the other files are written there too.
 */
static bool provide_files(const SourceCopy *copy, const char *folder, Subject *subject,
                          GError **error) {
    if (copy->texts->len == 1 && !copy->source->has_build) {
        access_read(subject->user->access, folder);
        return true;
    }
    access_program_files(subject->user->access, folder);
    const char *script = subject->source != NULL ? subject->source->copy : NULL;
    if (script == NULL || subject->language->recipe != NULL || subject->language->is_compiled ||
        file_is_within(script, folder)) {
        return true;
    }
    g_autofree char *beside = g_path_get_dirname(script);
    return write_pieces(copy, beside, copy->source->entry, error);
}

static Subject *open_copy(const SourceCopy *copy, const char *folder, Opening opening,
                          GError **error) {
    const PackageSource *source = copy->source;
    g_autofree char *entry = g_build_filename(folder, source->entry, NULL);
    opening.language = opening.language != NULL ? opening.language : source->language;
    g_autoptr(GString) recipe = start_recipe(opening.language, &opening);
    opening.recipe = recipe != NULL ? recipe->str : opening.recipe;
    opening.folder = folder;
    g_autoptr(Subject) subject = subject_open(entry, &opening, error);
    if (subject == NULL || !provide_files(copy, folder, subject, error)) {
        return NULL;
    }
    name_as_in_package(subject, folder);
    g_autofree char *of_build = subject->fingerprint;
    subject->fingerprint = g_strconcat(copy->hash, of_build, NULL);
    return g_steal_pointer(&subject);
}

/* The subject of a program whose build script failed. */
static Subject *unbuilt(SourceCopy *copy) {
    Subject *subject = subject_new(SUBJECT_PROGRAM, NULL, copy->source->path);
    subject->unfit = outcome_new(OUTCOME_NOT_COMPILED, "does not build");
    subject->compiler_messages = g_steal_pointer(&copy->messages);
    return subject;
}

static void add_if_installed(ProgramFiles *tools, const char *name) {
    g_autofree char *path = g_find_program_in_path(name);
    if (path != NULL) {
        program_files_add_tool(tools, path);
    }
}

/* A script may call any compiler, so its key covers all that gridlab knows of. It may also record
 * its folder, and its build is then of no use in a cache that has been moved. */
static char *build_script_key(const SourceCopy *copy) {
    static const char *const other_compilers[] = {"cc", "c++", "clang", "clang++"};
    g_auto(ProgramFiles) tools = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(other_compilers); i++) {
        add_if_installed(&tools, other_compilers[i]);
    }
    for (size_t i = 0; language_at(i) != NULL; i++) {
        add_if_installed(&tools, language_at(i)->tool);
    }
    g_autofree char *compilers = program_files_tools_checksum(&tools);
    g_autofree char *cache = paths_cache();
    return g_strconcat("package's build ", copy->hash, compilers, cache, NULL);
}

static Subject *open_source(const Package *package, const PackageSource *source, Opening opening,
                            GError **error) {
    if (source->skip_reason != NULL) {
        failure(error, EXIT_USAGE, "%s %s", source->path, source->skip_reason);
        return NULL;
    }
    g_auto(SourceCopy)
        copy = {.source = source, .texts = g_ptr_array_new_with_free_func(free_text)};
    if (!read_pieces(package, &copy, error)) {
        return NULL;
    }
    g_autofree char *key = source->has_build ? build_script_key(&copy)
                                             : g_strconcat("package's source ", copy.hash, NULL);
    g_autofree char *folder = source->has_build
                                  ? cache_obtain_in_place(key, write_copy, &copy, error)
                                  : cache_obtain(key, write_copy, &copy, error);
    if (folder == NULL) {
        return copy.messages != NULL ? unbuilt(&copy) : NULL;
    }
    return open_copy(&copy, folder, opening, error);
}

/* Opens what needs no copy: a user's file or command, or a submission at some revision of git's. */
static Subject *open_in_place(const char *given, Opening opening, GError **error) {
    if (opening.language == NULL && g_file_test(given, G_FILE_TEST_IS_REGULAR)) {
        opening.language = contest_language(given, given);
    }
    g_autoptr(GString) recipe = start_recipe(opening.language, &opening);
    opening.recipe = recipe != NULL ? recipe->str : NULL;
    return subject_open(given, &opening, error);
}

Subject *package_open_subject(const Task *task, const char *given, const char *file,
                              Opening opening, GError **error) {
    const Package *package = package_of(task);
    if (!sandbox_require(error)) {
        return NULL;
    }
    if (opening.revision != NULL || opening.make != NULL) {
        return open_in_place(file != NULL ? file : given, opening, error);
    }
    const PackageSource *source = package_source_named(package, given);
    if (source == NULL) {
        const PackageEntry *entry = package_find_entry(package, given);
        if (entry == NULL) {
            return open_in_place(given, opening, error);
        }
        source = entry->source;
    }
    Subject *subject = open_source(package, source, opening, error);
    if (subject != NULL) {
        g_free(subject->name);
        subject->name = g_strdup(given);
    }
    return subject;
}
