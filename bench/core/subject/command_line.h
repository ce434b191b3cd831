/* A program that a user gives as a quoted command. */
#pragma once

#include "bench/core/subject/subject.h"

/* Splits the program's name into words as a shell would, but expands nothing. */
bool command_line_open(Subject *program, GError **error);
