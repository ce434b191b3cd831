/* Opening a package's programs. Each is built from a copy of only its own files, which is kept in
 * the cache under their bytes, and as a contest's judge builds it. */
#pragma once

#include "bench/core/task/folder.h"
#include "bench/kattis/package.h"

/* What the task calls it: an accepted submission by its file, any other by its folder and file, and
 * a generator, a validator or a checker by its path. */
const char *package_source_name(const PackageSource *source);

/* NULL if none has that name or path. */
const PackageSource *package_source_named(const Package *package, const char *name);

/* The submission that a user means by that name or path; or NULL. */
const PackageEntry *package_find_entry(const Package *package, const char *given);

/* The hook `open_program`. `given` is such a name, or anything that a user may give. */
Subject *package_open_subject(const Task *task, const char *given, const char *file,
                              Opening opening, GError **error);
