/* A task is where inputs and right answers come from: a built-in problem, a user's folder, a
 * contest package, or nothing but files and a program to trust. To the lab an input is a file, and
 * an answer is bytes.
 *
 * Tasks last as long as the process, and each is opened once, so pointers to them can be compared.
 * Several threads may use one at once. */
#pragma once

#include "bench/core/base/key_file.h"
#include "bench/core/base/settings.h"
#include "bench/core/subject/user_code.h"
#include "bench/kattis/package.h"

typedef struct Task Task;

/* Which input to generate. Its texts are borrowed. */
typedef struct {
    const char *family;   /* of a built-in problem; or NULL, for its usual one */
    char *const *command; /* of a folder's generator, with names in braces */
    int64_t size, steps;  /* or GRIDLAB_DEFAULT */
    Settings settings;
    uint64_t seed;
    bool is_fleeting;          /* a search's try, which is not worth keeping for the next command */
    const TestCase *test_case; /* of a package, as in Input; or NULL, to go by the command */
} InputOrder;

typedef struct {
    char *path;
    char *name;        /* for people: the file as it was given, or the command that makes it */
    char *hash;        /* of its bytes */
    char *answer_path; /* of its saved answer; or NULL */
    bool is_temporary; /* the file goes when the input does */
    double bytes;
    double size, cells, steps;      /* NAN where the task has no such thing */
    double making_seconds;          /* when it was made, also if that was in an earlier command */
    const char *fastest[ISA_COUNT]; /* what that name stands for on it, in a built-in problem */
    const TestCase *test_case;      /* in a package: whose solution and arguments hold for it */
} Input;

typedef enum { ANSWER_OF_REFERENCE, ANSWER_SAVED, ANSWER_AGREED } AnswerSource;

/* Start from `Answer answer = {0}`. */
typedef struct {
    GBytes *bytes; /* NULL if there is none */
    AnswerSource source;
    char *dispute;   /* how the variants differ, if that is why there is none; or NULL */
    bool is_partial; /* the time ran out, and the bytes are the answer after `steps` steps */
    uint32_t steps;
    double making_seconds; /* as in Input */
} Answer;

/* What a task makes of an output. */
typedef struct {
    bool is_right;
    const char *note; /* why it is right although it differs; or NULL */
    char *complaint;  /* why it is wrong, in words that follow the subject's name; or NULL */
} Acceptance;

/* What differs between the kinds. Use the functions below, and task_judge for `accepts`. */
typedef struct {
    bool (*generate)(const Task *task, const InputOrder *order, Input *input, GError **error);
    bool (*take_file)(const Task *task, const char *path, Input *input, GError **error);
    bool (*solve)(const Task *task, const Input *input, Rules rules, double seconds, Answer *answer,
                  GError **error);
    bool (*accepts)(const Task *task, const Input *input, GBytes *answer, const GString *output,
                    Acceptance *acceptance, GError **error);
} TaskKind;

struct Task {
    const TaskKind *kind;
    const char *name, *title;
    RunLimits limits;
    const Problem *problem; /* NULL unless it is built in */
    const char *baseline;   /* a variant's name; NULL if it has no variants */
    GStrv variants;         /* their names */

    /* A folder's. Any other task leaves them NULL. */
    const char *folder; /* as it was given */
    const char *unit;   /* of its sizes */
    const char *harness;
    GStrv saved; /* the paths of its saved inputs */
    const char *suite_path;
    const KeyFile *suite_file; /* NULL if there is nothing at that path */
    Package *package;          /* NULL unless the folder is a contest package */
};

/* A built-in problem's name, or else a folder. NULL after a failure. */
const Task *task_find(const char *name, GError **error);

/* Whether task_find would take the name for either. */
bool task_is_named(const char *name);

const Task *task_of_problem(const Problem *problem);

/* The task of any files. It has no answers until task_trust gives it a program. */
const Task *task_of_files(void);

/* Whether it can answer an input that has no saved answer: by a reference, or by its variants. */
bool task_has_answers(const Task *task);

/* If the task has no answers, the subject's outputs become those.
 * Messages call the subject by its `role`, such as "OLD". */
void task_trust(const Task *task, const Subject *subject, const char *role);

/* If not, `cause` names those that it has. It may be NULL. */
bool task_has_variant(const Task *task, const char *name, gridlab_error *cause);

/* The same for a phase. */
bool task_has_phase(const Task *task, const char *name, gridlab_error *cause);

/* The file of a folder's variant; and any other word as it is. */
const char *task_file_of(const Task *task, const char *given);

/* Before a class is graded: none of its programs may then read or include a folder's variants.
 * Nor may any program that is opened later load the files beside it, so the checker is opened now.
 */
bool task_hide_variants(const Task *task, GError **error);

/* As subject_open, within the task's limits. `given` may name one of its variants. */
Subject *task_open_subject(const Task *task, const char *given, Opening opening, GError **error);

/* Compiles those of the names that are variants of a folder, several at a time. */
bool task_build_variants(const Task *task, char *const *names, uint32_t threads, GError **error);

/* One of its variants, to be timed. It is a new reference. NULL after a failure. */
Subject *task_variant(const Task *task, const char *valid_name, VariantDefaults defaults,
                      GError **error);

/* Changes with the code of a folder's generator, and with the files that its command names. A new
 * string, or NULL if it does not compile. */
char *task_generator_key(const Task *task, char *const *command, GError **error);

/* These return NULL after a failure. */
Input *task_generate(const Task *task, const InputOrder *order, GError **error);
Input *task_take_file(const Task *task, const char *path, GError **error);

/* A built-in problem's input, from its instance or from another with more steps. */
Input *input_of_instance(const Instance *instance, GError **error);
Input *input_cut_short(const Task *task, const Input *input, uint32_t steps, GError **error);

/* One with no file yet. `name` may be NULL. */
Input *input_new(const char *name);

/* Sets its bytes and its hash from its file, unless it has them. */
bool input_measure(Input *input, GError **error);

void input_free(Input *input);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Input, input_free)

/* Copies it for the user. Where the name is taken and may not be replaced, the next free one
 * serves. Returns the name, or NULL after a failure. */
char *input_save(const Input *input, const char *wanted, bool may_replace, GError **error);

/* A built-in reference stops after about `seconds`, with a partial answer. A folder's programs get
 * at least that long, and a reference that needs more is a failure. */
bool task_solve(const Task *task, const Input *input, Rules rules, double seconds, Answer *answer,
                GError **error);

/* The same, where a partial answer or a dispute is a failure. */
bool task_solve_whole(const Task *task, const Input *input, Rules rules, double seconds,
                      Answer *answer, GError **error);

void answer_clear(Answer *answer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Answer, answer_clear)

/* Whether the working folder is the task's own, or lies in it. */
bool task_is_entered(const Task *task);

/* Where a file goes that the user has not named: here, unless that is in the task's folder, and
 * then in a new temporary folder that stays. A new string, or NULL after a failure. */
char *task_place_for(const Task *task, const char *name, GError **error);
