/* What a check found of one subject, in words, for any task. */
#pragma once

#include "bench/core/subject/subject.h"

/* Start from `Judgement judgement = {0}`. */
typedef struct {
    Subject *subject; /* NULL unless its check came to an end */
    Outcome outcome;
    char *cause;                     /* one line, which is empty if there is nothing to say */
    char *report;                    /* all of it; its first words are the verdict */
    GBytes *failing_input;           /* or NULL */
    bool has_short_trace;            /* that input's simulation is short enough to print */
    uint64_t slowest_ns, peak_bytes; /* over the inputs that passed */
} Judgement;

static inline bool judgement_passed(const Judgement *judgement) {
    return judgement->subject != NULL && outcome_ok(&judgement->outcome);
}

static inline void judgement_clear(Judgement *judgement) {
    g_clear_pointer(&judgement->subject, subject_unref);
    g_clear_pointer(&judgement->cause, g_free);
    g_clear_pointer(&judgement->report, g_free);
    g_clear_pointer(&judgement->failing_input, g_bytes_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Judgement, judgement_clear)
