/* A package's checkers, and the comparison that holds where it has none. */
#pragma once

#include "bench/core/task/checker.h"

/* The exit statuses by which a validator or a checker accepts and refuses. */
enum { STATUS_VALID = 42, STATUS_NOT_VALID = 43 };

/* As in TaskKind. An output must pass every checker. */
bool package_output_rules(const Task *task, const Input *input, OutputRules *rules, GError **error);
bool package_run_checkers(const Task *task, const Input *input, CheckedFiles files,
                          Acceptance *acceptance, GError **error);
bool package_append_checker_key(const Task *task, const Input *input, GString *key, GError **error);

/* Reads the comparison of a package without a checker from arguments such as `float_tolerance
 * 1e-6`. */
bool comparison_of_package(char *const *arguments, WordComparison *comparison, GError **error);
