/* The built-in variants as a suite's `compiler` has built them (core/subject/rebuild.h). Each of
 * the libraries is one layout, and all of them stay loaded. */
#pragma once

#include "variants/variant.h"

/* Replaces `*variant` by the one of the same name in that library. */
gridlab_status rebuilt_find(const char *library, const Variant **variant, gridlab_error *error);
