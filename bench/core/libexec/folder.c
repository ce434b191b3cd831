#include "bench/core/libexec/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BLOCK_BYTES = 4096, MOST_DEPTH = 32 };

static const uint64_t COUNTLESS = UINT64_C(1) << 50;

bool folder_claim(const char *parent, char path[PATH_MAX]) {
    for (uint32_t number = 1;; number++) {
        snprintf(path, PATH_MAX, "%s/run-%u", parent, number);
        if (mkdir(path, S_IRWXU) != 0 && errno != EEXIST) {
            return false;
        }
        const int lock = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
        if (lock < 0) {
            return false;
        }
        if (flock(lock, LOCK_EX | LOCK_NB) == 0) {
            return true;
        }
        const bool is_taken = errno == EWOULDBLOCK;
        close(lock);
        if (!is_taken) {
            return false;
        }
    }
}

static DIR *open_folder(int parent, const char *name) {
    const int descriptor = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    return descriptor >= 0 ? fdopendir(descriptor) : NULL;
}

/* NULL after the last. */
static const char *next_name(DIR *folder) {
    for (const struct dirent *entry = NULL; (entry = readdir(folder)) != NULL;) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            return entry->d_name;
        }
    }
    return NULL;
}

bool folder_link_files(const char *path, const char *source) {
    DIR *folder = open_folder(AT_FDCWD, source);
    if (folder == NULL) {
        return false;
    }
    bool linked = true;
    for (const char *name = NULL; linked && (name = next_name(folder)) != NULL;) {
        char target[PATH_MAX];
        char link_path[PATH_MAX];
        snprintf(target, sizeof target, "%s/%s", source, name);
        snprintf(link_path, sizeof link_path, "%s/%s", path, name);
        linked = *name == '.' || symlink(target, link_path) == 0 || errno == EEXIST;
    }
    closedir(folder);
    return linked;
}

// NOLINTNEXTLINE(misc-no-recursion): it is bounded by MOST_DEPTH
static uint64_t bytes_below(int parent, const char *path, uint32_t depth) {
    if (depth == MOST_DEPTH) {
        return COUNTLESS;
    }
    DIR *folder = open_folder(parent, path);
    if (folder == NULL) {
        return errno == EACCES ? COUNTLESS : 0;
    }
    uint64_t bytes = 0;
    for (const char *name = NULL; bytes < COUNTLESS && (name = next_name(folder)) != NULL;) {
        struct stat file = {0};
        fstatat(dirfd(folder), name, &file, AT_SYMLINK_NOFOLLOW);
        bytes += BLOCK_BYTES + 512 * (uint64_t)file.st_blocks;
        /* A folder that was created without the rights to write and enter must be empty. The
         * sandbox does not let a program take those rights away later. */
        const bool can_be_filled = (file.st_mode & (S_IWUSR | S_IXUSR)) == (S_IWUSR | S_IXUSR);
        if (S_ISDIR(file.st_mode) && can_be_filled) {
            bytes += bytes_below(dirfd(folder), name, depth + 1);
        }
    }
    closedir(folder);
    return bytes;
}

uint64_t folder_bytes(const char *path) {
    return bytes_below(AT_FDCWD, path, 0);
}

/* Moves what a folder holds up into `top`, under new names. Returns whether anything moved. */
static bool lift_contents(int top, const char *path, uint64_t *lifted) {
    fchmodat(top, path, S_IRWXU, 0);
    DIR *folder = open_folder(top, path);
    if (folder == NULL) {
        return false;
    }
    bool moved = false;
    for (const char *name = NULL; (name = next_name(folder)) != NULL;) {
        if (unlinkat(dirfd(folder), name, 0) == 0) {
            moved = true;
        } else if (errno == EISDIR) {
            char new_name[32];
            snprintf(new_name, sizeof new_name, "lifted-%llu", (unsigned long long)++*lifted);
            fchmodat(dirfd(folder), name, S_IRWXU, 0);
            moved |= renameat(dirfd(folder), name, top, new_name) == 0;
        }
    }
    closedir(folder);
    return moved;
}

/* Each pass flattens the tree by a level, so no depth can exhaust the stack or the descriptors. */
void folder_empty(const char *path) {
    DIR *folder = open_folder(AT_FDCWD, path);
    if (folder == NULL) {
        return;
    }
    uint64_t lifted = 0;
    for (bool changed = true; changed; rewinddir(folder)) {
        changed = false;
        for (const char *name = NULL; (name = next_name(folder)) != NULL;) {
            if (unlinkat(dirfd(folder), name, 0) != 0 && errno == EISDIR &&
                unlinkat(dirfd(folder), name, AT_REMOVEDIR) != 0) {
                changed |= lift_contents(dirfd(folder), name, &lifted);
            }
        }
    }
    closedir(folder);
}
