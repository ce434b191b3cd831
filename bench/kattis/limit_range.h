/* How far a package's submissions are from its time limit, and which limits would do. */
#pragma once

#include "bench/core/base/format.h"
#include "bench/kattis/verification.h"

/* Such as "1.20 s", or "over 3.00 s" if it was cut off. */
Formatted cpu_time_text(const CpuTime *time);

/* The same as a share of the limit, such as "40%". */
Formatted cpu_time_share(const CpuTime *time, double limit);

/* Each is a new string of sentences. */

/* The limit, and where it comes from. */
char *limit_describe(const Verification *verification);

/* The limits that separate the accepted from the too slow, in one sentence. */
char *limit_range_headline(const Verification *verification);

/* Those of them that keep the package's margins; or "". */
char *limit_range_margins(const Verification *verification);

/* Both. */
char *limit_range_describe(const Verification *verification);
