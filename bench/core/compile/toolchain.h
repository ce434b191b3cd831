/* Running compilers and interpreters, and telling their failures from those of a user's source. */
#pragma once

#include "bench/core/base/words.h"
#include "bench/core/process/child.h"

/* Runs a tool with a question that involves no file of the user's, such as --version. The tool is
 * confined to its toolchain. Fails unless it succeeds. Returns the first line of its output or, if
 * that is empty, all of its messages. NULL after a failure. */
char *toolchain_ask(const char *const *argv, GError **error);

/* What any compiler may reach: its toolchain, gridlab's own sources, and `folder` to write in. */
Access *toolchain_access(const char *tool, const char *folder, bool stays_here);

/* Sets `*messages` if the source does not compile. Fails if the compiler or the disk does, or if
 * the compiler then cannot even answer the word `probe`, such as --version. */
bool toolchain_compile(const char *const *argv, const Access *access, const char *probe,
                       char **messages, GError **error);

/* The same with more variables, as NAME=VALUE. */
bool toolchain_compile_with(const char *const *argv, char *const *environment, const Access *access,
                            const char *probe, char **messages, GError **error);

/* Returns the line of a compiler's messages that has the first error, without the source's folder.
 * It is a new string. */
char *first_error(const char *messages);

/* Fails if the system will not run a file that a compiler has made, as on a noexec mount. */
bool toolchain_check_runnable(const char *path, GError **error);

/* Returns the path of the interpreter itself, since `path` may be a script that starts it, such as
 * pyenv's. Returns NULL after a failure. */
char *toolchain_real_python(const char *path, GError **error);
