/* A hunt for time in a problem's folder. It tries the workloads' generators with other seeds, and
 * with each setting of their parameters. */
#pragma once

#include "bench/tools/hunt/hunt.h"

/* The hook `plan_hunt`. */
bool folder_plan_hunt(Hunt *hunt, GError **error);
