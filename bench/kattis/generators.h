/* BAPCtools' generators/generators.yaml: which cases there are, and how each is made. */
#pragma once

#include "bench/kattis/package.h"

/* Adds those cases to the package, and finds every generator. `settings` gets the Node that stands
 * for a group's test_group.yaml or a case's NAME.yaml, by its name as a new string. */
bool generators_read(Package *package, GHashTable *settings, GError **error);

/* A case with nothing but its name, which is new. NULL if the package has too many. */
TestCase *generators_add_case(Package *package, const char *name, GError **error);
