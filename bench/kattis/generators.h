/* BAPCtools' generators/generators.yaml: which cases there are, and how each is made. */
#pragma once

#include "bench/kattis/package.h"

/* Adds those cases to the package, and finds every generator. The file may also hold what a group's
 * test_group.yaml or a case's NAME.yaml would. Each such Node goes into `settings`, under a new
 * string with the name of its group or case. */
bool generators_read(Package *package, GHashTable *settings, GError **error);
