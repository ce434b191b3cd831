#include "bench/core/base/scratch.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "bench/core/base/files.h"
#include "bench/core/base/format.h"

#define PREFIX "gridlab-"
/* A folder's owner holds a lock on this file for as long as it lives. The name is one that no
 * folder of the user's has in it, since gridlab-backup would match the prefix too. */
#define LOCK ".gridlab-scratch-lock"

/* A tool that fails removes what it has written, and need not say why it failed. So with less room
 * than a static link may take, its failure proves nothing. */
enum { LEAST_TOOL_BYTES = 16 << 20 };

static char *scratch;

static void remove_if_abandoned(const char *folder) {
    g_autofree char *path = g_build_filename(folder, LOCK, NULL);
    GStatBuf found;
    const bool own =
        g_lstat(folder, &found) == 0 && S_ISDIR(found.st_mode) && found.st_uid == getuid();
    const int lock = own ? open(path, O_RDWR | O_CLOEXEC | O_NOFOLLOW) : -1;
    if (lock >= 0) {
        if (flock(lock, LOCK_EX | LOCK_NB) == 0) {
            file_remove_tree(folder);
        }
        close(lock);
    }
}

static void remove_abandoned(const char *parent) {
    g_autoptr(GDir) listing = g_dir_open(parent, 0, NULL);
    for (const char *name = NULL; listing != NULL && (name = g_dir_read_name(listing)) != NULL;) {
        if (g_pattern_match_simple(PREFIX "??????", name)) {
            g_autofree char *folder = g_build_filename(parent, name, NULL);
            remove_if_abandoned(folder);
        }
    }
}

/* The lock file gets its name only once it is locked. Otherwise another run could find it unlocked,
 * and remove the folder as abandoned. */
static bool take_lock(void) {
    g_autofree char *unnamed = scratch_path("starting");
    g_autofree char *path = scratch_path(LOCK);
    const int lock = open(unnamed, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (lock < 0) {
        return false;
    }
    if (flock(lock, LOCK_EX) != 0) {
        return true; /* on a file system without locks, no other run ever removes the folder */
    }
    return g_rename(unnamed, path) == 0;
}

bool scratch_open(GError **error) {
    if (scratch != NULL) {
        return true;
    }
    g_autofree char *wanted = g_canonicalize_filename(g_get_tmp_dir(), NULL);
    /* hyperfine and Java refuse a path that is not UTF-8. */
    const char *parent = g_utf8_validate(wanted, -1, NULL) ? wanted : "/tmp";
    remove_abandoned(parent);
    g_autofree char *folder = g_build_filename(parent, PREFIX "XXXXXX", NULL);
    if (g_mkdtemp(folder) != NULL) {
        scratch = g_steal_pointer(&folder);
    }
    return (scratch != NULL && take_lock()) ||
           failure(error, EXIT_SYSTEM, "cannot make a temporary folder in %s: %s", parent,
                   g_strerror(errno));
}

void scratch_remove(void) {
    if (scratch != NULL) {
        file_remove_tree(scratch);
        g_clear_pointer(&scratch, g_free);
    }
}

char *scratch_path(const char *name) {
    return g_build_filename(scratch, name, NULL);
}

char *scratch_new_path(void) {
    static gint made;
    return g_strdup_printf("%s/file-%d", scratch, g_atomic_int_add(&made, 1));
}

char *scratch_new_folder(GError **error) {
    g_autofree char *folder = scratch_open(error) ? scratch_path("XXXXXX") : NULL;
    if (folder != NULL && g_mkdtemp(folder) == NULL) {
        failure_of_file(error, "create", folder);
        return NULL;
    }
    return g_steal_pointer(&folder);
}

uint64_t scratch_free_bytes(void) {
    struct statvfs disk;
    if (scratch == NULL || statvfs(scratch, &disk) != 0 || disk.f_blocks == 0) {
        return UINT64_MAX;
    }
    return (uint64_t)(getuid() == 0 ? disk.f_bfree : disk.f_bavail) * disk.f_frsize;
}

bool scratch_check_space(const char *messages, GError **error) {
    const char *advice = "set TMPDIR to a folder with more room";
    const uint64_t left = scratch_free_bytes();
    const int causes[] = {ENOSPC, EDQUOT};
    for (size_t i = 0; i < G_N_ELEMENTS(causes); i++) {
        if (left == 0 || (messages != NULL && strstr(messages, g_strerror(causes[i])) != NULL)) {
            return failure(error, EXIT_SYSTEM, "cannot write in %s: %s; %s", scratch,
                           g_strerror(causes[i]), advice);
        }
    }
    return messages == NULL || left >= LEAST_TOOL_BYTES ||
           failure(error, EXIT_SYSTEM, "a tool failed with only %s free in %s; %s",
                   format_bytes((double)left).text, scratch, advice);
}
