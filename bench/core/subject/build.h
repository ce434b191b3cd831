/* A build of gridlab whose programs can be timed: this one, or the one of `--against`. */
#pragma once

#include "bench/core/base/failure.h"

typedef struct {
    char *gbench, *solve; /* paths */
    char *fingerprint;    /* changes with any change to the code */
    GHashTable *facts;    /* from gridlab-gbench --describe */
} Build;

/* `folder` holds bin/. NULL after a failure, as when its worker has another protocol. */
Build *build_open(const char *folder, GError **error);
void build_free(Build *build);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Build, build_free)

/* `key` is "compiler", "flags" or "commit". An unknown fact is "", and never NULL. */
const char *build_fact(const Build *build, const char *key);

/* Returns "variant", "peer" or "floor", or "" if the build has nothing of that name. Only a peer
 * needs the `phase`. */
const char *build_role(const Build *build, const char *problem, const char *name,
                       const char *phase);
