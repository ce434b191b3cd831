/* The answer to a suite's question, in words. Each function returns a new string. */
#pragma once

#include "bench/lab/analyze/question.h"

/* Where each side wins and by how much, where the lines cross, and on further lines the causes.
 * A ladder's answer is what each rung gains. */
char *conclusion_in_full(const Question *question);

/* Why each side wins where it does, one line for each that has counts. NULL if none has. */
char *conclusion_causes(const Question *question);

/* For a title, such as "plan wins on all 3 inputs, by 2.00× to 40.0×". It leaves out ladders. */
char *conclusion_in_short(const Question *question);
