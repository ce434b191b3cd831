/* Building a subject again, with another compiler or linked in another way.
 *
 * A user's C or C++ is opened anew. A built-in variant is compiled from the sources in
 * share/gridlab/source, by the same steps and into the same four layouts as a user's code. One such
 * build holds all the variants of its problem. It is linked with the archives in libexec/gridlab,
 * which have the rest of libgridlab. */
#pragma once

#include "bench/core/subject/subject.h"

typedef struct {
    const Subject *subject;
    Timer timer;
    BuildLine compiler; /* without words, it keeps the one that it has */
    bool is_dynamic;    /* as in BuildLines */
} Rebuild;

/* Returns a new string that is the same for all rebuilds that one build can serve. Returns NULL if
 * the subject stays as it is: it is built so already, --build or --make has built it, or it is
 * neither C, C++ nor a built-in variant. */
char *rebuild_key(Rebuild rebuild);

/* Makes the build, for a rebuild that has a key. NULL after a failure. */
Subject *rebuild_make(Rebuild rebuild, GError **error);

/* Returns a new reference to the subject as it runs from a build with its key. */
Subject *rebuild_apply(const Subject *subject, const Subject *made);
