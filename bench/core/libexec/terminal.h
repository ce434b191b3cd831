/* Finding out whether a program reads the terminal. Given /dev/null, such a program would find no
 * input and end at once, and its time would mean nothing. So its standard input is a
 * pseudo-terminal on which one end-of-file has been typed. A program that has taken it has read. */
#pragma once

#include <stdbool.h>

/* Makes such a terminal this process's standard input, and returns the descriptor of its master
 * side. Where the machine has no pseudo-terminals, it changes nothing and returns -1. */
int terminal_open(void);

/* `master` is what terminal_open returned. */
bool terminal_was_read(int master);
