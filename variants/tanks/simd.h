/* The `simd` variant of tanks, for a variant that takes a row over from it. */
#pragma once

#include "variants/variant.h"

extern const Variant tanks_simd;

/* The fish of each tank, between rounds. */
const uint32_t *tanks_simd_row(const void *state);
