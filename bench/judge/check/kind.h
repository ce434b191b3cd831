/* All that the judge does differently for one kind of task. The files of judge/kinds/ fill in these
 * tables, and judging.c lists them. */
#pragma once

#include "bench/judge/check/check_subject.h"
#include "bench/judge/diagnose/sanitizers.h"

/* Whether a smaller test still shows the fault. If it does, it is the smallest so far, so the
 * function keeps whatever it wants of that run. */
typedef bool StillFails(void *context, const Test *candidate, GError **error);

/* A hook may be NULL only where its comment says so. */
struct JudgeKind {
    /* Whether the task is of this kind. It is NULL in the last kind of judging.c, which is that of
     * folders, and suits any task that has saved inputs or generators. */
    bool (*takes)(const Task *task);

    uint32_t usual_cases;
    double usual_time_factor;

    /* After this many tests that are too slow, a check stops looking for a worse failure. */
    guint most_slow_tests;

    /* The limits are those of an online judge on another machine, and not the user's own. */
    bool has_judges_limits;

    /* The verdict's line ends with the name of the failing input, which says how to make it. */
    bool names_failing_input;

    /* Sets the judging's `tests`, with their answers. */
    bool (*make_tests)(Judging *judging, GError **error);

    /* May be NULL. Before the batch runs, it fills in the trials of tests that it can show to pass
     * in a quicker way than with a process for each. */
    bool (*run_ahead)(Batch *batch, GError **error);

    /* Makes each trial of the check's batch. */
    BatchRunner *run_test;

    /* May be NULL. Once every test has passed, it looks for a failure that no single test shows. */
    bool (*check_further)(const Batch *batch, SubjectCheck *check, GError **error);

    /* Replaces the check's failure by one on a smaller input, and sets its `cause` if that can be
     * known. The batch has the trials that came before the failure. */
    bool (*explain_failure)(const Batch *batch, SubjectCheck *check, GError **error);

    /* Offers ever smaller tests to `still_fails`, for a fault that the sanitizers have found. */
    bool (*shrink)(const Judging *judging, const Test *failing, StillFails *still_fails,
                   void *context, GError **error);

    SanitizerPlan (*plan_sanitizers)(const Judging *judging);

    /* What is wrong with the output of a program that ended well, as a new string that may be
     * empty. If this is NULL, the words are those of task_judge. */
    char *(*describe_wrong_output)(const SubjectCheck *check);

    /* Appends the failing input, with the answer and the output where those help. */
    void (*append_evidence)(const SubjectCheck *check, GString *out);

    /* May be NULL. It appends sentences on what to do with a failing input that was saved. */
    void (*append_advice)(const Test *failing, Rules rules, const char *quoted_path, GString *out);

    /* The suite of one workload on which a class is ranked, or NULL after a failure. Its inputs are
     * cut to `*percent` of their steps, and that becomes 100 if they cannot be. */
    Suite *(*ranking_suite)(const Judging *judging, guint *percent, GError **error);
};

extern const JudgeKind builtin_judge, folder_judge;
