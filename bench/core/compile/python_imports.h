/* Which of the files beside a Python program its imports may load. */
#pragma once

#include <glib.h>

/* The names of that interpreter's standard modules, with spaces around each. NULL after a failure.
 */
char *python_standard_modules(const char *python, GError **error);

/* The paths of the modules in the folder `top` that the text imports, and of all modules of each
 * package there that it imports. `standard` has the names to leave out, with spaces around each. */
GPtrArray *python_imports(const char *text, const char *top, const char *standard);
