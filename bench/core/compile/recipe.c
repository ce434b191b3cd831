#include "bench/core/compile/recipe.h"

#include "bench/core/base/files.h"
#include "bench/core/base/paths.h"
#include "bench/core/base/pattern.h"
#include "bench/core/base/words.h"
#include "bench/core/compile/language.h"

/* A file of flags (@FILE) may name itself, so only this many are expanded. */
enum { MOST_FLAG_FILES = 100 };

/* Returns a new string with the path in its new place, or as it was if it is no path. */
typedef char *PathMover(const void *context, const char *path);

typedef struct {
    PathMover *move;
    const void *context;
} Moving;

static gboolean move_match(const GMatchInfo *match, GString *result, gpointer data) {
    const Moving *moving = data;
    g_autofree char *path = g_match_info_fetch(match, 0);
    g_autofree char *moved = moving->move(moving->context, path);
    g_string_append(result, moved);
    return FALSE;
}

/* Moves each part of a word that may be a path, as in dir/a.o, @file, -Idir, -isystemdir,
 * --sysroot=dir or -Wl,-rpath,dir. */
static char *move_word(Moving moving, const char *word, const char *previous) {
    if (pattern_found("^-[DU]", word) || pattern_found("^-[DUluxz]$", previous)) {
        return g_strdup(word);
    }
    const char *pattern = "^[^-].*";
    if (pattern_found("^(@|-[ILBT]|-i(system|quote|dirafter|nclude|macros|sysroot))", word)) {
        pattern = "^(@|-[ILBT]|-i(system|quote|dirafter|nclude|macros|sysroot))\\K.+";
    } else if (pattern_found("^-W[alp],", word)) {
        pattern = "[,=:](-[ILT]|@)?\\K[^-,=:][^,=:]*";
    } else if (pattern_found("^-(-|specs|f[a-z-]*(profile|plugin|list))", word)) {
        pattern = "=\\K.+";
    }
    g_autofree char *across_lines = g_strconcat("(?s)", pattern, NULL);
    return g_regex_replace_eval(pattern_compiled(across_lines), word, -1, 0, 0, move_match, &moving,
                                NULL);
}

/* Changes the work tree's path to the checkout's. A text counts as a path if it exists in either. A
 * file that only the work tree has is then missing from the commit's build, as it should be. */
static char *move_into_checkout(const void *checkout, const char *path) {
    g_autofree char *moved =
        checkout != NULL && *path != '\0' ? checkout_path(checkout, path) : NULL;
    if (moved != NULL &&
        (g_file_test(path, G_FILE_TEST_EXISTS) || g_file_test(moved, G_FILE_TEST_EXISTS))) {
        return g_steal_pointer(&moved);
    }
    return g_strdup(path);
}

typedef struct {
    const char *folder;
    char **missing;
} Anchor;

static char *move_to_anchor(const void *context, const char *path) {
    const Anchor *anchor = context;
    g_autofree char *absolute = g_canonicalize_filename(path, anchor->folder);
    if (g_file_test(absolute, G_FILE_TEST_EXISTS)) {
        return g_steal_pointer(&absolute);
    }
    if (anchor->missing != NULL && *anchor->missing == NULL) {
        *anchor->missing = g_strdup(path);
    }
    return g_strdup(path);
}

#define TAKES_FOLDER "^-([IL]|i(system|quote|dirafter))"

/* A word that follows certain flags may be that flag's value, as in -include stdint.h. */
static bool must_be_path(const char *word, const char *previous) {
    if (*word == '-') {
        return pattern_found(TAKES_FOLDER, word);
    }
    return pattern_found(TAKES_FOLDER "$", previous) ||
           !pattern_found("^-(include|imacros|X[a-z]+|mllvm|target|-[a-z-]+|[A-Za-z])$", previous);
}

char *recipe_anchor_word(const char *word, const char *previous, const char *folder,
                         char **missing) {
    const Anchor anchor = {folder, must_be_path(word, previous) ? missing : NULL};
    return move_word((Moving){move_to_anchor, &anchor}, word, previous);
}

/* Puts the words of the file at `index` in its place. One that cannot be read is left to the
 * compiler, which says so. */
static bool expand_file(GPtrArray *words, guint index, const char *path) {
    g_autoptr(GString) text = file_read(path, LARGEST_SOURCE, NULL);
    g_auto(GStrv) more = NULL;
    if (text == NULL || !g_shell_parse_argv(text->str, NULL, &more, NULL)) {
        return false;
    }
    g_ptr_array_remove_index(words, index);
    for (guint i = 0; more[i] != NULL; i++) {
        g_ptr_array_insert(words, (gint)(index + i), g_strdup(more[i]));
    }
    return true;
}

bool recipe_takes_source(const char *path) {
    const Language *language = language_of_file(path);
    return language != NULL && language->recipe != NULL;
}

static bool is_source(const char *word, const char *previous) {
    return recipe_takes_source(word) && !pattern_found("^[-@]", word) &&
           !pattern_found("^-(include|imacros|[DU])$", previous);
}

static void sort_flags(Recipe *recipe, const char *compiler, char *const *flags,
                       const char *main_source, const Checkout *checkout) {
    g_autoptr(GPtrArray) given = g_ptr_array_new_with_free_func(g_free);
    for (; *flags != NULL; flags++) {
        g_ptr_array_add(given, g_strdup(*flags));
    }
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_autoptr(GStrvBuilder) sources = g_strv_builder_new();
    g_strv_builder_add(words, compiler);
    guint files = 0;
    for (guint next = 0; next < given->len;) {
        const char *previous = next > 0 ? g_ptr_array_index(given, next - 1) : "";
        g_autofree char *word = move_word((Moving){move_into_checkout, checkout},
                                          g_ptr_array_index(given, next), previous);
        if (*word == '@' && files < MOST_FLAG_FILES && expand_file(given, next, word + 1)) {
            files++;
            continue;
        }
        if (!is_source(word, previous)) {
            g_strv_builder_add(words, word);
        } else if (!file_is_same(word, main_source)) {
            g_autofree char *absolute = g_canonicalize_filename(word, NULL);
            g_strv_builder_add(sources, absolute);
        }
        next++;
    }
    recipe->words = g_strv_builder_end(words);
    recipe->sources = g_strv_builder_end(sources);
}

/* A compiler that the commit does not have is a tool that was installed in the work tree. */
static char *find_compiler(const char *name, const Checkout *checkout, GError **error) {
    g_autofree char *path = paths_tool(name, name, error);
    g_autofree char *moved =
        path != NULL && checkout != NULL ? checkout_path(checkout, path) : NULL;
    if (moved != NULL && g_file_test(moved, G_FILE_TEST_IS_EXECUTABLE)) {
        return g_steal_pointer(&moved);
    }
    return g_steal_pointer(&path);
}

bool recipe_parse(Recipe *recipe, const char *text, const char *main_source,
                  const Checkout *checkout, GError **error) {
    g_auto(GStrv) given = NULL;
    if (!g_shell_parse_argv(text, NULL, &given, NULL)) {
        return failure(error, EXIT_USAGE,
                       "--build needs a compiler and its flags, as in 'clang -O3', not '%s'", text);
    }
    g_autofree char *compiler = find_compiler(given[0], checkout, error);
    if (compiler == NULL) {
        return false;
    }
    recipe->as_given = g_strjoinv(" ", given + 1);
    recipe->environment = checkout != NULL ? checkout_environment(checkout) : g_new0(char *, 1);
    sort_flags(recipe, compiler, given + 1, main_source, checkout);
    return true;
}

void recipe_clear(Recipe *recipe) {
    g_strfreev(recipe->words);
    g_strfreev(recipe->sources);
    g_strfreev(recipe->environment);
    g_free(recipe->as_given);
}

/* The patterns list the flags that are known to read nothing more. An unknown flag therefore only
 * keeps a build out of the cache, and never makes the cache serve a stale one. */
bool recipe_has_unseen_inputs(const Recipe *recipe) {
    const char *takes_value = "^-([DUIxlL]|i(system|quote|dirafter|nclude|macros))$";
    const char *harmless =
        "^-([DUIOgmixlL]|W(?![alp],)|std=|w$|pedantic|pipe$|pthread$|static$|"
        "f(?!.*(profile|plugin|list|use-ld|branch-prob|module)))|^[^-@].*\\.(a|o|so)$";
    for (char **word = recipe->words + 1; *word != NULL; word++) {
        if (!pattern_found(harmless, *word) && !pattern_found(takes_value, word[-1])) {
            return true;
        }
    }
    return false;
}

/* The values of a flag, whether they are joined to it or not. */
static void add_values(const Recipe *recipe, const char *flag, GPtrArray *values) {
    for (char **word = recipe->words + 1; *word != NULL; word++) {
        if (strcmp(word[-1], flag) == 0) {
            g_ptr_array_add(values, *word);
        } else if (g_str_has_prefix(*word, flag) && strcmp(*word, flag) != 0) {
            g_ptr_array_add(values, *word + strlen(flag));
        }
    }
}

static void add_if_file(GPtrArray *files, const char *path) {
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        g_ptr_array_add(files, g_strdup(path));
    }
}

GPtrArray *recipe_find_libraries(const Recipe *recipe) {
    GPtrArray *files = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autoptr(GPtrArray) folders = g_ptr_array_new();
    add_values(recipe, "-l", names);
    add_values(recipe, "-L", folders);
    const char *search = g_environ_getenv(recipe->environment, "LIBRARY_PATH");
    if (search == NULL) {
        search = g_getenv("LIBRARY_PATH");
    }
    g_auto(GStrv) searched = g_strsplit(search != NULL ? search : "", ":", -1);
    for (char **folder = searched; *folder != NULL; folder++) {
        g_ptr_array_add(folders, *folder);
    }
    /* A library that is installed here by hand leaves no trace in /etc/ld.so.cache. */
    g_ptr_array_add(folders, "/usr/local/lib");
    g_ptr_array_add(folders, "/usr/local/lib64");
    for (guint i = 0; i < folders->len; i++) {
        const char *folder = g_ptr_array_index(folders, i);
        for (guint j = 0; j < names->len; j++) {
            const char *name = g_ptr_array_index(names, j);
            for (const char *const *ending = WORDS(".a", ".so"); *ending != NULL; ending++) {
                g_autofree char *path = *name == ':'
                                            ? g_build_filename(folder, name + 1, NULL)
                                            : g_strconcat(folder, "/lib", name, *ending, NULL);
                add_if_file(files, path);
            }
        }
    }
    return files;
}

bool recipe_chooses_linking(const Recipe *recipe) {
    const char *choice = "^--?(static|shared|pie$|rdynamic$|fsanitize=)|"
                         "(^|,)-(Bdynamic|Bstatic|rpath)\\b|\\.so(\\.[0-9.]+)?$";
    for (char **word = recipe->words + 1; *word != NULL; word++) {
        if (pattern_found(choice, *word)) {
            return true;
        }
    }
    return false;
}

const char *recipe_first_object(const Recipe *recipe) {
    for (char **word = recipe->words + 1; *word != NULL; word++) {
        if (g_str_has_suffix(*word, ".o") || g_str_has_suffix(*word, ".a")) {
            return *word;
        }
    }
    return NULL;
}
