#include "bench/core/base/range.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "engine/error.h"

/* strtoull would take a negative number for a huge one. */
bool range_parse_whole(const char *name, const char *text, WholeRange range, uint64_t *value,
                       gridlab_error *error) {
    char *end = NULL;
    errno = 0;
    const uint64_t parsed = strtoull(text, &end, 10);
    const bool is_whole = end != text && *end == '\0' && errno == 0 && strchr(text, '-') == NULL;
    if (!is_whole || parsed < range.least || parsed > range.most) {
        error_set(error, GRIDLAB_BAD_ARGUMENT,
                  "%s must be a whole number from %" PRIu64 " to %" PRIu64 ", not '%.60s'", name,
                  range.least, range.most, text);
        return false;
    }
    *value = parsed;
    return true;
}

/* gridlab never leaves the C locale, so the decimal mark is a point. */
bool range_parse_number(const char *name, const char *text, NumberRange range, double *value,
                        gridlab_error *error) {
    char *end = NULL;
    const double parsed = strtod(text, &end);
    const bool is_inside = parsed >= range.least && parsed <= range.most; /* and not NAN */
    if (end == text || *end != '\0' || !is_inside) {
        error_set(error, GRIDLAB_BAD_ARGUMENT, "%s must be a number from %.9g to %.9g, not '%.60s'",
                  name, range.least, range.most, text);
        return false;
    }
    *value = parsed;
    return true;
}
