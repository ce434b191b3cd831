/* Compiling a user's C or C++ file, as a program or as a library for the worker. */
#pragma once

#include "bench/core/compile/checkout.h"
#include "bench/core/compile/language.h"

typedef struct NativeSource {
    const char *source;     /* absolute */
    const char *original;   /* the user's file, of which that may be a copy */
    const char *folder;     /* the program's own, whose other sources go with it; or NULL */
    Access *program_access; /* gets what the compiled files need */
    const Language *language;
    const char *recipe;       /* 'CC FLAGS', or NULL for the language's own */
    const Checkout *checkout; /* that the source lies in; or NULL */
    const char *flags;        /* after the language's own recipe; or NULL */
    bool lenient;             /* with data/lenient */
    bool is_library;
    Purpose purpose;
    /* Is linked with it, and has the `main` of a program; or NULL. Only its paths and its language
     * count. If it does not compile, that is a failure and not the source's fault. */
    const struct NativeSource *harness;
} NativeSource;

typedef struct {
    GStrv files;       /* one for each layout; NULL if it does not compile */
    char *layout_flaw; /* as in layouts.h; or NULL */
    char *messages;    /* the compiler's, if it does not */
    char *compiler, *flags;
    char *fingerprint;
    char *runtime; /* the library that a sanitized solver needs loaded first */
} Compiled;

void compiled_clear(Compiled *compiled);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Compiled, compiled_clear)

/* Goes by the text without its comments, and without what the preprocessor leaves out. */
bool native_has_main(const NativeSource *source, bool *has_main, GError **error);

/* What is timed or counted is kept in the cache, and not compiled again while it is unchanged. */
bool native_compile(const NativeSource *source, Compiled *compiled, GError **error);
