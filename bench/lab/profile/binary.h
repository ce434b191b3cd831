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

/* What is no ELF file, such as "[vdso]", has no segments and no functions. */
Binary *binary_open(const char *path, GError **error);
void binary_free(Binary *binary);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Binary, binary_free)

/* The address that its symbols use for that offset in the file, or 0. */
uint64_t binary_address(const Binary *binary, uint64_t offset);

/* Or NULL. */
const Function *binary_function_at(const Binary *binary, uint64_t address);

/* The place of an address in the sources. Without line tables, the file is NULL. */
typedef struct Origin {
    char *file;
    uint32_t line;
    struct Origin *inlined_at; /* the call that this code was inlined at; or NULL */
} Origin;

/* An array of Origin, with one for each uint64_t of `addresses`. NULL after a failure. */
GArray *binary_origins(const char *path, const GArray *addresses, GError **error);

/* The file of the function that the code was inlined in, or else its own. */
const char *origin_function_file(const Origin *origin);

typedef struct {
    uint64_t address;
    uint64_t target; /* if it is a branch to a fixed address; or 0 */
    char *text;
} Instruction;

/* An array of Instruction. NULL after a failure. */
GArray *binary_disassemble(const Binary *binary, const Function *function, GError **error);
