/* Finding gridlab's own files, and outside tools. A build folder and an installed tree have the
 * same shape, and everything is found from the running program, so either can be moved. */
#pragma once

#include "bench/core/base/failure.h"

/* Call once, with argv[0]. */
void paths_start(const char *program);

/* The folder that holds bin/. */
const char *paths_root(void);

/* These return new strings: the path of a file in share/gridlab, and of a program in
 * libexec/gridlab. */
char *paths_data(const char *relative);
char *paths_helper(const char *name);

/* The absolute path of the user's cache of gridlab, as a new string. It need not exist. */
char *paths_cache(void);

/* Like paths_helper, for hyperfine, which takes only UTF-8. If the path is not UTF-8, this returns
 * a link to it in the scratch folder. Returns NULL after a failure. */
char *paths_plain_helper(const char *name, GError **error);

/* The variables that load bench/core/libexec/usage.c into a child. */
GStrv paths_usage_environment(void);

/* Looks a program up in PATH. The error names the package to install. */
char *paths_tool(const char *name, const char *package, GError **error);
