/* Compiling a user's C or C++ file, as a program or as a library for the worker. */
#pragma once

#include "bench/core/compile/build_lines.h"
#include "bench/core/compile/checkout.h"
#include "bench/core/compile/language.h"

typedef struct NativeSource {
    const char *source;     /* absolute */
    const char *original;   /* the user's file, of which that may be a copy */
    const char *folder;     /* the program's own, whose other sources go with it; or NULL */
    Access *program_access; /* gets what the compiled files need */
    const Language *language;
    const char *recipe; /* 'CC FLAGS' from --build, which overrules the lines' compiler; or NULL */
    BuildLines lines;
    const char *kernel_flags; /* further words for its sources that are named *_kernel.c; or NULL */
    const Checkout *checkout; /* that the source lies in; or NULL */
    const char *flags;        /* after the language's own recipe; or NULL */
    bool lenient;             /* with data/lenient */
    bool is_library;
    Purpose purpose;
    /* The harness that is linked with the source, or NULL. In a program it has the `main`. Only its
     * paths and its language count. If it does not compile, that is a failure and not the source's
     * fault. */
    const struct NativeSource *harness;
} NativeSource;

/* The compiler and flags that were chosen for the source, or NULL if those are the language's own.
 */
static inline const char *native_chosen_recipe(const NativeSource *source) {
    return source->recipe != NULL ? source->recipe : source->lines.lines[LINE_COMPILER].words;
}

typedef struct {
    GStrv files;       /* one for each layout; NULL if it does not compile */
    char *layout_flaw; /* as in layouts.h; or NULL */
    char *messages;    /* the compiler's messages, if it does not compile */
    char *compiler, *flags;
    char *fingerprint;
    char *runtime; /* the library that a sanitized solver needs loaded first */
} Compiled;

void compiled_clear(Compiled *compiled);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Compiled, compiled_clear)

/* Finds out whether the source defines main. It searches the preprocessed text, so comments and
 * code that #if leaves out do not count. */
bool native_has_main(const NativeSource *source, bool *has_main, GError **error);

/* A source that the compiler refuses is no failure, and gets `messages`. A build that is to be
 * timed or counted is cached, and not compiled again while it is unchanged. */
bool native_compile(const NativeSource *source, Compiled *compiled, GError **error);
