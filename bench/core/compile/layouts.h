/* Placing the same machine code at four sets of addresses.
 *
 * The same loop can be a tenth faster or slower by where it lies within a cache line. Functions
 * start at multiples of 16 bytes, so there are four such places. Code that will be timed is linked
 * once for each, and a round takes the mean over the four.
 *
 * Padding in front of the object is not enough: one function or loop that is aligned to 64 bytes
 * makes the linker round it away. So the padding goes into the assembly, in front of each function.
 * In layout k it ends 16 k bytes into a cache line, whatever came before. The function's own
 * alignment follows the padding, and so still holds. Either way no edit elsewhere can change the
 * places that a function meets. */
#pragma once

#include <stdint.h>

#include "bench/core/base/failure.h"

enum { LAYOUT_COUNT = 4 };

/* Writes one layout of the assembly files into the scratch folder. Returns the words that give it
 * to the compiler for linking, or NULL after a failure. */
GStrv layout_write(char *const *assemblies, uint32_t layout, GError **error);

/* Looks up the functions of the assembly files in the linked file of each layout. If they are not
 * where they should be, `*flaw` says why, as a new string that can follow the source's name. */
bool layouts_verify(char *const *assemblies, char *const *linked, char **flaw, GError **error);
