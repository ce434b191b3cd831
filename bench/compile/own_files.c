#include "bench/compile/own_files.h"

#include <elf.h>
#include <glib/gstdio.h>

#include "bench/support/files.h"

#define HEADER_NAME "\\.(h|hh|hpp|hxx|h\\+\\+|inc|inl|ipp|tcc|def)$"
#define SOURCE_NAME "\\.(c|cc|cpp|cxx|c\\+\\+)$"

/* Each is a rule of the sandbox, and takes a few microseconds at every start. */
enum { MOST_FILES = 2000, FIRST_LINE_BYTES = 256 };

/* In any case, as in MAIN.CPP. */
static bool name_matches(const char *pattern, const char *text) {
    return g_regex_match_simple(pattern, text, G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

/* The first group of each match. */
static GPtrArray *find_all(const char *pattern, const GString *text) {
    GPtrArray *found = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, text->str, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_ptr_array_add(found, g_match_info_fetch(match, 1));
    }
    return found;
}

/* Takes the path. Returns whether it is new to the list. */
static bool add_once(GPtrArray *paths, char *path) {
    const bool is_new = paths->len < MOST_FILES &&
                        !g_ptr_array_find_with_equal_func(paths, path, g_str_equal, NULL);
    if (is_new) {
        g_ptr_array_add(paths, path);
    } else {
        g_free(path);
    }
    return is_new;
}

/* NAME.out or NAME.ans, beside NAME.in. */
static bool is_saved_answer(const char *path) {
    if (!name_matches("\\.(out|ans)$", path)) {
        return false;
    }
    g_autofree char *stem = g_strndup(path, strlen(path) - strlen("out"));
    g_autofree char *input = g_strconcat(stem, "in", NULL);
    return g_file_test(input, G_FILE_TEST_EXISTS);
}

/* A compiler's messages quote what it includes. So a file that is no code must lie with the source,
 * which it does not in a class or in the home folder. A link counts as what it leads to. */
static bool may_include(const char *path, const char *original) {
    g_autofree char *real = file_real_path(path);
    if (real == NULL || !g_file_test(real, G_FILE_TEST_IS_REGULAR) ||
        sandbox_is_classmates(real, original)) {
        return false;
    }
    if (name_matches(HEADER_NAME, real)) {
        return true;
    }
    if (sandbox_has_class() || is_saved_answer(real)) {
        return false;
    }
    g_autofree char *given_folder = g_path_get_dirname(original);
    g_autofree char *folder = file_real_path(given_folder);
    return name_matches(SOURCE_NAME, real) || (folder != NULL && file_is_within(real, folder) &&
                                               strstr(real + strlen(folder), "/.") == NULL);
}

void own_files_add_includes(Access *access, const char *source, const char *original) {
    g_autofree char *top = g_path_get_dirname(original);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    add_once(paths, g_strdup(source));
    /* A macro may name one of these. */
    g_autoptr(GPtrArray) beside = file_list(top, "");
    for (guint i = 0; i < beside->len; i++) {
        const char *path = g_ptr_array_index(beside, i);
        if (name_matches(HEADER_NAME, path) && may_include(path, original)) {
            add_once(paths, g_strdup(path));
        }
    }
    for (guint next = 0; next < paths->len; next++) {
        const char *path = g_ptr_array_index(paths, next);
        access_read(access, path);
        g_autoptr(GString) text = file_read(path, LARGEST_SOURCE, NULL);
        if (text == NULL) {
            continue;
        }
        g_autofree char *folder = next == 0 ? g_strdup(top) : g_path_get_dirname(path);
        g_autoptr(GPtrArray) names = find_all("#\\s*include\\s*\"([^\"\\n]+)\"", text);
        for (guint i = 0; i < names->len; i++) {
            g_autofree char *joined = g_path_is_absolute(names->pdata[i])
                                          ? g_strdup(names->pdata[i])
                                          : g_build_filename(folder, names->pdata[i], NULL);
            if (may_include(joined, original)) {
                add_once(paths, g_canonicalize_filename(joined, NULL));
            }
        }
    }
}

/* As in -Idir, -isystem dir, --sysroot=dir or -Wl,-rpath,dir. */
static void add_flag(Access *for_compiler, Access *for_program, const char *flag,
                     bool is_for_headers) {
    g_autoptr(GRegex) option =
        g_regex_new("^(?:-[ILBT]|-i(?:system|quote|dirafter|nclude|macros))", G_REGEX_RAW, 0, NULL);
    g_autofree char *rest = g_regex_replace_literal(option, flag, -1, 0, "", 0, NULL);
    g_auto(GStrv) parts =
        *rest == '-' ? g_strsplit_set(rest, ",=:", -1) : g_strsplit(rest, "\n", 1);
    for (char **part = parts; *part != NULL && !g_str_has_prefix(flag, "-D"); part++) {
        if (!g_file_test(*part, G_FILE_TEST_EXISTS)) {
            continue;
        }
        access_read(for_compiler, *part);
        if (!is_for_headers) {
            access_read(for_program, *part);
        }
        if (name_matches(SOURCE_NAME "|" HEADER_NAME, *part)) {
            g_autofree char *absolute = g_canonicalize_filename(*part, NULL);
            own_files_add_includes(for_compiler, absolute, absolute);
        }
    }
}

void own_files_add_flags(Access *for_compiler, Access *for_program, char *const *flags) {
    for (guint i = 0; flags[i] != NULL; i++) {
        const bool is_for_headers =
            name_matches("^-i", flags[i]) || (i > 0 && name_matches("^-i[a-z]*$", flags[i - 1]));
        add_flag(for_compiler, for_program, flags[i], is_for_headers);
    }
}

/* Those whose names match, and the folders with such a file in them, as a Python package is. */
static void add_beside(Access *access, const char *path, const char *pattern) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GPtrArray) beside = file_list(folder, "");
    for (guint i = 0; i < MIN(beside->len, MOST_FILES); i++) {
        const char *other = g_ptr_array_index(beside, i);
        g_autofree char *package = g_build_filename(other, "__init__.py", NULL);
        const bool is_package =
            name_matches(pattern, package) && g_file_test(package, G_FILE_TEST_EXISTS);
        if (is_package ||
            (name_matches(pattern, other) && g_file_test(other, G_FILE_TEST_IS_REGULAR))) {
            access_read(access, other);
        }
    }
}

void own_files_add_named(Access *access, const char *path) {
    access_tool(access, path);
    g_autoptr(GString) start =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? file_read(path, FIRST_LINE_BYTES, NULL) : NULL;
    if (start == NULL || sandbox_has_class() || sandbox_is_shared(path)) {
        return;
    }
    g_autoptr(GPtrArray) interpreters = find_all("\\A#!\\s*(/\\S+)", start);
    if (interpreters->len > 0) {
        access_tool(access, g_ptr_array_index(interpreters, 0));
    }
    g_autofree char *name = g_path_get_basename(path);
    const char *extension = strrchr(name, '.');
    if (g_str_has_prefix(start->str, ELFMAG)) {
        add_beside(access, path, "\\.so(\\.\\d+)*$");
    } else if (extension != NULL &&
               name_matches("^\\.(py|rb|js|mjs|cjs|pl|lua|php|sh|jar)$", extension)) {
        g_autofree char *folder = g_path_get_dirname(path);
        g_autofree char *pattern = g_strconcat("\\", extension, "$", NULL);
        add_beside(access, path, pattern);
        access_list(access, folder);
    }
}

/* Adds the Python files of a module or a package, if it lies in `top`. Paths are relative to that.
 */
static void add_module(GPtrArray *files, const char *top, const char *name) {
    add_once(files, g_strconcat(name, ".py", NULL));
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    add_once(folders, g_build_filename(top, name, NULL));
    for (guint next = 0; next < folders->len; next++) {
        g_autoptr(GPtrArray) paths = file_list(g_ptr_array_index(folders, next), "");
        for (guint i = 0; i < paths->len; i++) {
            const char *path = g_ptr_array_index(paths, i);
            if (g_str_has_suffix(path, ".py")) {
                add_once(files, g_strdup(path + strlen(top) + 1));
            } else if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
                add_once(folders, g_strdup(path));
            }
        }
    }
}

static void add_imports(GPtrArray *files, const char *top, const GString *text,
                        const char *standard) {
    g_autoptr(GPtrArray) lists = find_all("\\b(?:from|import)[ \\t]+([^#;\\n]+)", text);
    for (guint i = 0; i < lists->len; i++) {
        g_auto(GStrv) items = g_strsplit(g_ptr_array_index(lists, i), ",", -1);
        for (char **item = items; *item != NULL; item++) {
            char *name = g_strstrip(*item);
            name[strcspn(name, " \t./")] = '\0';
            g_autofree char *spaced = g_strconcat(" ", name, " ", NULL);
            if (*name != '\0' && strstr(standard, spaced) == NULL) {
                add_module(files, top, name);
            }
        }
    }
}

bool own_files_copy_modules(const char *original, const GString *text, const char *standard,
                            const char *folder, GError **error) {
    g_autofree char *top = g_path_get_dirname(original);
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    add_imports(files, top, text, standard);
    for (guint next = 0; next < files->len; next++) {
        g_autofree char *from = g_build_filename(top, g_ptr_array_index(files, next), NULL);
        g_autofree char *to = g_build_filename(folder, g_ptr_array_index(files, next), NULL);
        g_autofree char *to_folder = g_path_get_dirname(to);
        if (!g_file_test(from, G_FILE_TEST_IS_REGULAR) || g_file_test(to, G_FILE_TEST_EXISTS)) {
            continue;
        }
        g_autoptr(GString) module = file_read(from, LARGEST_SOURCE, error);
        g_mkdir_with_parents(to_folder, 0700);
        if (module == NULL || !file_write(to, module, false, error)) {
            return false;
        }
        add_imports(files, top, module, standard);
    }
    return true;
}
