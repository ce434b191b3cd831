/* Reads the JSON of Google Benchmark or of hyperfine as rows of results.
 *
 * Both tools finish one contestant before they start the next, so a drift of the machine cannot be
 * told from a difference. Each repetition becomes a round, and the rows are marked as unpaired.
 * Their column `command` has the gridlab command that would time them in paired rounds. */
#pragma once

#include "bench/lab/analyze/row_reader.h"

/* Whether a file that starts with this text is JSON, and not CSV. */
bool json_rows_recognize(const char *start);

/* `text` is the whole file in UTF-8. Its `name` serves for messages, and as the name of the run. */
bool json_rows_read(const GString *text, const char *name, TakeRow *take, void *context,
                    GError **error);
