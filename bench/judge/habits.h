/* Habits of input and output that fail a program whose simulation may be right. */
#pragma once

#include "bench/judge/batch.h"
#include "bench/judge/cause.h"

/* `failed` is the program's first failure in the batch. Leaves `cause` alone if none fits. */
bool habits_find(const Batch *batch, const Trial *failed, Cause *cause, GError **error);
