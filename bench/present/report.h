/* Compared results as one HTML page that needs no other file. */
#pragma once

#include "bench/analyze/results.h"
#include "bench/present/packed_rows.h"

#define REPORT_TITLE "gridlab report"

/* What a problem's variant does, in a phrase. NULL if there is none of that name. */
typedef const char *VariantIdea(const char *problem, const char *name);

/* `rows` are those of the results, for the download. NULL after a failure. */
GString *report_make(const Results *results, const PackedRows *rows, VariantIdea *idea,
                     GError **error);
