/* What the targets of the lab's parsers share. Before the first input, GLib's warnings become fatal
 * and the scratch folder is opened. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "tests/fuzz/fuzzer.h"

/* The input as a new string, which may hold null bytes. */
GString *fixture_text(const uint8_t *data, size_t size);

/* Replaces that file of the scratch folder. Returns its path as a new string. */
char *fixture_file(const char *name, const GString *content);

/* Takes the text, and aborts unless it is NULL or valid UTF-8. */
void fixture_check_printable(char *text);
