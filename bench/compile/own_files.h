/* Which files are a program's own, so that the sandbox lets it or its compiler read them. They are
 * found from what it names, since the folder that it lies in may be the user's home or a class's.
 */
#pragma once

#include "bench/support/sandbox.h"

/* For a C or C++ compiler: the source, the headers beside it, and whatever those #include by a
 * path. `original` is the user's file, of which `source` may be a copy. */
void own_files_add_includes(Access *access, const char *source, const char *original);

/* The paths that a compiler's flags name. What it makes needs them too, but for those of headers.
 */
void own_files_add_flags(Access *for_compiler, Access *for_program, char *const *flags);

/* A file that a command names. A script or a library brings the files of its kind beside it, and
 * an executable its interpreter and the libraries beside it. */
void own_files_add_named(Access *access, const char *path);

/* Copies the modules and packages that a Python source imports from beside it into `folder`, but
 * for those in `standard`, a list of names with spaces around each. */
bool own_files_copy_modules(const char *original, const GString *text, const char *standard,
                            const char *folder, GError **error);
