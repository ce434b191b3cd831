/* Opening a user's program: a source file, an executable or a quoted command. */
#pragma once

#include "bench/subject/subject.h"

/* Builds a source file in the scratch folder. One that does not compile is not a failure. */
Subject *program_open(const Problem *problem, const char *given, GError **error);
