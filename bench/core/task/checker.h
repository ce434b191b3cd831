/* Whether an output is right in a folder or a package: by its checker, or word by word. */
#pragma once

#include "bench/core/task/folder.h"

/* As `accepts` in TaskKind. */
bool checker_accepts(const Task *task, const Input *input, GBytes *given_answer,
                     const GString *output, Acceptance *acceptance, GError **error);

/* Call before an output is called wrong. A folder's checker that does not even start exits as one
 * that refuses does, so this fails unless it accepts the right answer. Where that is NULL, the
 * checker must have accepted some other output. */
bool checker_confirm_refusal(const Task *task, const Input *input, GBytes *given_answer,
                             const GString *output, GError **error);

/* Adds all that such a verdict depends on, besides the input, the answer and the output. */
bool checker_append_key(Folder *folder, const Input *input, GString *key, GError **error);

/* "was refused by the checker", with the start of the first line that it said. A new string. */
char *checker_complaint(const char *said);
