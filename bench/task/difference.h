/* Comparing an output with an answer, word by word. A word is any bytes between white space. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* With a tolerance above 0, two numbers also match if they differ by at most that, or by at most
 * that share of the answer's. */
bool outputs_match(GBytes *answer, const GString *output, double tolerance);

/* For two that do not match: "gave '3' where the answer is '4'", or the first word that differs
 * if they are long. `whose` stands for "the answer". A new string that is fit to print. */
char *difference_describe(GBytes *answer, const GString *output, double tolerance,
                          const char *whose);
