/* A hunt in a contest package. It starts from the cases on which the subject is slowest, and tries
 * their generators with other seeds. Where a validator can tell what is valid, it also changes
 * their numbers. */
#pragma once

#include "bench/core/task/input_search.h"

InputSearch *package_search_new(const Task *task);
