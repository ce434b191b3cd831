#include "bench/core/task/folder_contents.h"

#include <elf.h>

#include "bench/core/base/decoder.h"
#include "bench/core/base/files.h"
#include "bench/core/base/format.h"
#include "bench/core/base/pattern.h"
#include "bench/core/base/words.h"
#include "bench/core/compile/entry_points.h"

static char *stem_of(const char *path) {
    char *name = g_path_get_basename(path);
    char *dot = strrchr(name, '.');
    if (dot != NULL && !g_file_test(path, G_FILE_TEST_IS_DIR)) {
        *dot = '\0';
    }
    return name;
}

/* Whether the file is no part of the problem, such as an editor's backup or lock. */
static bool is_passed_over(const char *path) {
    return file_is_hidden(path) || g_str_has_suffix(path, "~");
}

/* The paths in a folder that may be programs, or hold one. NULL if one of them cannot be read. */
static GPtrArray *list_candidates(const char *folder, GError **error) {
    g_autoptr(GPtrArray) paths = file_list_all(folder, "", error);
    for (guint i = paths != NULL ? paths->len : 0; i-- > 0;) {
        const char *path = g_ptr_array_index(paths, i);
        if (is_passed_over(path)) {
            g_ptr_array_remove_index(paths, i);
        } else if (!file_check_usable(path, error)) {
            return NULL;
        }
    }
    return g_steal_pointer(&paths);
}

/* Headers and notes may lie among the variants, and are no programs. A file's mode says little,
 * since some disks make every file executable. */
static bool is_program(const char *path) {
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        return false;
    }
    if (language_of_file(path) != NULL) {
        return true;
    }
    if (file_starts_with(path, ELFMAG)) {
        return g_file_test(path, G_FILE_TEST_IS_EXECUTABLE) && !g_str_has_suffix(path, ".so");
    }
    return file_starts_with(path, "#!");
}

/* Chooses the entry point of a variant's folder in which no file is called main or after the
 * folder. `last` is the last of the `programs` that lie directly in it. Behind a harness no C file
 * has a main, and any of them will do, since all are compiled. */
static bool find_entry_point(const char *variant, const char *last, guint programs, char **file,
                             GError **error) {
    g_autoptr(GPtrArray) sources = sources_in_folder(variant, error);
    if (sources == NULL) {
        return false;
    }
    g_autoptr(GPtrArray) entry_points = entry_points_among(sources);
    const bool is_executable = programs == 1 && language_of_file(last) == NULL;
    if (entry_points->len == 1 && !is_executable) {
        *file = g_strdup(g_ptr_array_index(entry_points, 0));
    } else if (programs <= 1 || (entry_points->len == 0 && subject_takes_recipe(last))) {
        *file = g_strdup(last);
    } else {
        return failure(error, EXIT_USAGE,
                       "%s has several sources; call the one to start from main, as in main.c",
                       variant);
    }
    return true;
}

/* For a variant that is a folder. `*file` stays NULL if there is no program in it. */
static bool find_main_file(const char *variant, char **file, GError **error) {
    g_autoptr(GPtrArray) paths = list_candidates(variant, error);
    if (paths == NULL) {
        return false;
    }
    g_autofree char *name = g_path_get_basename(variant);
    const char *last = NULL;
    guint programs = 0;
    for (guint i = 0; i < paths->len; i++) {
        const char *path = g_ptr_array_index(paths, i);
        if (!is_program(path)) {
            continue;
        }
        g_autofree char *stem = stem_of(path);
        const bool is_main = g_ascii_strcasecmp(stem, "main") == 0 || strcmp(stem, name) == 0;
        if (is_main && (*file == NULL || language_of_file(path) != NULL)) {
            g_free(*file);
            *file = g_strdup(path);
        }
        last = path;
        programs++;
    }
    return *file != NULL || find_entry_point(variant, last, programs, file, error);
}

static bool find_variants(Folder *folder, GError **error) {
    g_autofree char *top = g_build_filename(folder->task.given, "variants", NULL);
    g_autoptr(GPtrArray) paths = file_check_usable(top, error) ? list_candidates(top, error) : NULL;
    if (paths == NULL) {
        return false;
    }
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (guint i = 0; i < paths->len; i++) {
        const char *path = g_ptr_array_index(paths, i);
        g_autofree char *file = is_program(path) ? g_strdup(path) : NULL;
        if (file == NULL && !find_main_file(path, &file, error)) {
            return false;
        }
        if (file == NULL) {
            continue;
        }
        g_autofree char *stem = stem_of(path);
        g_autofree char *name = format_name(stem);
        const char *namesake = g_hash_table_lookup(folder->variant_files, name);
        if (namesake != NULL) {
            return failure(error, EXIT_USAGE, "%s and %s are both the variant '%s'; rename one",
                           namesake, file, name);
        }
        g_strv_builder_add(names, name);
        if (strcmp(file, path) != 0) {
            g_hash_table_insert(folder->variant_folders, name, g_strdup(path));
        }
        g_hash_table_insert(folder->variant_files, g_steal_pointer(&name), g_steal_pointer(&file));
    }
    folder->task.variants = g_strv_builder_end(names);
    folder->task.baseline = folder->task.variants[0];
    return true;
}

static bool find_harness(Folder *folder, GError **error) {
    for (const char *const *name = WORDS("harness.c", "harness.cpp"); *name != NULL; name++) {
        g_autofree char *path = g_build_filename(folder->task.given, *name, NULL);
        if (!file_check_usable(path, error)) {
            return false;
        }
    }
    g_autofree char *in_c = folder_file(folder, "harness.c");
    g_autofree char *in_cpp = folder_file(folder, "harness.cpp");
    if (in_c != NULL && in_cpp != NULL) {
        return failure(error, EXIT_USAGE, "%s has both harness.c and harness.cpp; keep one",
                       folder->task.given);
    }
    folder->task.harness = g_strdup(in_c != NULL ? in_c : in_cpp);
    return true;
}

/* Old contests' files are named in capitals. */
static bool is_input(const char *path) {
    return g_str_has_suffix(path, ".in") || g_str_has_suffix(path, ".IN");
}

static GBytes *read_answer(const char *path, GError **error) {
    g_autoptr(GBytes) bytes = file_map(path, error);
    return bytes != NULL ? decoder_read_marked(bytes, error) : NULL;
}

static bool check_same_words(const char *one, const char *other, GError **error) {
    g_autoptr(GBytes) first = read_answer(one, error);
    g_autoptr(GBytes) second = first != NULL ? read_answer(other, error) : NULL;
    if (second == NULL) {
        return false;
    }
    const GString text = bytes_as_text(second);
    return outputs_match(first, &text, SAME_WORDS) ||
           failure(error, EXIT_USAGE, "%s and %s are different answers to one input; keep one", one,
                   other);
}

bool folder_saved_answer(const char *input, char **answer, GError **error) {
    if (!is_input(input)) {
        return true;
    }
    g_autofree char *stem = g_strndup(input, strlen(input) - strlen(".in"));
    g_autofree char *found = NULL;
    for (const char *const *ending = WORDS(".out", ".ans", ".OUT", ".ANS"); *ending != NULL;
         ending++) {
        g_autofree char *path = g_strconcat(stem, *ending, NULL);
        if (!file_check_usable(path, error)) {
            return false;
        }
        if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
            continue;
        }
        if (!file_check_rereadable(path, error) ||
            (found != NULL && !check_same_words(found, path, error))) {
            return false;
        }
        if (found == NULL) {
            found = g_steal_pointer(&path);
        }
    }
    *answer = g_steal_pointer(&found);
    return true;
}

static bool add_input(GStrvBuilder *saved, const char *path, GError **error) {
    g_autofree char *answer = NULL;
    g_strv_builder_add(saved, path);
    if (!file_check_usable(path, error) || !file_check_rereadable(path, error)) {
        return false;
    }
    if (decoder_file_is_marked(path)) {
        say("warning: %s starts with a byte-order mark. Programs get an input as it is, so unless "
            "they expect the mark, save it as UTF-8 without one",
            path);
    }
    return folder_saved_answer(path, &answer, error);
}

/* Whether the file looks like an input or an answer and yet is not used, such as the 1.ans.txt that
 * Notepad saves, or an answer whose input is missing. */
static bool is_stray(const char *path) {
    if (!pattern_found("\\.(out|ans|OUT|ANS)$", path)) {
        return pattern_found("(?i)\\.(in|out|ans)(\\.txt)?$", path);
    }
    g_autofree char *stem = g_strndup(path, strlen(path) - strlen(".out"));
    g_autofree char *input = g_strconcat(stem, ".in", NULL);
    g_autofree char *in_capitals = g_strconcat(stem, ".IN", NULL);
    return !g_file_test(input, G_FILE_TEST_EXISTS) && !g_file_test(in_capitals, G_FILE_TEST_EXISTS);
}

/* `entered` has the real paths of the folders so far, since links may go in a circle. */
static bool add_tree(GStrvBuilder *saved, const char *top, GHashTable *entered, GError **error) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(paths, g_strdup(top));
    bool going = true;
    for (guint i = 0; going && i < paths->len; i++) {
        const char *path = g_ptr_array_index(paths, i);
        if (file_is_hidden(path)) {
            continue;
        }
        if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
            char *real = file_real_path(path);
            going = real != NULL
                        ? !g_hash_table_add(entered, real) || file_list_into(paths, path, error)
                        : failure_of_file(error, "read", path);
        } else if (is_input(path)) {
            going = add_input(saved, path, error);
        } else if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
            going = file_check_usable(path, error); /* a broken link may have led to inputs */
        } else if (is_stray(path)) {
            say("warning: %s is not used. An input is NAME.in, and its answer is NAME.out or "
                "NAME.ans beside it",
                path);
        }
    }
    return going;
}

static bool find_saved(Folder *folder, GError **error) {
    g_autoptr(GStrvBuilder) saved = g_strv_builder_new();
    g_autoptr(GHashTable) entered = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_hash_table_add(entered, g_strdup(folder->task.real_path));
    for (const char *const *part = WORDS("data", "test"); *part != NULL; part++) {
        g_autofree char *top = g_build_filename(folder->task.given, *part, NULL);
        if (!add_tree(saved, top, entered, error)) {
            return false;
        }
    }
    g_autoptr(GPtrArray) paths = file_list_all(folder->task.given, "", error);
    for (guint i = 0; paths != NULL && i < paths->len; i++) {
        const char *path = g_ptr_array_index(paths, i);
        if (is_input(path) && !file_is_hidden(path) && !add_input(saved, path, error)) {
            return false;
        }
    }
    folder->task.saved = g_strv_builder_end(saved);
    return paths != NULL;
}

bool folder_find_contents(Folder *folder, GError **error) {
    return find_saved(folder, error) && find_variants(folder, error) && find_harness(folder, error);
}
