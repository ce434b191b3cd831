/* What a problem's folder has by the names of its files: saved inputs, variants and a harness. */
#pragma once

#include "bench/core/task/folder.h"

/* Sets the task's `saved`, `variants`, `baseline` and `harness`. A saved input is a NAME.in at the
 * top, or at any depth in data/ and test/. */
bool folder_find_contents(Folder *folder, GError **error);

/* Sets `*answer` to the path of the answer beside NAME.in, as a new string. It stays NULL if there
 * is none. Fails if one cannot be read, or if NAME.out and NAME.ans differ. */
bool folder_saved_answer(const char *input, char **answer, GError **error);
