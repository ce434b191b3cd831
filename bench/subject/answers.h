/* Comparing what a program printed with the answer, word by word. */
#pragma once

#include "bench/subject/outcome.h"
#include "engine/problem.h"

/* It has no numbers unless the output is one to four whole numbers, written as a judge expects
 * them. */
gridlab_answer answer_parse(const GString *output);

/* The numbers with spaces between, as a new string. */
char *answer_format(const gridlab_answer *answer);

/* For an outside program. `*note` is set if the answer is accepted although it differs. */
bool answer_accepts(const Problem *problem, const gridlab_answer *expected,
                    const gridlab_answer *given, const char **note);

/* Turns an outcome that is OK into OUTCOME_WRONG, with both answers, unless `given` is accepted. */
void answer_judge(const Problem *problem, const gridlab_answer *expected,
                  const gridlab_answer *given, Outcome *outcome, const char **note);

/* Whether the answer's numbers are there in order, among other words. */
bool answer_is_buried(const gridlab_answer *expected, const GString *output);
