#include "bench/kattis/sources.h"

#include "bench/core/base/files.h"
#include "bench/core/base/pattern.h"
#include "bench/core/base/words.h"
#include "bench/core/compile/entry_points.h"
#include "bench/core/compile/python_imports.h"

enum { MOST_PIECES = 1000, FIRST_LINE_BYTES = 200 };

/* Each row has the format's code for a language, and then gridlab's name for it. */
static const char *const language_codes[][2] = {
    {"c", "c"},       {"cpp", "c++"},       {"python3", "pypy"}, {"python3", "python"},
    {"java", "java"}, {"kotlin", "kotlin"}, {"rust", "rust"},    {"javascript", "javascript"},
    {"go", "go"},
};

static bool starts_with(const char *real_path, const char *pattern) {
    g_autoptr(GString) start = file_read(real_path, FIRST_LINE_BYTES, NULL);
    return start != NULL && pattern_found(pattern, start->str);
}

static bool is_installed(const Language *language) {
    g_autofree char *tool = g_find_program_in_path(language->tool);
    return tool != NULL;
}

/* Contests run Python under PyPy, and their time limits assume it. */
static const Language *as_judges_run(const Language *language, const char *real_path) {
    if (language != language_named("python")) {
        return language;
    }
    const Language *pypy = language_named("pypy");
    return is_installed(pypy) && !starts_with(real_path, "^#!.*cpython") ? pypy : language;
}

const Language *contest_language(const char *name, const char *real_path) {
    if (g_str_has_suffix(name, ".C")) {
        return language_named("c++");
    }
    return as_judges_run(language_of_file(name), real_path);
}

static void clear_piece(gpointer item) {
    SourcePiece *piece = item;
    g_free(piece->name);
    g_free(piece->real_path);
}

static PackageSource *new_source(const char *path) {
    PackageSource *source = g_new(PackageSource, 1);
    *source = (PackageSource){.path = g_strdup(path),
                              .pieces = g_array_new(FALSE, FALSE, sizeof(SourcePiece))};
    g_array_set_clear_func(source->pieces, clear_piece);
    return source;
}

void source_free(PackageSource *source) {
    g_free(source->path);
    g_array_unref(source->pieces);
    g_free(source->skip_reason);
    g_free(source);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PackageSource, source_free)

static SourcePiece *piece_named(const PackageSource *source, const char *name) {
    for (guint i = 0; i < source->pieces->len; i++) {
        if (strcmp(source_piece(source, i)->name, name) == 0) {
            return &g_array_index(source->pieces, SourcePiece, i);
        }
    }
    return NULL;
}

/* Adds the file at `path` under `name`, in place of any piece that has that name already. */
static bool add_piece(Tree *tree, PackageSource *source, const char *path, const char *name,
                      GError **error) {
    char *real = NULL;
    if (source->pieces->len == MOST_PIECES) {
        return failure(error, EXIT_USAGE, "%s/%s has over %d files, too many for a program",
                       tree->folder, source->path, MOST_PIECES);
    }
    if (!tree_find_file(tree, path, &real, error)) {
        return false;
    }
    SourcePiece *namesake = piece_named(source, name);
    if (real != NULL && namesake != NULL) {
        g_free(namesake->real_path);
        namesake->real_path = real;
    } else if (real != NULL) {
        const SourcePiece piece = {.name = g_strdup(name), .real_path = real};
        g_array_append_val(source->pieces, piece);
    }
    return true;
}

static const char *last_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

/* Adds the file at `top`, or every file below it if it is a folder. */
static bool add_pieces(Tree *tree, PackageSource *source, const char *top, GError **error) {
    g_autoptr(GPtrArray) paths = tree_walk(tree, top, error);
    for (guint i = 0; paths != NULL && i < paths->len; i++) {
        const char *path = g_ptr_array_index(paths, i);
        const char *name = strcmp(path, top) == 0 ? last_name(path) : path + strlen(top);
        if (!add_piece(tree, source, path, name + strspn(name, "/"), error)) {
            return false;
        }
    }
    return paths != NULL;
}

/* The format wants a folder for a program with headers, but many leave them beside the file. */
static bool add_headers_beside(Tree *tree, PackageSource *source, GError **error) {
    g_autofree char *folder = g_path_get_dirname(source->path);
    g_autoptr(GPtrArray) paths = tree_list(tree, folder, error);
    for (guint i = 0; paths != NULL && i < paths->len; i++) {
        const char *path = g_ptr_array_index(paths, i);
        if (pattern_found("\\.(h|hpp)$", path) &&
            !add_piece(tree, source, path, last_name(path), error)) {
            return false;
        }
    }
    return paths != NULL;
}

/* Many packages likewise leave a Python module beside the generators that share it. Whether a name
 * is that of a standard module, which then comes first, is asked only when the program is built. */
static bool add_modules_beside(Tree *tree, PackageSource *source, GError **error) {
    g_autofree char *folder = g_path_get_dirname(source->path);
    g_autofree char *top = g_build_filename(tree->folder, folder, NULL);
    for (guint next = 0; next < source->pieces->len; next++) {
        g_autoptr(GString) text =
            file_read(source_piece(source, next)->real_path, LARGEST_SOURCE, error);
        if (text == NULL) {
            return false;
        }
        g_autoptr(GPtrArray) modules = python_imports(text->str, top, "");
        for (guint i = 0; i < modules->len; i++) {
            const char *name = (const char *)g_ptr_array_index(modules, i) + strlen(top) + 1;
            g_autofree char *path = g_build_filename(folder, name, NULL);
            if (!add_piece(tree, source, path, name, error)) {
                return false;
            }
        }
        g_array_index(source->pieces, SourcePiece, next).is_neighbour = next > 0;
    }
    return true;
}

/* For a generator, a validator or a checker that is one file. */
static bool add_neighbours(Tree *tree, PackageSource *source, GError **error) {
    if (source->language != NULL && source->language->recipe != NULL) {
        return add_headers_beside(tree, source, error);
    }
    return language_of_file(source->entry) != language_named("python") ||
           add_modules_beside(tree, source, error);
}

/* The higher the rank, the likelier the program starts from that piece. Being an entry point counts
 * most, and then being called main. */
static uint32_t rank_as_entry(const SourcePiece *piece, GPtrArray *entry_points) {
    if (language_of_file(piece->name) == NULL) {
        return 0;
    }
    const uint32_t for_name = source_is_called_main(piece->name) ? 2 : 1;
    return g_ptr_array_find(entry_points, piece->real_path, NULL) ? for_name + 2 : for_name;
}

/* The entry is the piece called `wanted`, or else the first one of the highest rank. `wanted` may
 * be NULL. */
static void choose_entry(PackageSource *source, const char *wanted) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    for (guint i = 0; source->pieces->len > 1 && i < source->pieces->len; i++) {
        g_ptr_array_add(paths, source_piece(source, i)->real_path);
    }
    g_autoptr(GPtrArray) entry_points = entry_points_among(paths);
    const SourcePiece *chosen = source_piece(source, 0);
    for (guint i = 0; i < source->pieces->len; i++) {
        const SourcePiece *piece = source_piece(source, i);
        if (g_strcmp0(piece->name, wanted) == 0) {
            chosen = piece;
            break;
        }
        if (rank_as_entry(piece, entry_points) > rank_as_entry(chosen, entry_points)) {
            chosen = piece;
        }
    }
    source->entry = chosen->name;
    source->language = contest_language(chosen->name, chosen->real_path);
}

static guint count_sources(const PackageSource *source) {
    guint count = 0;
    for (guint i = 0; i < source->pieces->len; i++) {
        if (language_of_file(source_piece(source, i)->name) == language_of_file(source->entry)) {
            count++;
        }
    }
    return count;
}

/* Why the program cannot run here, as a new string; or NULL if it can. */
static char *find_skip_reason(const PackageSource *source, bool may_be_script) {
    const Language *language = source->language;
    const char *entry = piece_named(source, source->entry)->real_path;
    if (starts_with(entry, "^#!.*python2") || g_str_has_suffix(source->entry, ".py2")) {
        return g_strdup("is in Python 2, which gridlab does not run");
    }
    if (language == NULL) {
        const bool is_script = may_be_script && starts_with(entry, "^#!");
        return is_script ? NULL : g_strdup("is in no language that gridlab has");
    }
    if (!is_installed(language)) {
        return g_strdup_printf("needs %s, which is not installed", language->tool);
    }
    const bool takes_several =
        language->recipe != NULL || pattern_found("^(py|java$)", language->option);
    if (!takes_several && count_sources(source) > 1) {
        return g_strdup_printf("has several %s files, and gridlab builds only one", language->name);
    }
    return NULL;
}

/* Decides how the program starts: by its scripts if it has them, or else from a source. */
static void settle_helper(PackageSource *source, const char *entry) {
    source->has_build = piece_named(source, BUILD_SCRIPT) != NULL;
    if (source->has_build || piece_named(source, RUN_SCRIPT) != NULL) {
        source->entry = RUN_SCRIPT;
        return;
    }
    choose_entry(source, entry);
    source->skip_reason = find_skip_reason(source, true);
}

/* The package takes the source over. */
static const PackageSource *keep(Package *package, PackageSource *source) {
    g_hash_table_insert(package->sources, source->path, source);
    return source;
}

/* A header, a note or an editor's backup lies among the programs, but is not one. */
static bool is_stray_file(const PackageSource *source) {
    return pattern_found("(\\.(h|hpp|md|txt|yaml|bak)|~)$", source->path);
}

bool source_find_helper(Package *package, const char *path, const PackageSource **found,
                        GError **error) {
    *found = g_hash_table_lookup(package->sources, path);
    g_autoptr(PackageSource) source = new_source(path);
    if (*found != NULL || is_stray_file(source)) {
        // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): it does not see automatic cleanup
        return true;
    }
    if (!add_pieces(&package->tree, source, path, error)) {
        return false;
    }
    if (source->pieces->len == 0) {
        return true;
    }
    settle_helper(source, NULL);
    const bool is_lone_file = strcmp(source->entry, last_name(path)) == 0;
    if (is_lone_file && !source->has_build && !add_neighbours(&package->tree, source, error)) {
        return false;
    }
    *found = keep(package, g_steal_pointer(&source));
    return true;
}

bool source_find_listed(Package *package, const char *path, char *const *names,
                        const PackageSource **found, GError **error) {
    *found = g_hash_table_lookup(package->sources, path);
    if (*found != NULL || *names == NULL) {
        return true;
    }
    g_autoptr(PackageSource) source = new_source(path);
    for (char *const *name = names; *name != NULL; name++) {
        g_autofree char *listed = g_build_filename("generators", *name, NULL);
        if (!add_pieces(&package->tree, source, listed, error)) {
            // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): it does not see automatic cleanup
            return false;
        }
    }
    if (source->pieces->len > 0) {
        settle_helper(source, last_name(names[0]));
        *found = keep(package, g_steal_pointer(&source));
    }
    return true;
}

/* Adds the files that the package gives every submission in that language. They are those of
 * include/LANGUAGE, or else of include/default. */
static bool add_included(Tree *tree, PackageSource *source, GError **error) {
    for (size_t i = 0; source->language != NULL && i < COUNT_OF(language_codes); i++) {
        if (strcmp(language_codes[i][1], source->language->option) != 0) {
            continue;
        }
        g_autofree char *own = g_build_filename("include", language_codes[i][0], NULL);
        g_autofree char *real = NULL;
        return tree_find(tree, own, &real, error) &&
               add_pieces(tree, source, real != NULL ? own : "include/default", error);
    }
    return true;
}

/* The language for a code of the format's, such as cpp; or NULL if gridlab does not have it. */
static const Language *language_of_code(const char *code, const char *real_path) {
    for (size_t i = COUNT_OF(language_codes); i-- > 0;) {
        if (strcmp(language_codes[i][0], code) == 0) {
            return as_judges_run(language_named(language_codes[i][1]), real_path);
        }
    }
    return NULL;
}

static void settle_submission(PackageSource *source, SourceHints hints) {
    choose_entry(source, hints.entry);
    if (hints.language != NULL) {
        source->language =
            language_of_code(hints.language, piece_named(source, source->entry)->real_path);
    }
}

bool source_find_submission(Package *package, const char *path, SourceHints hints,
                            const PackageSource **found, GError **error) {
    g_autoptr(PackageSource) source = new_source(path);
    if (is_stray_file(source)) {
        // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): it does not see automatic cleanup
        return true;
    }
    if (!add_pieces(&package->tree, source, path, error)) {
        return false;
    }
    if (source->pieces->len == 0) {
        return true;
    }
    settle_submission(source, hints);
    if (!add_included(&package->tree, source, error)) {
        return false;
    }
    settle_submission(source, hints); /* again, since an included file may be the main one */
    source->skip_reason = find_skip_reason(source, false);
    *found = keep(package, g_steal_pointer(&source));
    return true;
}
