/* Writing the small contest packages of the tests. Each is the folder p. */
#pragma once

#include "tests/support/shell.h"

static inline void package_file(const char *path, const char *text) {
    g_autofree char *name = g_build_filename("p", path, NULL);
    g_autofree char *folder = g_path_get_dirname(name);
    assert_int_equal(g_mkdir_with_parents(folder, 0700), 0);
    write_file(name, text);
}

/* A shell script needs no compiler. As in a ZIP file, it is not even executable. */
static inline void package_script(const char *path, const char *body) {
    g_autofree char *text = g_strconcat("#!/bin/sh\n", body, "\n", NULL);
    package_file(path, text);
}
