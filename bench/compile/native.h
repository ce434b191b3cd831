/* Building a user's C or C++ file, as a program or as a solver's library.
 *
 * The same loop can be a tenth faster or slower by where it lies within a cache line. Functions
 * start at multiples of 16 bytes, so there are four such places. Code that will be timed is linked
 * four times, shifted by one place each time, and a round takes the mean over the four. Whatever
 * an edit pushes along then meets the same four places as before. */
#pragma once

#include "bench/compile/git.h"
#include "bench/compile/language.h"

enum { NATIVE_LAYOUTS = 4 };

typedef struct {
    const char *source; /* absolute */
    const Language *language;
    const char *recipe;       /* 'CC FLAGS', or NULL for the language's own */
    const Checkout *checkout; /* that the source lies in; or NULL */
    const char *headers;      /* the folder of its own, if it is a copy; or NULL */
    const char *flags;        /* after the language's own recipe; or NULL */
    bool lenient;             /* with data/lenient */
    bool is_solver;
    Purpose purpose;
} NativeSource;

typedef struct {
    GStrv files;    /* one for each layout; NULL if it does not compile */
    char *messages; /* the compiler's, if it does not */
    char *compiler, *flags;
    char *fingerprint;
    char *runtime; /* the library that a sanitized solver needs loaded first */
} NativeBuild;

void native_build_clear(NativeBuild *build);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NativeBuild, native_build_clear)

/* What is timed or counted is kept in the cache, and not built again while it is unchanged. */
bool native_build(const NativeSource *source, NativeBuild *build, GError **error);
