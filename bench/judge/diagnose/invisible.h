/* Characters in a program's output that a terminal does not show, or shows as a plain space. */
#pragma once

#include <glib.h>

/* A new string with each of them as an escape, such as \x00 or \u00A0. */
char *invisible_escape(const GString *output);

/* The output with a space in place of each. */
GString *invisible_blank(const GString *output);

/* A new string for the first, such as "a null byte (\x00)". NULL if there is none. */
char *invisible_name(const GString *output);
