/* A class's programs, as `gridlab grade` knows them. */
#pragma once

#include "bench/judge/check/judging.h"
#include "bench/lab/analyze/ranks.h"

typedef struct {
    char *path;   /* of its entry point, or of a student's folder that has no source */
    char *folder; /* the program's own; or NULL */
    Judgement judgement;
    char *trouble; /* why its check came to no end, if that was a tool or the machine; or NULL */

    Rank rank;
    double time_ns;   /* by which it is ranked: its median, or with rare slow runs its mean */
    double median_ns; /* NAN unless it is ranked */
} ClassEntry;

typedef struct {
    Judging judging;
    GArray *entries;
    gint checked;        /* the number of programs that are checked so far */
    guint percent;       /* the share of the hard inputs' steps on which they were ranked */
    bool too_few_rounds; /* some program has no interval, as after Ctrl-C */
} Class;

static inline bool entry_passed(const ClassEntry *entry) {
    return judgement_passed(&entry->judgement);
}

static inline ClassEntry *class_entry(const Class *class, guint index) {
    return &g_array_index(class->entries, ClassEntry, index);
}

/* The class owns the judging from here on. */
Class class_new(Judging judging);
void class_clear(Class *class);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Class, class_clear)

/* Each word is a file or a folder. A folder with one entry point is one student's program, and one
 * with several is searched for students. */
bool class_add_programs(Class *class, char *const *words, GError **error);

/* Prepares the judging, once the programs are added. */
bool class_prepare(Class *class, GError **error);

/* Checks every program of a prepared class. After Ctrl-C it fails, but keeps the verdicts so
 * far. */
bool class_check(Class *class, GError **error);

ExitStatus class_status(const Class *class);
