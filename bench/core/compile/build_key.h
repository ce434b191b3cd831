/* What goes into a build of C or C++, so that the cache never serves one that is stale. */
#pragma once

#include "bench/core/compile/program_files.h"

typedef struct {
    char *fingerprint; /* the same in every checkout whose code is the same */
    char *key;         /* for the cache; NULL if the build may read what the key cannot cover */
    char *stamps;      /* changes when a file is saved, also with the text that it had before */
    /* a file of the work tree that an old revision's build would read; or NULL */
    char *leak;
} BuildKey;

/* Works out the key of one build. `settings` is a text with whatever else decides the result.
 * `texts` are the paths of the preprocessed sources. `checkout` may be NULL. Start from `BuildKey
 * key = {0}`. */
bool build_key_take(BuildKey *key, const Recipe *recipe, const ProgramFiles *files,
                    const char *settings, char *const *texts, const Checkout *checkout,
                    GError **error);

void build_key_clear(BuildKey *key);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BuildKey, build_key_clear)
