/* A folder's inputs: any file as it is, and what its generators print. */
#pragma once

#include "bench/task/task.h"

/* As in TaskKind. */
bool folder_generate(const Task *task, const InputOrder *order, Input *input, GError **error);
bool folder_take_file(const Task *task, const char *path, Input *input, GError **error);

/* The names in braces in a generator's command, each once, with `size` and `seed` among them. */
GStrv generator_names(char *const *command);

bool generator_takes(char *const *command, const char *name);

/* The order's command, with a value for each of those names. */
GStrv generator_fill_in(const InputOrder *order);

/* "the input of 'WORDS'", as a new string. */
char *generator_describe(char *const *words);

/* Adds the generator's code, and the files that its command names. Fails if it does not compile. */
bool generator_checksum(const Task *task, char *const *command, GChecksum *checksum,
                        GError **error);
