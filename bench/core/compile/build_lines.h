/* The lines of a suite file that say how C and C++ are built: `compiler`, `flags`, `libs` and
 * `sources`. Their words are added to a recipe (recipe.h), so they need no compiling of their own.
 */
#pragma once

#include "bench/core/base/key_file.h"

/* Both texts last as long as the process, and equal ones are the same pointer. */
typedef struct {
    /* Quoted as for a shell, with every path made absolute. NULL if there is no such line. */
    const char *words;
    const char *place; /* as from keys_place; NULL for words that gridlab has added itself */
} BuildLine;

/* In the order in which they go to the compiler. A variant's own do not go to its harness. */
typedef enum {
    LINE_COMPILER,
    LINE_FLAGS,
    LINE_OWN_FLAGS,
    LINE_OWN_SOURCES,
    LINE_OWN_LIBS,
    LINE_LIBS,
    BUILD_LINE_COUNT
} BuildLineKind;

typedef struct {
    BuildLine lines[BUILD_LINE_COUNT];
    bool is_dynamic; /* a program is linked dynamically, because a rival has to be */
} BuildLines;

/* The key that such a line has in a suite file. */
const char *build_line_key(BuildLineKind kind);

/* Reads any line but `compiler`. Paths are relative to the suite file, and one that leads nowhere
 * is refused. */
BuildLine build_line_read(Keys *keys, BuildLineKind kind);

/* One item of the list `compiler`. */
typedef struct {
    const char *as_written;
    BuildLine line;
    bool is_installed;
} ListedCompiler;

/* Returns an array of ListedCompiler, which is empty if there is no such key. */
GArray *build_lines_read_compilers(Keys *keys);

/* The words of every line but `compiler`, as a new string. It is empty if there are none. */
char *build_lines_join(const BuildLines *lines);

/* The lines that serve every program of a folder. */
BuildLines build_lines_common(const BuildLines *lines);
