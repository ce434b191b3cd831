/* Users' solvers, made from the example of tanks. */
#pragma once

#include "tests/support/shell.h"

/* `head` comes before the example, and `body` is that of the solver. It can call
 * example(input, answer). */
static inline void write_tanks_solver(const char *path, const char *head, const char *body) {
    g_autofree char *text = g_strdup_printf(
        "%s\n#include \"gridlab_solver.h\"\n#define gridlab_solve_tanks example\n"
        "#include \"%s/examples/solvers/tanks.c\"\n#undef gridlab_solve_tanks\n"
        "int gridlab_solve_tanks(const gridlab_tanks *input, gridlab_answer *answer) {\n%s }\n",
        head, SOURCE_DIR, body);
    write_file(path, text);
}
