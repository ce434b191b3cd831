/* A user's source file, in the encoding that compilers expect. */
#pragma once

#include "bench/core/base/failure.h"

/* The caller frees these. */
typedef struct {
    char *path;           /* the file itself, or a lasting copy of it in UTF-8 */
    GString *text;        /* without a byte-order mark */
    const char *saved_as; /* the file's encoding, if there is a copy */
} SourceFile;

bool source_open(const char *path, SourceFile *source, GError **error);
void source_clear(SourceFile *source);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SourceFile, source_clear)
