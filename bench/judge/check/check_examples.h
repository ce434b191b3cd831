/* Putting a subject through a folder's examples, and finding a small one that it fails. */
#pragma once

#include "bench/judge/check/examples.h"
#include "bench/judge/check/judgement.h"

/* Fills in all of the judgement but its subject, which compiles. Several threads may call it. */
bool check_examples(const Examples *examples, const Subject *subject, Judgement *judgement,
                    GError **error);
