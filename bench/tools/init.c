#include "bench/tools/init.h"

#include "bench/core/base/files.h"
#include "bench/core/base/made_files.h"
#include "bench/core/base/paths.h"

static const char *const parts[] = {".", "data", "variants"};

static bool copy_files(MadeFiles *made, const char *from, const char *to, GError **error) {
    g_autoptr(GPtrArray) paths = file_list_all(from, "", error);
    if (paths == NULL || !made_files_add_folder(made, to, error)) {
        return false;
    }
    if (paths->len == 0) {
        return failure(error, EXIT_SYSTEM, "%s is missing from this installation", from);
    }
    for (guint i = 0; i < paths->len; i++) {
        const char *path = g_ptr_array_index(paths, i);
        if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
            continue;
        }
        g_autofree char *name = g_path_get_basename(path);
        g_autofree char *copy = g_build_filename(to, name, NULL);
        if (!made_files_add_copy(made, path, copy, error)) {
            return false;
        }
    }
    return true;
}

static bool refuse(const char *folder, GError **error) {
    return failure(error, EXIT_USAGE, "init needs a new or empty folder, and '%s' is not one",
                   folder);
}

static bool write_problem(MadeFiles *made, const char *folder, GError **error) {
    if (*folder == '\0' || g_file_test(folder, G_FILE_TEST_IS_REGULAR)) {
        return refuse(folder, error);
    }
    g_autoptr(GPtrArray) present =
        made_files_add_folder(made, folder, error) ? file_list_all(folder, "", error) : NULL;
    if (present == NULL) {
        return false;
    }
    if (present->len > 0) {
        return refuse(folder, error);
    }
    g_autofree char *original = paths_data("init");
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        g_autofree char *from = g_build_filename(original, parts[i], NULL);
        g_autofree char *to = g_build_filename(folder, parts[i], NULL);
        if (!copy_files(made, from, to, error)) {
            return false;
        }
    }
    return true;
}

bool init_write(const char *folder, GError **error) {
    g_auto(MadeFiles) made = {0};
    if (!write_problem(&made, folder, error)) {
        made_files_remove(&made);
        return false;
    }
    return true;
}
