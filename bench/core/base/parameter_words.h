/* Plain words for the parameters of the built-in problems, such as "16×16 blocks" for level 4. A
 * results file has only the names and the numbers. */
#pragma once

/* What the parameter's values count, such as "blocks". NULL if the problem has no words for it. */
const char *parameter_noun(const char *problem, const char *name);

/* The value as it stands before that noun, as a new string. NULL if the number itself does. */
char *parameter_describe(const char *problem, const char *name, double value);
