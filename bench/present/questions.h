/* The answer to a suite's question, from every workload that asks it. */
#pragma once

#include "bench/analyze/series.h"

/* `asking` holds those Series. A new string: where each side wins and by how much, where the lines
 * cross, and the cause if there are counts. A ladder's answer is what each rung gains. */
char *question_answer(const GPtrArray *asking);
