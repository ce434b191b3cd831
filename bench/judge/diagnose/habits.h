/* Habits of input and output that fail a program whose simulation may be right. */
#pragma once

#include "bench/judge/check/batch.h"
#include "bench/judge/diagnose/likely_cause.h"

/* `failed` is the program's first failure in the batch. Leaves `cause` alone if none fits. */
bool habits_find(const Batch *batch, const Trial *failed, LikelyCause *cause, GError **error);
