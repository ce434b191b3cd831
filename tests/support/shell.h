/* Testing the programs as a user runs them: through a shell, in an empty folder.
 *
 * There, `gridlab` is this build's, $FAULTY is the folder of the build in tests/faulty, and $SOURCE
 * is the checkout. $DETACH starts a command in a session of its own. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "tests/support/test.h"

/* Fails the test unless the command exits with `status`. Returns its standard output and error
 * together, which last until the next call. */
const char *shell(int status, const char *format, ...) G_GNUC_PRINTF(2, 3);

void write_file(const char *name, const char *text);

/* Fails the test if gridlab left a temporary file, or a process that started in this folder. */
void assert_nothing_left(void);

int shell_enter(void **state);
int shell_leave(void **state);

/* Ends a command that prints an SVG chart, and leaves its labels, each followed by a bar. */
#define TEXTS "| sed -n 's/.*<text>\\(<tspan[^>]*>\\)*\\([^<]*\\).*/\\2/p' | tr '\\n' '|'"

#define shell_test(name) cmocka_unit_test_setup_teardown(name, shell_enter, shell_leave)

#define assert_shell(status, part, ...)                                                            \
    do {                                                                                           \
        const char *shell_output = shell(status, __VA_ARGS__);                                     \
        assert_contains(shell_output, part);                                                       \
    } while (0)
