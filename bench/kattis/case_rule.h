/* One rule of generators.yaml, which says how a case is made. */
#pragma once

#include "bench/kattis/package.h"

/* What a case takes from its groups. */
typedef struct {
    const char *solution; /* its path, from the package's top; or NULL */
    const char *salt;
    uint32_t tries;
} Inherited;

/* Replaces each inherited value for which the rule, of a group or a case, has a key of its own. */
bool case_rule_inherit(Inherited *inherited, const Node *rule, GError **error);

/* Of int64_t: the {count} of each case that the rule makes. Without `count` that is only 1. NULL
 * after a failure. */
GArray *case_rule_counts(const Node *rule, GError **error);

/* Fills in a case that has only its name. */
bool case_rule_read(Package *package, TestCase *test_case, const Node *rule, int64_t count,
                    Inherited inherited, GError **error);

/* Fills in a case that has only its name, with the rule of another case. */
void case_rule_copy(TestCase *test_case, const TestCase *original);

/* The command that a rule would need for these words, with quotes where they matter. A new string.
 */
char *command_join(char *const *words);
