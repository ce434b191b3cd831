/* symbolizer QUESTION FILE
 *
 * Reads an ELF file through libdw, with its separate debugging information if the system has any.
 * The file may be anyone's, so this is a program of its own, which runs in the sandbox. It prints
 * one serialized GVariant. Addresses are those of the file's own symbols. */
#pragma once

/* The answer has the loaded segments (offset, size and address), and the functions (start, end and
 * demangled name) in the order of their starts. A function with several names comes once. */
#define SYMBOLIZER_FUNCTIONS "functions"
#define SYMBOLIZER_FUNCTIONS_TYPE "(a(ttt)a(ttay))"

/* Standard input is an array of uint64_t addresses. The answer has a list of places (file and line)
 * for each: the calls that its code was inlined at, the outermost first, and then the code's own.
 * The list is empty without line tables. */
#define SYMBOLIZER_LINES "lines"
#define SYMBOLIZER_LINES_TYPE "aa(ayu)"
