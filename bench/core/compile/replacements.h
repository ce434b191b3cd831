/* The functions of the system's libraries that a user's library defines itself.
 *
 * In a program, such a function also serves the system's libraries: std::string gets its memory
 * from the program's operator new. In the worker those libraries are already bound to the system's
 * functions, and must stay so, since the user's library is unloaded after each pass. So a library
 * that replaces anything that the C++ library calls is linked with a private copy of that library.
 * The C library cannot be copied. data/runners/replacements.c stands in for a few of its functions,
 * and lab/worker/binding.h refuses the code that would need more. */
#pragma once

#include <stdbool.h>

#include "bench/core/base/failure.h"

typedef struct {
    bool has_malloc;               /* or free, calloc or realloc */
    bool has_operator_new;         /* or delete, in any form that a program may replace */
    bool is_called_by_cpp_library; /* the C++ library calls one of the replaced functions */
} Replacements;

/* These are flags for the trial link that replacements_find reads. They keep the library from being
 * stripped, and keep an allocator that -flto or --gc-sections would drop for want of a caller. The
 * list ends with NULL. */
extern const char *const replacements_trial_flags[];

/* `cpp_compiler` is NULL if the library has no C++ in it. */
bool replacements_find(const char *library, const char *cpp_compiler, Replacements *found,
                       GError **error);
