/* Who is ahead in a case, in words. */
#pragma once

#include "bench/lab/analyze/results.h"

/* "tie", "too few rounds" and so on. Empty for a clear lead. */
const char *lead_describe(const Lead *lead);

/* Of all that are ahead, as in "plan and simd". */
void lead_append_names(const Lead *lead, GString *text);

/* Such as "plan wins: it takes 2 ms, and is 40× as fast as grid (95% interval 38 to 41)." */
void lead_append(const CaseResult *case_result, GString *text);

/* The same for a title: "plan is 40.0× as fast as grid". A new string. */
char *lead_in_short(const CaseResult *case_result);
