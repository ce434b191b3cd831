/* The functions of a linked ELF file, from its symbol table. */
#pragma once

#include <stdint.h>

#include "bench/core/base/failure.h"

typedef struct {
    char *name;
    uint64_t address;
} Symbol;

/* An array of Symbol, in the table's order. It is empty if the file is stripped, or is not ELF of
 * this machine's word size. NULL after a failure. */
GArray *symbols_read_functions(const char *path, GError **error);

/* The functions that the file takes from shared libraries, in the same form. A static program has
 * none. */
GArray *symbols_read_imports(const char *path, GError **error);
