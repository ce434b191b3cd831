/* For the tests of explain. */
#pragma once

#include <stdlib.h>

#include "tests/support/programs.h"

static inline void need_valgrind(void) {
    need_tool("valgrind");
    const char *facts = shell(0, "gridlab-gbench --describe");
    if (strstr(facts, "callgrind=yes") == NULL) {
        const bool sanitized = strstr(facts, "-fsanitize") != NULL;
        assert_true(sanitized || g_getenv("GRIDLAB_ALL_TOOLS") == NULL);
        skip();
    }
}

/* A number of a CSV file, by its row below the header and its column, both from 1. */
static inline double figure(const char *file, int row, int column) {
    return strtod(shell(0, "sed -n %dp %s | cut -d, -f%d", row + 1, file, column), NULL);
}
