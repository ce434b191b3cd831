/* Compiling a subject from a user's source file, in whichever language. */
#pragma once

#include "bench/core/compile/checkout.h"
#include "bench/core/subject/subject.h"

/* In a sanitizer's report, each frame of a stack is a line of this, a line's number and a path. */
#define SANITIZER_FRAME "gridlab-frame "

/* The subject has its kind, its language and a SourcePart. If the source does not compile it
 * becomes `unfit`, which is no failure. `checkout` is where the file lies, or NULL. */
bool source_subject_compile(Subject *subject, const char *path, Purpose purpose,
                            const Checkout *checkout, GError **error);
