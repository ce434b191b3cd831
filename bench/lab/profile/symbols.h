/* What a profile makes of a symbol, which lies in a binary and comes from a source file. */
#pragma once

#include <stdbool.h>

/* Whether a function is the worker's or the dynamic loader's, and so no part of the solve. */
bool symbol_is_left_out(const char *binary, const char *file, const char *symbol);

/* The name that a reader knows, or the binary's where there is no symbol. A new string. */
char *symbol_plain_name(const char *binary, const char *file, const char *symbol);
