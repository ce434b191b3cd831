/* What the files of the judge's adapter for built-in problems share. builtin_judge.c has the table
 * of hooks. */
#pragma once

#include "bench/judge/check/kind.h"
#include "bench/judge/kinds/builtin_tests.h"

/* Tries a user's code on a few dozen small inputs before it is timed, and makes it `unfit` if it
 * fails. It does nothing for any other subject, or for code of a task that is not built in. */
bool builtin_check_quickly(Subject *subject, GError **error);

/* builtin_judge.c */

/* Whether the output would be right on the test, if `numbers` were its answer. */
bool builtin_would_accept(const Test *test, const gridlab_answer *numbers, const GString *output);

/* A BatchRunner that makes one run, on a tenth of the steps if the test may be cut. */
BatchRunner builtin_run_shortened;

/* Appends where a fault was found, and the input that shows it if that was shrunk and is short. */
void builtin_append_failing(const Test *found_on, guint passed, const Test *failing, bool is_shrunk,
                            GString *out);

/* builtin_together.c: several inputs in one process */

/* A JVM takes far longer to start than to solve a small input, so the small random tests first
 * share one. Only right answers go into the batch. Every other test is left to a process of its
 * own, so no failure is ever due to this shortcut. */
bool builtin_run_ahead(Batch *batch, GError **error);

/* For a solver or a variant: solves all of the batch's tests in turn, twice over, in as few workers
 * as can be. Each worker has `cpu_seconds` for all of its calls. */
bool builtin_run_in_workers(const Batch *batch, double cpu_seconds, Outcome *outcome,
                            GError **error);

/* builtin_shrink.c */

/* Shrinking is bounded by a count, so that it ends on the same input on every machine. */
typedef struct {
    guint tries;
    uint64_t largest_work; /* a candidate of this much work counts as a hundred tries more */
} ShrinkBudget;

/* Offers ever simpler tests to `still_fails`. If that sets its error, the shrinking ends. It also
 * ends after a minute, which happens only to a subject that is slow even on the smallest inputs. */
bool builtin_shrink(const Test *failing, ShrinkBudget budget, StillFails *still_fails,
                    void *context, GError **error);

/* builtin_explain.c */

/* The hook `explain_failure`. */
bool builtin_explain_failure(const Batch *batch, SubjectCheck *check, GError **error);

/* A failure under examination. */
typedef struct {
    const Batch *batch;   /* the check's own, with the trials that came before the failure */
    double small_seconds; /* the longest that the subject has needed for a small input */
} Examination;

/* A time that is ample for the test, going by the runs that have ended. It keeps short the many
 * runs that are made only to learn more about a failure. */
double builtin_brief_seconds(const Examination *examination, const Test *test);

/* builtin_habits.c */

/* Sets `cause` if a habit of reading or printing accounts for the failure. */
bool builtin_find_habit(const Examination *examination, const Trial *failure, LikelyCause *cause,
                        GError **error);

/* builtin_misreadings.c */

/* The misreadings of the statement that would have given every output seen so far. */
typedef struct {
    const Catalogue *catalogue;
    Rules rules;
    GArray *left;
    guint compared;
} Suspects;

/* Starts with every misreading in the problem's catalogue, each also under the other judge's
 * rules. */
Suspects suspects_new(const Problem *problem, Rules rules);
void suspects_clear(Suspects *suspects);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Suspects, suspects_clear)

/* Drops those that would have given another output. Returns whether the trial could tell anything,
 * and some suspect is left. */
bool suspects_observe(Suspects *suspects, const Trial *trial);

/* The cause names a mistake only if one suspect is left, or one needs fewer mistakes than the
 * others to explain the outputs. */
LikelyCause suspects_cause(const Suspects *suspects);
