#include "bench/core/compile/entry_points.h"

#include "bench/core/base/files.h"
#include "bench/core/base/pattern.h"
#include "bench/core/base/words.h"
#include "bench/core/compile/java_names.h"
#include "bench/core/compile/language.h"
#include "bench/core/compile/python_imports.h"

/* Comments and literals are passed over. So is what lies between #if and #endif, where a library's
 * source often has a main for its own tests. A prototype or a call ends in a semicolon. */
static const char native_entry_point[] =
    "(?ms)(?://[^\\n]*|/\\*.*?\\*/|\"(?:\\\\.|[^\"\\\\\\n])*+\"|'(?:\\\\.|[^'\\\\\\n])*+'"
    "|^[ \\t]*#[ \\t]*if.*?^[ \\t]*#[ \\t]*endif)(*SKIP)(*FAIL)"
    "|(?<![\\w.>:])(?:main|gridlab_solve_\\w+)\\s*\\((?![^()]*\\)\\s*;)";

bool folder_is_generated(const char *folder) {
    for (const char *const *name = WORDS("CMakeCache.txt", "pyvenv.cfg"); *name != NULL; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        if (g_file_test(path, G_FILE_TEST_EXISTS)) {
            return true;
        }
    }
    return false;
}

GPtrArray *sources_in_folder(const char *folder, GError **error) {
    g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) paths = file_list_all(folder, "", error);
    for (guint next = 0; paths != NULL && next < paths->len; next++) {
        const char *path = g_ptr_array_index(paths, next);
        if (file_is_hidden(path)) {
            continue;
        }
        const bool is_named_as_source = language_of_file(path) != NULL;
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
            if (is_named_as_source) {
                g_ptr_array_add(sources, g_strdup(path));
            }
            continue;
        }
        const bool is_entered =
            !g_file_test(path, G_FILE_TEST_IS_SYMLINK) && !folder_is_generated(path);
        if ((is_named_as_source && !file_check_usable(path, error)) ||
            (is_entered && !file_list_into(paths, path, error))) {
            return NULL;
        }
    }
    return paths != NULL ? g_steal_pointer(&sources) : NULL;
}

/* A file that cannot be read counts as an entry point. It is then opened as a program, which
 * reports the error. */
bool source_is_entry_point(const char *path) {
    const Language *language = language_of_file(path);
    const bool is_java = language == language_named("java");
    g_auto(SourceFile) source = {0};
    if (language == NULL || !(is_java || language->recipe != NULL) ||
        !source_open(path, &source, NULL)) {
        return true;
    }
    if (!is_java) {
        return pattern_found(native_entry_point, source.text->str);
    }
    g_auto(JavaNames) names = java_names_find(source.text->str);
    return names.entry != NULL;
}

bool source_is_called_main(const char *path) {
    return pattern_found("(?i)(^|/)(main|__main__)\\.[^./]+$", path);
}

static void add_imported(GHashTable *imported, const char *path) {
    g_auto(SourceFile) source = {0};
    if (language_of_file(path) != language_named("python") || !source_open(path, &source, NULL)) {
        return;
    }
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GPtrArray) modules = python_imports(source.text->str, folder, "");
    for (guint i = 0; i < modules->len; i++) {
        const char *module = g_ptr_array_index(modules, i);
        if (strcmp(module, path) != 0) {
            g_hash_table_add(imported, g_canonicalize_filename(module, NULL));
        }
    }
}

GPtrArray *entry_points_among(const GPtrArray *sources) {
    g_autoptr(GHashTable) imported = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < sources->len; i++) {
        add_imported(imported, g_ptr_array_index(sources, i));
    }
    GPtrArray *entry_points = g_ptr_array_new();
    for (guint i = 0; i < sources->len; i++) {
        char *path = g_ptr_array_index(sources, i);
        g_autofree char *absolute = g_canonicalize_filename(path, NULL);
        const bool is_module =
            g_str_has_suffix(path, "/__init__.py") ||
            (g_hash_table_contains(imported, absolute) && !source_is_called_main(path));
        if (!is_module && source_is_entry_point(path)) {
            g_ptr_array_add(entry_points, path);
        }
    }
    return entry_points;
}
