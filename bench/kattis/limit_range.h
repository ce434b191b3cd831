/* How far a package's submissions are from its time limit, and which limits would do. */
#pragma once

#include "bench/core/base/format.h"
#include "bench/kattis/verification.h"

/* Such as "1.20 s", or "over 3.00 s" if it was cut off. */
Formatted cpu_time_text(const CpuTime *time);

/* That time as a share of the limit, such as "40%". */
Formatted cpu_time_share(const CpuTime *time, double limit);

/* Each function below returns whole sentences, as a new string. */

/* The limit, and where it comes from. */
char *limit_describe(const Verification *verification);

/* The limits that separate the accepted from the too slow, in one sentence. */
char *limit_range_headline(const Verification *verification);

/* The narrower range that also keeps the package's margins on both sides. The string is empty if
 * there is no range to narrow. */
char *limit_range_margins(const Verification *verification);

/* The headline, followed by the margins. */
char *limit_range_describe(const Verification *verification);
