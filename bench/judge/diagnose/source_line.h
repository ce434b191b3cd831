/* A line of a user's source, as a tool's report points at it. */
#pragma once

#include "bench/core/subject/subject.h"

/* Its texts are fit to print. `where` is empty if no line is known. */
typedef struct {
    char where[200]; /* FILE:LINE */
    char code[400];
    char what[400]; /* what happens there */
} SourceLine;

/* Sets the place and the code of `found`. Returns false if the line is not the user's: if its file
 * is a header or a library of the system, or cannot be read. */
bool source_line_at(const Subject *subject, const char *file, uint64_t line, SourceLine *found);

void source_line_describe(SourceLine *line, const char *what);

/* Whether a program's standard error tells of an exception or a panic. */
bool messages_name_exception(const char *messages);

/* Where an interpreter's or a runtime's trace says that the program failed. */
SourceLine source_line_of_trace(const Subject *subject, const char *messages);

static inline bool source_line_known(const SourceLine *line) {
    return *line->where != '\0';
}
