/* Which files make up a program of a package, in which language, and where it starts. */
#pragma once

#include "bench/kattis/package.h"

/* Each sets `*source`, which the package owns, or leaves it NULL if no program is at that path. */

/* A generator, a validator, a checker, or a program that writes answers. Unlike a submission, it
 * may be a script in any language, or have BUILD_SCRIPT and RUN_SCRIPT. */
bool source_find_helper(Package *package, const char *path, const PackageSource **source,
                        GError **error);

/* A generator that generators.yaml defines by the `names` of its files in generators/. The first of
 * them is its entry point. */
bool source_find_listed(Package *package, const char *path, char *const *names,
                        const PackageSource **source, GError **error);

/* The language and the entry point that submissions.yaml gives a submission. Either may be NULL. */
typedef struct {
    const char *language, *entry;
} SourceHints;

/* A submission, with the files of include/ for its language. */
bool source_find_submission(Package *package, const char *path, SourceHints hints,
                            const PackageSource **source, GError **error);

void source_free(PackageSource *source);

static inline const SourcePiece *source_piece(const PackageSource *source, guint index) {
    return &g_array_index(source->pieces, SourcePiece, index);
}

/* The language in which a contest's judge runs that file: .C is C++, and Python is PyPy where that
 * is installed, unless the first line asks for CPython. NULL if the name has no language of
 * gridlab's. */
const Language *contest_language(const char *name, const char *real_path);
