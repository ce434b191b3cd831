#include "bench/core/compile/user_build.h"

#include <elf.h>
#include <errno.h>
#include <glib/gstdio.h>
#include <sys/inotify.h>
#include <unistd.h>

#include "bench/core/base/files.h"
#include "bench/core/base/format.h"
#include "bench/core/base/interrupt.h"
#include "bench/core/base/scratch.h"
#include "bench/core/base/words.h"
#include "bench/core/compile/git.h"

/* ---- Watching the work tree ---- */

/* A watch notices when the build of a revision reads the work tree in place of its checkout.
 *
 * The build is the user's command, and a path can reach it in too many ways to rewrite them all: in
 * the command, a variable, a Makefile or a link. So the kernel is asked which files were read. Only
 * those count that the revision lacks or has with other bytes, since the rest change no build. The
 * kernel does not say who read a file, so another program's reading counts too. */
typedef struct {
    int events;
    GHashTable *paths; /* by inotify's number for their watch */
} WorkTreeWatch;

static void work_tree_watch_free(WorkTreeWatch *watch) {
    close(watch->events);
    g_hash_table_unref(watch->paths);
    g_free(watch);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WorkTreeWatch, work_tree_watch_free)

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

/* Drops the events that gridlab itself has caused. Comparing a file reads it, and a file that is
 * already watched may be compared again, as `made` or through a hard link. */
static void drop_events(const WorkTreeWatch *watch) {
    struct inotify_event event;
    while (read(watch->events, &event, sizeof event) > 0) {
    }
}

/* Call this before the build changes the checkout. Besides the files of checkout_list_work_tree it
 * watches `made`, which an earlier build may have left in the work tree. Returns NULL after a
 * failure. */
static WorkTreeWatch *work_tree_watch_start(const Checkout *checkout, const char *made,
                                            GError **error) {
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

/* Returns the first watched file that has been read, or NULL. The string lasts as long as the
 * watch. The events of a watch on a file carry no name, so each is one struct. */
static const char *work_tree_watch_first_read(const WorkTreeWatch *watch) {
    struct inotify_event event;
    while (read(watch->events, &event, sizeof event) > 0) {
        if ((event.mask & IN_CLOSE_NOWRITE) != 0) {
            return g_hash_table_lookup(watch->paths, GINT_TO_POINTER(event.wd));
        }
    }
    return NULL;
}

/* ---- Running the build ---- */

enum { SHOWN_LINES = 30, COMMAND_NOT_FOUND = 127 };

/* Git must not find a repository above the copy, which may be the user's own. */
static bool run_command(const Checkout *checkout, const char *folder, const char *command,
                        Child *child, GError **error) {
    g_autofree char *above = g_path_get_dirname(checkout->copy);
    g_autofree char *ceiling = g_strconcat("GIT_CEILING_DIRECTORIES=", above, NULL);
    g_auto(GStrv) environment = checkout_environment(checkout);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    git_add_plain_environment(builder);
    strv_builder_add_all(builder, environment);
    g_strv_builder_add_many(builder, ceiling, "sh", "-c", "cd \"$0\" && exec sh -c \"$1\" >&2",
                            folder, command, NULL);
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    return child_run((ChildCommand){.argv = (const char *const *)argv}, child, error);
}

static char *describe_failure(const Child *child, const Checkout *checkout) {
    g_autoptr(GString) printed = g_string_new(child->last_messages->str);
    g_string_replace(printed, checkout->copy, checkout->repository, 0);
    g_autofree char *printable = format_printable(printed->str, true);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(printable), "\n", -1);
    const guint count = g_strv_length(lines);
    g_autofree char *last = g_strjoinv("\n", lines + count - MIN(count, SHOWN_LINES));
    g_autofree char *ending = ending_describe(&child->report);
    return g_strchug(g_strdup_printf("%s\nThe command %s.", last, ending));
}

static char *describe_leak(const char *path) {
    g_autofree char *printable = format_printable(path, false);
    return g_strdup_printf(
        "%s was read during the build, and it is the work tree's and not the revision's. Make the "
        "path to it relative, in --make, the environment or the build's own files. If another "
        "program read it, such as an editor, try again.",
        printable);
}

/* Through a link, the path may lead to a place that both sides share. */
static bool lies_in_copy(const Checkout *checkout, const char *path) {
    g_autofree char *real = file_real_path(path);
    g_autofree char *top = file_real_path(checkout->copy);
    return real != NULL && top != NULL && file_is_within(real, top);
}

// NOLINTBEGIN(clang-analyzer-unix.Malloc): it does not see automatic cleanup
bool user_build_run(UserBuild *build, const Checkout *checkout, const char *command,
                    const char *file, GError **error) {
    g_autofree char *artifact = checkout_path(checkout, file);
    g_autofree char *folder = checkout_path(checkout, ".");
    if (artifact == NULL || folder == NULL) {
        return failure(error, EXIT_USAGE, "--make needs a file within %s, and %s is not",
                       checkout->repository, file);
    }
    /* An earlier build's program must not pass for this one's. A script is its own source. */
    if (file_starts_with(artifact, ELFMAG) && lies_in_copy(checkout, artifact)) {
        g_unlink(artifact);
    }
    if (g_mkdir_with_parents(folder, 0700) != 0) {
        return failure_of_file(error, "create", folder);
    }
    g_autoptr(WorkTreeWatch) watch = NULL;
    if (checkout->commit != NULL) {
        watch = work_tree_watch_start(checkout, file, error);
        if (watch == NULL) {
            return false;
        }
    }
    g_auto(Child) child = {0};
    if (!run_command(checkout, folder, command, &child, error)) {
        return false;
    }
    const char *leak = watch != NULL ? work_tree_watch_first_read(watch) : NULL;
    if (leak != NULL) {
        build->messages = describe_leak(leak);
        return true;
    }
    if (child_succeeded(&child)) {
        if (g_file_test(artifact, G_FILE_TEST_IS_REGULAR) && lies_in_copy(checkout, artifact)) {
            build->artifact = g_steal_pointer(&artifact);
        }
        return true;
    }
    if (child.report.ending != ENDING_EXITED || child.report.code == COMMAND_NOT_FOUND) {
        return child_blame_tool(&child, "the command of --make", error);
    }
    build->messages = describe_failure(&child, checkout);
    return scratch_check_space(child.last_messages->str, error);
}
// NOLINTEND(clang-analyzer-unix.Malloc)

void user_build_clear(UserBuild *build) {
    g_free(build->artifact);
    g_free(build->messages);
}
