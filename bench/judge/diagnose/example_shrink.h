/* Looking for a smaller input of a folder that shows the same fault. */
#pragma once

#include "bench/judge/check/examples.h"

/* Whether a candidate shows the fault. */
typedef bool ShowsFault(void *context, const Example *candidate, GError **error);

/* Generates inputs with a smaller size, and then with smaller whole numbers for the parameters, in
 * a fixed order. `*smallest` becomes the smallest that shows the fault, or stays NULL. The folder
 * has not promised to take those values, so one that its own programs fail on is passed over. */
bool examples_shrink(const Examples *examples, const Example *failing, ShowsFault *shows_fault,
                     void *context, Example **smallest, GError **error);
