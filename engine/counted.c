#include "engine/counted.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

Formatted format_count(uint64_t count) {
    uint64_t unit = 1;
    while (count / unit >= 1000) {
        unit *= 1000;
    }
    Formatted result;
    size_t length = (size_t)sprintf(result.text, "%" PRIu64, count / unit);
    for (unit /= 1000; unit > 0; unit /= 1000) {
        length += (size_t)sprintf(result.text + length, ",%03" PRIu64, count / unit % 1000);
    }
    return result;
}

Formatted counted(uint64_t count, const char *noun) {
    Formatted result = format_count(count);
    const size_t length = strlen(result.text);
    snprintf(result.text + length, sizeof result.text - length, " %s%s", noun,
             count == 1 ? "" : "s");
    return result;
}
