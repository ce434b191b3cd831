#include "bench/core/base/paths.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "bench/core/base/scratch.h"

static char *root;

void paths_start(const char *program) {
    g_autofree char *found = g_find_program_in_path(program);
    char *real = found != NULL ? realpath(found, NULL) : NULL;
    g_autofree char *bin = g_path_get_dirname(real != NULL ? real : program);
    free(real);
    root = g_path_get_dirname(bin);
}

const char *paths_root(void) {
    return root;
}

char *paths_data(const char *relative) {
    return g_build_filename(root, "share", "gridlab", relative, NULL);
}

char *paths_helper(const char *name) {
    return g_build_filename(root, "libexec", "gridlab", name, NULL);
}

char *paths_cache(void) {
    g_autofree char *given = g_build_filename(g_get_user_cache_dir(), "gridlab", NULL);
    return g_canonicalize_filename(given, NULL);
}

char *paths_plain_helper(const char *name, GError **error) {
    g_autofree char *path = paths_helper(name);
    if (g_utf8_validate(path, -1, NULL)) {
        return g_steal_pointer(&path);
    }
    g_autofree char *link = scratch_path(name);
    if (symlink(path, link) != 0 && errno != EEXIST) {
        failure_of_file(error, "create", link);
        return NULL;
    }
    return g_steal_pointer(&link);
}

/* LD_PRELOAD cannot hold a path with a space, and LD_LIBRARY_PATH can. */
GStrv paths_usage_environment(void) {
    g_autofree char *folder = paths_helper("");
    const char *others = g_getenv("LD_LIBRARY_PATH");
    g_autofree char *search =
        g_strconcat("LD_LIBRARY_PATH=", folder, others != NULL ? ":" : NULL, others, NULL);
    return g_strdupv((char *[]){search, "LD_PRELOAD=gridlab-usage.so", NULL});
}

char *paths_tool(const char *name, const char *package, GError **error) {
    char *path = g_find_program_in_path(name);
    if (path == NULL) {
        failure(error, EXIT_SYSTEM,
                "%s is needed for this, and is not in PATH; install the package %s", name, package);
    }
    return path;
}
