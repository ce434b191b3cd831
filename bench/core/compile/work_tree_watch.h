/* Noticing that the build of a revision reads the work tree in place of its own checkout.
 *
 * The build is the user's command, and a path can reach it in too many ways to rewrite them all: in
 * the command, a variable, a Makefile or a link. So the kernel is asked which files were read. Only
 * those count that the revision lacks or has with other bytes, since the rest change no build. The
 * kernel does not say who read a file, so another program's reading counts too. */
#pragma once

#include "bench/core/compile/checkout.h"

typedef struct WorkTreeWatch WorkTreeWatch;

/* Starts before the build changes the checkout. Besides the files of checkout_list_work_tree it
 * watches `made`, which an earlier build may have left in the work tree. NULL after a failure. */
WorkTreeWatch *work_tree_watch_start(const Checkout *checkout, const char *made, GError **error);

/* The first of those files that has been read since; or NULL. It lasts as long as the watch. */
const char *work_tree_watch_first_read(const WorkTreeWatch *watch);

void work_tree_watch_free(WorkTreeWatch *watch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WorkTreeWatch, work_tree_watch_free)
