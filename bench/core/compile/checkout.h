/* A complete copy of a user's repository, with its submodules: as it was at a commit, or as the
 * work tree is now. No link in a copy leads back into the work tree. A copy has no .git. */
#pragma once

#include <glib/gstdio.h>

#include "bench/core/base/failure.h"

/* A copy lies in this folder, so that the cache's own file beside it is no part of it. */
#define CHECKOUT_FOLDER "tree"

typedef struct {
    char *repository;       /* the real path of the top of the work tree */
    char *copy;             /* the top of the copy */
    char *commit;           /* NULL for a copy of the work tree */
    char *absent_submodule; /* one that the repository has never fetched, and is empty; or NULL */
} Checkout;

/* Starts from `Checkout checkout = {0}`, with the repository that `folder` lies in. `name` is for
 * the error. Then call one of the next three functions to make the copy. */
bool checkout_find(Checkout *checkout, const char *folder, const char *name, GError **error);

/* Copies a revision. The copy is cached, and must not be changed. */
bool checkout_to_read(Checkout *checkout, const char *revision, GError **error);

/* Copies a revision into a new scratch folder, which a build may change. */
bool checkout_to_build(Checkout *checkout, const char *revision, GError **error);

/* Copies the work tree into a new scratch folder. The copy has what git tracks or would offer to
 * add, except for the folders of earlier builds. */
bool checkout_work_tree(Checkout *checkout, GError **error);

/* A file or a link that checkout_work_tree copies. */
typedef struct {
    char *path; /* absolute */
    GStatBuf facts;
    bool is_tracked;
} WorkTreeFile;

/* Returns an array of WorkTreeFile, which includes the files of submodules. Returns NULL after a
 * failure. */
GArray *checkout_list_work_tree(const Checkout *checkout, GError **error);

/* The path from the top of the repository, which is empty for the top itself; NULL if it lies
 * outside. It need not exist, and a link as its last part is not followed. */
char *checkout_relative_path(const Checkout *checkout, const char *path);

/* Returns the place in the copy that corresponds to a path of the work tree, or NULL if the path
 * does not lead into the repository. */
char *checkout_path(const Checkout *checkout, const char *path);

/* Finds a file of the work tree in the copy, under the name that it had at that commit. Returns
 * NULL if it is not there. */
char *checkout_find_file(const Checkout *checkout, const char *file);

/* NAME=VALUE for each search path of the environment, such as CPATH, that leads into the
 * repository. The values lead into the copy instead. */
GStrv checkout_environment(const Checkout *checkout);

void checkout_clear(Checkout *checkout);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Checkout, checkout_clear)
