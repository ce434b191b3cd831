/* An instance is the parsed input of a built-in problem. These functions wrap the library's for the
 * lab. Running out of memory for one of these small inputs ends the program, as it does anywhere in
 * GLib. */
#pragma once

#include "bench/core/base/failure.h"
#include "engine/problem.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Instance, gridlab_instance_free)

/* Returns what a generator or `copy` has made, and ends the program if that is NULL. */
Instance *instance_required(Instance *instance);

/* Returns the instance as the text of an input file. */
GString *instance_text(const Instance *instance);

Instance *instance_copy(const Instance *instance);

/* Writes the instance to a file of the scratch folder. Unlike file_write, it uses no temporary
 * file. */
bool instance_write(const Instance *instance, const char *path, GError **error);

/* Returns the paths of the problem's saved cases, and then of the hardest inputs found. Returns
 * NULL after a failure. */
GPtrArray *instance_saved_paths(const Problem *problem, GError **error);
Instance *instance_load(const Problem *problem, const char *path, GError **error);
