#include "bench/core/compile/work_tree_watch.h"

#include <errno.h>
#include <sys/inotify.h>
#include <unistd.h>

#include "bench/core/base/files.h"
#include "bench/core/base/interrupt.h"

struct WorkTreeWatch {
    int events;
    GHashTable *paths; /* by inotify's number for their watch */
};

static bool cannot_watch(GError **error) {
    return failure(error, EXIT_SYSTEM,
                   "cannot watch the work tree while a revision is built: %s. The limits are the "
                   "sysctl settings fs.inotify.max_user_instances and max_user_watches",
                   g_strerror(errno));
}

static bool watch_if_changed(const WorkTreeWatch *watch, const Checkout *checkout, const char *path,
                             GError **error) {
    g_autofree char *in_copy = checkout_path(checkout, path);
    if (in_copy == NULL || !g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
        g_file_test(path, G_FILE_TEST_IS_SYMLINK) || files_have_same_bytes(path, in_copy)) {
        return true;
    }
    const int number = inotify_add_watch(watch->events, path, IN_CLOSE_NOWRITE);
    if (number < 0) {
        /* The build cannot read a file that is gone or forbidden either. */
        return errno == ENOENT || errno == EACCES || cannot_watch(error);
    }
    g_hash_table_insert(watch->paths, GINT_TO_POINTER(number), g_strdup(path));
    return true;
}

/* Comparing the files reads them, and one may come up twice, as `made` or through a hard link. */
static void drop_events(const WorkTreeWatch *watch) {
    struct inotify_event event;
    while (read(watch->events, &event, sizeof event) > 0) {
    }
}

WorkTreeWatch *work_tree_watch_start(const Checkout *checkout, const char *made, GError **error) {
    g_autoptr(GArray) files = checkout_list_work_tree(checkout, error);
    if (files == NULL) {
        return NULL;
    }
    const int events = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    if (events < 0) {
        cannot_watch(error);
        return NULL;
    }
    WorkTreeWatch *watch = g_new(WorkTreeWatch, 1);
    *watch = (WorkTreeWatch){events, g_hash_table_new_full(NULL, NULL, NULL, g_free)};
    g_autofree char *made_path = g_canonicalize_filename(made, NULL);
    bool going = watch_if_changed(watch, checkout, made_path, error);
    for (guint i = 0; going && i < files->len; i++) {
        going =
            interrupt_check(error) &&
            watch_if_changed(watch, checkout, g_array_index(files, WorkTreeFile, i).path, error);
    }
    if (!going) {
        work_tree_watch_free(watch);
        return NULL;
    }
    drop_events(watch);
    return watch;
}

/* The events of a watch on a file carry no name, so each is one struct. */
const char *work_tree_watch_first_read(const WorkTreeWatch *watch) {
    struct inotify_event event;
    while (read(watch->events, &event, sizeof event) > 0) {
        if ((event.mask & IN_CLOSE_NOWRITE) != 0) {
            return g_hash_table_lookup(watch->paths, GINT_TO_POINTER(event.wd));
        }
    }
    return NULL;
}

void work_tree_watch_free(WorkTreeWatch *watch) {
    close(watch->events);
    g_hash_table_unref(watch->paths);
    g_free(watch);
}
