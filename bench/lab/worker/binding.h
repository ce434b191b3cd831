/* Whether a user's library calls the same functions in the worker as it would in a program.
 *
 * The loader binds a name to its first definition, and the worker and its libraries come before
 * anything that it loads. What gridlab links from source is made to bind its own calls to its own
 * functions (core/compile/replacements.h). This file finds what is left, and refuses it: a time
 * would be that of other code, and a block could be freed by another allocator than the one that
 * made it.
 *
 * Each refusal is worded to follow "NAME cannot run as it would in a program: ". */
#pragma once

#include <stdbool.h>

#include "gridlab.h"

/* Call after each dlopen, with its handle. Only the first library is checked, since later ones are
 * other layouts or reloads of the same code. */
bool binding_open(void *library, gridlab_error *error);

/* Whether the library defines malloc. False if there is no library. */
bool binding_has_user_malloc(void);

/* Whether the library calls a function such as setenv, by which the C library keeps a value. */
bool binding_stores_in_libc(void);

/* These two are for a library that defines malloc. During a solve, call binding_see_allocation for
 * each use of the C library's allocator, with the address that the call returns to. Afterwards
 * binding_check_allocations fails if a shared library allocated behind the user's malloc. */
void binding_see_allocation(const void *caller);
bool binding_check_allocations(gridlab_error *error);

/* Whether one of the checks has failed. */
bool binding_is_refused(void);
