/* A program that a user gives as a quoted command. */
#pragma once

#include "bench/core/subject/subject.h"

/* Whether the command has anything that only a shell understands, such as a pipe, a pattern of file
 * names, a variable or a word like `cd`. */
bool command_line_needs_shell(const char *text);

/* Makes the program run that command: under the shell of its CommandOptions, or else split into
 * words as a shell would, with nothing expanded. `file` is the executable that FILE_NAME stands for
 * in it, or NULL. */
bool command_line_open(Subject *program, const char *text, const char *file, GError **error);

/* For --make, --against and --history, where `given` is a file or a command that starts with one.
 * Returns that file as a new string. */
char *command_line_file(const char *given);

/* Returns such a command with FILE_NAME in braces wherever it names that file, as a new string.
 * Returns NULL if `given` is the file alone. */
char *command_line_around_file(const char *given);
