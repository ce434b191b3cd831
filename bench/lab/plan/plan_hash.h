/* A plan's hash, which --resume must match. It has a part for each thing that may have changed, so
 * that a refusal can say which did. */
#pragma once

#include "bench/lab/plan/case.h"

/* The hash of an array of Cases. `files_hash` covers the bytes of their input files. A new string.
 */
char *plan_hash_make(const GPtrArray *cases, const Choices *choices, const char *files_hash);

/* What differs between two hashes, such as "the programs and the build". A new string. */
char *plan_hash_describe_change(const char *earlier, const char *present);
