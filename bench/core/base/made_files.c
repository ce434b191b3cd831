#include "bench/core/base/made_files.h"

#include <glib/gstdio.h>

#include "bench/core/base/files.h"

bool made_files_add_folder(MadeFiles *made, const char *folder, GError **error) {
    for (const char *end = folder; *end != '\0';) {
        end += strspn(end, "/");
        end += strcspn(end, "/");
        g_autofree char *part = g_strndup(folder, (gsize)(end - folder));
        if (g_mkdir(part, 0777) == 0) {
            made->paths = g_slist_prepend(made->paths, g_steal_pointer(&part));
            continue;
        }
        g_autoptr(GError) cause = NULL;
        failure_of_file(&cause, "create", part);
        if (!g_file_test(part, G_FILE_TEST_IS_DIR)) {
            g_propagate_error(error, g_steal_pointer(&cause));
            return false;
        }
    }
    return true;
}

bool made_files_add_copy(MadeFiles *made, const char *from, const char *to, GError **error) {
    if (!file_copy(from, to, error)) {
        return false;
    }
    made->paths = g_slist_prepend(made->paths, g_strdup(to));
    return true;
}

void made_files_remove(const MadeFiles *made) {
    for (const GSList *path = made->paths; path != NULL; path = path->next) {
        g_remove(path->data);
    }
}

void made_files_clear(MadeFiles *made) {
    g_slist_free_full(g_steal_pointer(&made->paths), g_free);
}
