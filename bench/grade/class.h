/* A class's programs, as `gridlab grade` knows them. */
#pragma once

#include "bench/judge/judging.h"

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

static inline Entry *class_entry(const Class *class, guint index) {
    return &g_array_index(class->entries, Entry, index);
}

/* Takes the judging. */
Class class_new(Judging judging);
void class_clear(Class *class);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Class, class_clear)

/* Each word is a file, or a folder to search for sources. */
bool class_add_programs(Class *class, char *const *words, GError **error);

/* Once the judging is prepared. After Ctrl-C it fails, but keeps the verdicts so far. */
bool class_check(Class *class, GError **error);

ExitStatus class_status(const Class *class);
