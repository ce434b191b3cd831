/* Comparing an output with an answer, word by word. A word is any bytes between white space. */
#pragma once

#include "bench/core/base/failure.h"

/* All 0 asks for the same words. */
typedef struct {
    /* If so, two numbers also match if they differ by at most `absolute`, or by at most `relative`
     * times the answer's. */
    bool has_tolerance;
    double absolute, relative;
    bool ignores_case; /* of ASCII letters */
    bool heeds_spaces; /* the white space must be the same too, also at the ends */
} WordComparison;

static const WordComparison SAME_WORDS = {0};

bool outputs_match(GBytes *answer, const GString *output, WordComparison comparison);

/* For two that do not match: "gave '3' where the answer is '4'", or the first word that differs
 * if they are long, with any tolerance that held for it. `whose` stands for "the answer". A new
 * string that is fit to print. */
char *difference_describe(GBytes *answer, const GString *output, WordComparison comparison,
                          const char *whose);
