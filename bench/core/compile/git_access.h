/* What git may reach. A repository's own settings can name commands for git to run, such as the
 * filters that it passes files through, and the repository may have come with a submission. So git
 * runs in the sandbox, where it can read that repository and change nothing in it.
 *
 * There is one exception. A partial clone and a repository with Git LFS must fetch what an old
 * revision needs, which takes the network and the user's keys. Git runs unconfined for those, if
 * the user is working in that repository and none of its settings can name a command. */
#pragma once

#include "bench/core/process/sandbox.h"

/* Returns the access that the executable `git` gets in the repository that `folder` belongs to.
 * `folder` lies in a work tree, or is a git folder. */
Access *git_access_new(const char *git, const char *folder);

/* Whether `folder` belongs to the repository of the working folder, or to one of its submodules. */
bool git_access_is_working_repository(const char *folder);

/* Whether the repository needs to fetch, and has only harmless settings. `settings` is the output
 * of `git config --list --show-scope --name-only`. */
bool git_access_may_fetch(const char *settings);

/* What to add to git's messages if they may come from the sandbox. Otherwise it is empty. */
const char *git_access_hint(const char *messages);
