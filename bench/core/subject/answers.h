/* A built-in problem's answer as numbers, and as text. */
#pragma once

#include "bench/core/subject/outcome.h"
#include "engine/problem.h"

/* The result has no numbers unless the output is one to four whole numbers, written as a judge
 * expects them. */
gridlab_answer answer_parse(const GString *output);

/* The numbers with spaces between, as a new string. */
char *answer_format(const gridlab_answer *answer);

/* Whether the answer's numbers are there in order, among other words. */
bool answer_is_buried(const gridlab_answer *expected, const GString *output);
