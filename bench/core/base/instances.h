/* Instances as the lab handles them. Running out of memory for one of these small inputs ends
 * the program, as it does anywhere in GLib. */
#pragma once

#include "bench/core/base/failure.h"
#include "engine/problem.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Instance, gridlab_instance_free)

/* Passes on what a generator or `copy` returned, if it is not NULL. */
Instance *instance_required(Instance *instance);

/* As an input file. */
GString *instance_text(const Instance *instance);

Instance *instance_copy(const Instance *instance);

/* Straight into a file of the scratch folder. */
bool instance_write(const Instance *instance, const char *path, GError **error);

/* The saved cases and then the hardest inputs found, as paths. NULL after a failure. */
GPtrArray *instance_saved_paths(const Problem *problem, GError **error);
Instance *instance_load(const Problem *problem, const char *path, GError **error);
