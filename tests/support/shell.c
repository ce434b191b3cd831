#include "tests/support/shell.h"

#include <glib/gstdio.h>
#include <sys/wait.h>

static char *folder;
static char *output;

const char *shell(int status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *command = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *script =
        g_strconcat("set -o errexit -o pipefail; shopt -s inherit_errexit\n"
                    "exec 2>&1; PATH=\"$BUILD/bin:$PATH\" TMPDIR=\"$PWD/tmp\" "
                    "XDG_CACHE_HOME=\"$PWD/cache\"; export TMPDIR XDG_CACHE_HOME\n",
                    command, NULL);
    g_clear_pointer(&output, g_free);
    int ending = 0;
    assert_true(g_spawn_sync(NULL, (char *[]){"/bin/bash", "-c", script, NULL}, NULL,
                             G_SPAWN_DEFAULT, NULL, NULL, &output, NULL, &ending, NULL));
    if (!WIFEXITED(ending) || WEXITSTATUS(ending) != status) {
        fail_msg("%s\nexited with %d, not %d:\n%.700s", command, WEXITSTATUS(ending), status,
                 output);
    }
    return output;
}

void write_file(const char *name, const char *text) {
    assert_true(g_file_set_contents(name, text, -1, NULL));
}

void assert_nothing_left(void) {
    assert_string_equal(shell(0, "ls -A tmp"), "");
    shell(0, "[ -d /proc/self ] || exit 0\n"
             "here=$(pwd -P); cd /; for try in $(seq 50); do\n"
             "  readlink /proc/[0-9]*/cwd | grep -cxF \"$here\" | grep -qx 1 && exit; sleep 0.1\n"
             "done; exit 1");
}

int shell_enter(void **state G_GNUC_UNUSED) {
    g_setenv("BUILD", BUILD_DIR, TRUE);
    g_setenv("FAULTY", BUILD_DIR "/tests/faulty", TRUE);
    g_setenv("SOURCE", SOURCE_DIR, TRUE);
    /* Without /proc, a process that leaves its group cannot be found. */
    g_setenv("DETACH", g_file_test("/proc/self", G_FILE_TEST_EXISTS) ? "setsid" : "env", TRUE);
    folder = g_dir_make_tmp("gridlab test '-XXXXXX", NULL); /* a name that needs quoting */
    return folder == NULL || g_chdir(folder) != 0 || g_mkdir("tmp", 0700) != 0;
}

int shell_leave(void **state G_GNUC_UNUSED) {
    const bool removed =
        g_chdir("/") == 0 && g_spawn_sync(NULL, (char *[]){"rm", "-rf", folder, NULL}, NULL,
                                          G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, NULL, NULL);
    g_clear_pointer(&folder, g_free);
    return !removed;
}
