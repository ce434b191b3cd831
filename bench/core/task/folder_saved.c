#include "bench/core/task/folder_saved.h"

#include "bench/core/base/decoder.h"
#include "bench/core/base/files.h"
#include "bench/core/base/pattern.h"
#include "bench/core/base/words.h"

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

/* Such as the 1.ans.txt that Notepad saves, or an answer whose input is missing. */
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

bool folder_find_saved(Folder *folder, GError **error) {
    g_autoptr(GStrvBuilder) saved = g_strv_builder_new();
    g_autoptr(GHashTable) entered = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_hash_table_add(entered, g_strdup(folder->real_path));
    for (const char *const *part = WORDS("data", "test"); *part != NULL; part++) {
        g_autofree char *top = g_build_filename(folder->task.folder, *part, NULL);
        if (!add_tree(saved, top, entered, error)) {
            return false;
        }
    }
    g_autoptr(GPtrArray) paths = file_list_all(folder->task.folder, "", error);
    for (guint i = 0; paths != NULL && i < paths->len; i++) {
        const char *path = g_ptr_array_index(paths, i);
        if (is_input(path) && !file_is_hidden(path) && !add_input(saved, path, error)) {
            return false;
        }
    }
    folder->task.saved = g_strv_builder_end(saved);
    return paths != NULL;
}
