/* Writing CSV that a spreadsheet opens safely. Each field is appended with a comma after it. */
#pragma once

#include <glib.h>

/* The field is on one line, and no spreadsheet takes it for a formula. */
void csv_add_text(GString *out, const char *text);

/* For gridlab's own terms, such as "wrong answer", which scripts match without quotation marks. */
void csv_add_term(GString *out, const char *term);

/* A whole number has all its digits, and any other has twelve. NAN is an empty field. */
void csv_add_number(GString *out, double number);

/* Turns the comma after the last field into a line break. */
void csv_end_row(GString *out);

/* Undoes csv_add_text's guard against formulas, and returns the rest of the field. */
const char *csv_unguarded(const char *field);
