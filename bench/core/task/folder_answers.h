/* A folder's answers: the saved one, else the reference's, else that on which the variants agree.
 */
#pragma once

#include "bench/core/task/folder.h"

/* The hook `solve`. */
bool folder_solve(const Task *task, const Input *input, Rules rules, double seconds, Answer *answer,
                  GError **error);
