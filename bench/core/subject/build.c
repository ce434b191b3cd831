#include "bench/core/subject/build.h"

#include "bench/core/base/files.h"
#include "bench/core/process/child.h"
#include "bench/core/subject/protocol.h"

void build_free(Build *build) {
    g_free(build->gbench);
    g_free(build->solve);
    g_free(build->fingerprint);
    g_hash_table_unref(build->facts);
    g_free(build);
}

static bool read_facts(Build *build, GError **error) {
    g_auto(Child) child = {0};
    if (!child_run((ChildCommand){.argv = (const char *const[]){build->gbench, "--describe", NULL},
                                  .limits.seconds = 60},
                   &child, error)) {
        return false;
    }
    if (!child_succeeded(&child)) {
        return child_blame_tool(&child, build->gbench, error);
    }
    g_auto(GStrv) lines = g_strsplit(child.output->str, "\n", -1);
    for (char **line = lines; *line != NULL; line++) {
        const char *equals = strchr(*line, '=');
        if (equals != NULL) {
            g_hash_table_insert(build->facts, g_strndup(*line, (gsize)(equals - *line)),
                                g_strdup(equals + 1));
        }
    }
    const guint64 protocol = g_ascii_strtoull(build_fact(build, "protocol"), NULL, 10);
    return protocol == PROTOCOL_VERSION ||
           failure(error, EXIT_USAGE,
                   "%s cannot race here: it speaks version %" G_GUINT64_FORMAT
                   " of the worker protocol, and this gridlab "
                   "version %d. Build its variants in a checkout of this release",
                   build->gbench, protocol, PROTOCOL_VERSION);
}

Build *build_open(const char *folder, GError **error) {
    g_autofree char *root = g_canonicalize_filename(folder, NULL);
    Build *build = g_new(Build, 1);
    *build = (Build){.gbench = g_build_filename(root, "bin", "gridlab-gbench", NULL),
                     .solve = g_build_filename(root, "bin", "gridlab-solve", NULL),
                     .facts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    const bool complete = g_file_test(build->gbench, G_FILE_TEST_IS_EXECUTABLE) &&
                          g_file_test(build->solve, G_FILE_TEST_IS_EXECUTABLE);
    if (!complete) {
        failure(error, EXIT_USAGE,
                "%s is not a build of gridlab: it needs bin/gridlab-gbench and bin/gridlab-solve",
                folder);
    }
    if (!complete || !file_checksum(build->solve, checksum, error) ||
        !file_checksum(build->gbench, checksum, error) || !read_facts(build, error)) {
        build_free(build);
        return NULL;
    }
    build->fingerprint = g_strdup(g_checksum_get_string(checksum));
    return build;
}

const char *build_fact(const Build *build, const char *key) {
    const char *fact = g_hash_table_lookup(build->facts, key);
    return fact != NULL ? fact : "";
}

const char *build_role(const Build *build, const char *problem, const char *name,
                       const char *phase) {
    g_autofree char *key = g_strjoin("/", problem, name, phase, NULL);
    return build_fact(build, key);
}
