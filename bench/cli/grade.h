/* A class's programs, as `gridlab grade` knows them. */
#pragma once

#include "bench/analyze/ranks.h"
#include "bench/cli/judging.h"

typedef struct {
    char *path;
    Subject *subject; /* NULL unless its check came to an end */
    SubjectCheck check;
    char *trouble; /* why it did not, if that was a tool or the machine; or NULL */

    guint rank; /* from 1, shared by a tie; 0 for none */
    bool tied;
    double median_ns; /* NAN unless it is ranked */
} Entry;

typedef struct {
    Judging judging;
    GArray *entries;
    gint checked;        /* so far */
    guint percent;       /* of the hard inputs' steps, on which they were ranked */
    bool too_few_rounds; /* for intervals, as after Ctrl-C */
} Class;

static inline bool entry_passed(const Entry *entry) {
    return entry->subject != NULL && outcome_ok(&entry->check.result.outcome);
}

/* Times those that passed in paired rounds. After Ctrl-C it fails, but has ranked them by the
 * rounds so far. */
bool grade_rank(Class *class, const char *command, GError **error);

#define GRADE_TITLE "gridlab grade"

void grade_print(const Class *class, OutputFormat format);

/* NULL after a failure. */
GString *grade_page(const Class *class, GError **error);
