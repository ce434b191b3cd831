/* An executable or a library: its functions and source lines through core/libexec/symbolizer.c, and
 * its instructions through objdump. */
#pragma once

#include <stdint.h>

#include "bench/core/base/failure.h"

typedef struct {
    char *name;
    uint64_t start, end;
} Function;

typedef struct {
    char *path;
    GArray *segments;  /* where the parts of the file are loaded */
    GArray *functions; /* of Function, by their starts; if it is stripped, those that it exports */
} Binary;

/* A path that is not an ELF file, such as "[vdso]", gives a Binary with no segments and no
 * functions. */
Binary *binary_open(const char *path, GError **error);
void binary_free(Binary *binary);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Binary, binary_free)

/* Converts an offset in the file to the address that the binary's symbols use. Returns 0 if that
 * part of the file is not loaded. */
uint64_t binary_address(const Binary *binary, uint64_t offset);

/* Returns the function that contains the address, or NULL. */
const Function *binary_function_at(const Binary *binary, uint64_t address);

/* The place of an address in the sources. Without line tables, the file is NULL. */
typedef struct Origin {
    char *file;
    uint32_t line;
    struct Origin *inlined_at; /* the call that this code was inlined at; or NULL */
} Origin;

/* An array of Origin, with one for each uint64_t of `addresses`. NULL after a failure. */
GArray *binary_origins(const char *path, const GArray *addresses, GError **error);

/* Returns the source file of the outermost function that the code was inlined in. For code that was
 * not inlined, that is the origin's file. */
const char *origin_function_file(const Origin *origin);

typedef struct {
    uint64_t address;
    uint64_t target; /* if it is a branch to a fixed address; or 0 */
    char *text;
} Instruction;

/* An array of Instruction. NULL after a failure. */
GArray *binary_disassemble(const Binary *binary, const Function *function, GError **error);
