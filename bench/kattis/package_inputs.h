/* A package's inputs. An order's command is a case's name, or else a generator with any arguments,
 * whose output the validators must then accept. */
#pragma once

#include "bench/core/task/folder.h"
#include "bench/kattis/package.h"

/* As in TaskKind. */
bool package_generate(const Task *task, const InputOrder *order, Input *input, GError **error);
bool package_take_file(const Task *task, const char *path, Input *input, GError **error);

/* For the hooks `read_command` and `generator_key`. */
char *package_object_to_command(const Folder *folder, char *const *command);
char *package_generator_key(const Task *task, char *const *command, GError **error);

/* A case's input: the one in data/, or else what its rule makes. NULL after a failure. */
Input *package_case_input(const Task *task, const TestCase *test_case, GError **error);

/* For a case that has both a file in data/ and a rule. Sets `*differs` if the rule makes another
 * input. */
bool package_compare_saved(const Task *task, const Input *saved, bool *differs, GError **error);

/* The command with a seed in place of SEED_WORD. */
GStrv command_with_seed(char *const *command, uint64_t seed);
