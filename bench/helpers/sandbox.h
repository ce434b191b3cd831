/* Confining a program, with Landlock and seccomp. Neither needs root, and nothing can lift them.
 * docs/sandbox.md says what they promise. */
#pragma once

#include "bench/helpers/orders.h"

/* Confines this process and all that it starts. It may then use its standard streams, change what
 * is in `folder`, and do what the orders' words `read`, `list` and `write` allow for their paths.
 * False after a failure, with errno set. */
bool sandbox_enter(const Orders *orders, const char *folder);
