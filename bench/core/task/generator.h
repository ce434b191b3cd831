/* A generator's command, and the input that it makes, in a folder or a package. */
#pragma once

#include "bench/core/task/helper_run.h"

/* The names in braces in a generator's command, each once, with `size` and `seed` among them. */
GStrv generator_names(char *const *command);

bool generator_takes(char *const *command, const char *name);

/* Whether any `generate` of a suite file takes that name. `any_output`, `compiler`, `flags` and
 * `libs` are then its parameters and no keys of gridlab's, since 2.0 let a suite use them so. */
bool generator_in_file_takes(const KeyFile *file, const char *name);

/* The order's command, with a value for each of those names. */
GStrv generator_fill_in(const InputOrder *order);

/* Gives the input its name and size, and marks it as temporary if the order is fleeting. `command`
 * is what generator_fill_in returned. */
void generator_label(Input *input, const InputOrder *order, char *const *command);

/* Runs the generator, and fails if that does not succeed. */
bool generator_run(HelperRun *helper, const Input *input, GError **error);

/* Runs the generator, and returns the input's bytes; or NULL after a failure. `beside` is as for an
 * OutputMaker. */
typedef GString *InputMaker(HelperRun *helper, const Input *input, const char *beside,
                            GError **error);

/* Gives a labelled input its file. One that is not temporary is made only if the cache lacks it. */
bool generator_obtain(HelperRun *helper, InputMaker *make, Input *input, GError **error);
