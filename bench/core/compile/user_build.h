/* Running the user's build command, as --make gives it. The command is the user's, so it is not
 * confined and keeps their environment. */
#pragma once

#include "bench/core/compile/checkout.h"

/* One of the two is set, unless the command succeeded without making the file. */
typedef struct {
    char *artifact; /* the absolute path of what was made */
    char *messages; /* why the build does not count, such as the last lines of a failure */
} UserBuild;

/* Runs the command in the checkout's copy of the working folder. `file` is what the command makes,
 * as the user names it. The build of a revision fails if it reads a file of the work tree that
 * differs from the revision's. */
bool user_build_run(UserBuild *build, const Checkout *checkout, const char *command,
                    const char *file, GError **error);

void user_build_clear(UserBuild *build);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(UserBuild, user_build_clear)
