/* Whether an output is right in a folder or a package: by its checker, or word by word. */
#pragma once

#include "bench/core/task/folder.h"

/* How an output is told from a wrong one, as the hook `output_rules` gives it for an input. */
struct OutputRules {
    bool has_checker;
    WordComparison comparison; /* if it has none */
};

/* The paths that the hook `run_checker` hands to the checker, besides the input's. */
struct CheckedFiles {
    const char *answer, *output;
    const char *doubt; /* unless NULL, a refusal is the checker's failure, and this says why */
};

/* The hook `accepts`. */
bool checker_accepts(const Task *task, const Input *input, const Answer *given_answer,
                     const GString *output, Acceptance *acceptance, GError **error);

/* For the hook `confirm_refusal`. Fails unless the checker accepts the right answer as an output.
 * Where there is no answer, the checker must have accepted some other output. */
bool checker_show_working(const Task *task, const Input *input, GBytes *given_answer,
                          const GString *output, GError **error);

/* Adds to a cache's key all that a verdict depends on, besides the input, the answer and the
 * output. The hook `append_checker_key` adds the checker's part. */
bool checker_append_key(const Task *task, const Input *input, GString *key, GError **error);

/* "was refused by the checker", with the start of the first line that it said. A new string. */
char *checker_complaint(const char *said);
