/* Numbers from a command line or a suite, within their limits. Needs only libc. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "gridlab.h"

typedef struct {
    uint64_t least, most;
} WholeRange;

typedef struct {
    double least, most;
} NumberRange;

/* `name` is what the message calls the value, such as "--rounds". `error` may be NULL. After a
 * failure `*value` is unchanged. */
bool range_parse_whole(const char *name, const char *text, WholeRange range, uint64_t *value,
                       gridlab_error *error);
bool range_parse_number(const char *name, const char *text, NumberRange range, double *value,
                        gridlab_error *error);
