/* A folder's checker. It is given the input, the output and the answer, and exits with 0 if the
 * output is right, and with 1 or 2 if it is wrong. */
#pragma once

#include "bench/core/task/folder.h"

/* As in FolderKind. */
bool folder_output_rules(const Folder *folder, const Input *input, OutputRules *rules,
                         GError **error);
bool folder_run_checker(Folder *folder, const Input *input, CheckedFiles files,
                        Acceptance *acceptance, GError **error);
bool folder_append_checker_key(Folder *folder, const Input *input, GString *key, GError **error);
