/* Opening a package's programs. Each is built as a contest's judge would build it, from a copy that
 * has only the program's files, with the constants filled in. The cache holds that copy under a
 * hash of its bytes, and the program finds the same files in its working folder when it runs. */
#pragma once

#include "bench/core/task/folder.h"
#include "bench/kattis/package.h"

/* The name by which the task knows a program. It calls an accepted submission by its file, any
 * other by its folder and file, and a generator, a validator or a checker by its path. */
const char *package_source_name(const PackageSource *source);

/* The program with that name, or with that path in the package; or NULL. */
const PackageSource *package_source_named(const Package *package, const char *name);

/* The submission that a user means by that name or path; or NULL. */
const PackageEntry *package_find_entry(const Package *package, const char *given);

/* The hook `open_program`. `given` is such a name, or anything that a user may give. */
Subject *package_open_subject(const Task *task, const char *given, const char *file,
                              Opening opening, GError **error);
