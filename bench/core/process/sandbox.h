/* What a confined program may reach. core/libexec/confinement.c enforces it, and docs/sandbox.md
 * says what it promises. */
#pragma once

#include "bench/core/base/failure.h"

/* The paths that one program may use besides the system, the toolchains and its own folder. */
typedef struct {
    GPtrArray *orders; /* as in core/libexec/orders.h */
} Access;

Access *access_new(void);
Access *access_copy(const Access *access); /* NULL stays NULL */
void access_free(Access *access);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Access, access_free)

/* These take a file, or a folder with all that is in it. They do nothing if `access` is NULL. */
void access_read(Access *access, const char *path);
void access_write(Access *access, const char *path);
void access_list(Access *access, const char *folder); /* the names, and not the contents */

/* The program starts in this folder, and what it writes there stays. That holds without the
 * sandbox too. */
void access_keep_folder(Access *access, const char *folder);

/* The program may read all that is in this folder, and finds it in its working folder too. Without
 * the sandbox it starts in this folder, unless it has one to keep. */
void access_program_files(Access *access, const char *folder);

void access_set_variable(Access *access, const char *name, const char *value);

/* An executable, with the toolchain that it is part of. */
void access_tool(Access *access, const char *path);

/* Marks the access as a compiler's. A compiler runs no user code, so it may set the modes of files.
 * With `stays_here` it starts in the working folder, for the relative paths in its flags. */
void access_for_compiler(Access *access, bool stays_here);

/* Turns a compiler's access into that of a package's build script, which is someone's code. It
 * starts in `folder`, and may set modes and times only there. */
void access_for_build_script(Access *access, const char *folder);

/* For --no-sandbox: programs run in the working folder, with gridlab's own environment and rights.
 */
void sandbox_turn_off(void);
bool sandbox_is_on(void);

/* Whether the sandbox is on, and the kernel can enforce it. */
bool sandbox_confines(void);

/* Call this before running other people's code. It fails unless the kernel can confine, or the
 * sandbox is turned off. Without this call, the first program that cannot be confined brings a
 * warning. */
bool sandbox_require(GError **error);

/* Call before anything runs, for each file of a class. No program may then read it by any rule but
 * one for that very file. */
void sandbox_add_submission(const char *path);

/* Call before anything runs, for a folder with answers in it. No shared tree, such as /opt, then
 * opens it up. */
void sandbox_hide(const char *folder);

bool sandbox_has_class(void);

/* Whether the file at `path` belongs to another student than the one whose source is at `own`. */
bool sandbox_is_classmates(const char *path, const char *own);

/* Whether the path is part of the system, which every program may read. */
bool sandbox_is_shared(const char *path);

/* Adds the orders for the guard: the folder, the environment and the rules. */
void sandbox_add_orders(const Access *access, GStrvBuilder *orders);

/* What follows any message about a refused access. */
#define SANDBOX_HINT "if you trust it, add --no-sandbox"
