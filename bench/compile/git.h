/* A user's file in its git repository. Nothing here changes the work tree or the index. */
#pragma once

#include "bench/support/failure.h"

/* A file as it was at one commit, in a copy of the source files of that commit. */
typedef struct {
    char *commit;
    char *repository, *copy; /* the top folders */
    char *path;              /* in the copy; NULL if the commit has no such file */
} Checkout;

/* Fails outside a repository, and for an unknown revision. */
bool git_check_out(const char *file, const char *revision, Checkout *checkout, GError **error);
void checkout_clear(Checkout *checkout);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Checkout, checkout_clear)

/* The commits in the range that changed the file, oldest first, as "HASH SUBJECT". Or NULL. */
GStrv git_history(const char *file, const char *range, GError **error);

/* The present commit, with "-dirty" after changes. NULL if the file is not in a repository. */
char *git_describe(const char *file);
