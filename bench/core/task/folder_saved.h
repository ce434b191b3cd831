/* The saved inputs of a problem's folder, and the answers beside them. */
#pragma once

#include "bench/core/task/folder.h"

/* Sets the task's `saved`: each NAME.in at the top, and at any depth in data/ and test/. */
bool folder_find_saved(Folder *folder, GError **error);

/* Sets `*answer` to the path of the answer beside NAME.in, as a new string. It stays NULL if there
 * is none. Fails if one cannot be read, or if NAME.out and NAME.ans differ. */
bool folder_saved_answer(const char *input, char **answer, GError **error);
