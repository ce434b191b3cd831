#include "bench/core/compile/own_build.h"

#include <elf.h>
#include <glib/gstdio.h>

#include "bench/core/base/files.h"
#include "bench/core/base/format.h"
#include "bench/core/base/scratch.h"
#include "bench/core/base/words.h"
#include "bench/core/compile/git.h"
#include "bench/core/compile/work_tree_watch.h"

enum { KEPT_LINES = 30, COMMAND_NOT_FOUND = 127 };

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
    g_autofree char *last = g_strjoinv("\n", lines + count - MIN(count, KEPT_LINES));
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

bool own_build_run(OwnBuild *build, const Checkout *checkout, const char *command, const char *file,
                   GError **error) {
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

void own_build_clear(OwnBuild *build) {
    g_free(build->artifact);
    g_free(build->messages);
}
