/* A task is where inputs, answers and variants come from. There are four kinds: a built-in problem,
 * a user's folder, a contest package, and the commands that a user races without naming any.
 *
 * Only a kind's adapter knows which kind a task is. An adapter is the files named builtin*,
 * folder*, package* or commands*, in any room of bench/, and those of kattis/. It fills in one
 * TaskKind, and keeps its own data in a struct that starts with the Task. All other code reads the
 * Task's fields and calls the functions below. tests/scripts/structure enforces this.
 *
 * Tasks last as long as the process, and each is opened once, so pointers to them can be compared.
 * Several threads may use one at once. */
#pragma once

#include "bench/core/base/key_file.h"
#include "bench/core/subject/user_code.h"
#include "bench/core/task/input.h"

/* The name of a task's own suite file, and the group in it that describes the task. */
#define PROBLEM_FILE "problem.suite"
#define PROBLEM_GROUP "problem"

/* The keys of that group. The list ends with NULL. */
extern const char *const problem_keys[];

/* For a group [variant NAME] of that file, returns the name as a new string, and otherwise NULL.
 * A workload may have such a name too, and is known by its inputs. */
char *task_variant_of_group(const KeyFile *file, const char *group);

/* The limits of a user's program, unless its task gives others. A generator and a checker always
 * get at least this memory and output. */
enum { USUAL_MEGABYTES = 4096, USUAL_OUTPUT_BYTES = 256 << 20 };
static const RunLimits USUAL_LIMITS = {
    .seconds = 10, .megabytes = USUAL_MEGABYTES, .output_bytes = USUAL_OUTPUT_BYTES};

typedef struct TaskKind TaskKind;

/* The steps of a simulation. All is 0 if the task's inputs have none. */
typedef struct {
    const char *name; /* of one step, such as "year" */
    WholeRange range;
    bool ends_by_itself; /* an input does not say how many steps it has, and its answer does */
} TaskSteps;

/* How a task is raced where neither a suite nor an option says otherwise. */
typedef struct {
    bool has_builtin_suites; /* gridlab's suites, such as `quick`, serve in place of its own */
    bool may_exceed_limit;   /* its time limit is a distant judge's, and does not bind the lab */
    bool decides;            /* a race goes on until it is decided, and not for fixed rounds */
    const char *timer;       /* or NULL, to choose by the contestants */
    const char *rivals;      /* the variants that meet a user's code on its files; NULL for all */
} RaceDefaults;

typedef struct {
    const TaskKind *kind;
    const char *name, *title;
    const char *given;     /* the word that names it in a command; NULL if no word does */
    const char *real_path; /* of its folder, into which gridlab never writes; or NULL */
    RunLimits limits;
    RaceDefaults race;

    /* Its inputs. The two lists may be empty. */
    GStrv saved;      /* the paths of the inputs that lie in its folder */
    GStrv parameters; /* of its families, in the order of a Family's `takes` */
    const char *unit; /* of its sizes; or NULL */
    TaskSteps steps;
    const char *suite_path;    /* where its own suite would be; NULL if it cannot have one */
    const KeyFile *suite_file; /* NULL if there is nothing at that path */

    /* Its answers. */
    bool has_answers;         /* it can answer an input that has no saved answer */
    const char *answerer;     /* what results call the program that does so, such as "reference" */
    bool any_output;          /* no output is judged, so only a run that fails is at fault */
    bool may_take_any_output; /* task_take_any_output may set that */

    /* Its programs. */
    GStrv variants; /* their names; the list may be empty */
    /* Those of them that race on the cases from task_race_cases, which sets this. */
    GStrv racing_variants;
    const char *baseline; /* one of those; NULL if there are none */
    const char *harness;  /* the source that calls a variant's functions; or NULL */
} Task;

/* What a task makes of an output. */
typedef struct {
    bool is_right;
    const char *note; /* why it is right although it differs; or NULL */
    char *complaint;  /* why it is wrong, in words that follow the subject's name; or NULL */
} Acceptance;

/* checker.h defines these. */
typedef struct OutputRules OutputRules;
typedef struct CheckedFiles CheckedFiles;

/* All that differs between the kinds. Most hooks do what the task_ function of the same name says
 * below. Only the first three hooks are required. Where another is NULL, its task_ function either
 * does without it, or may be called only for a task with that ability, as task_cut_short may. */
struct TaskKind {
    bool (*take_file)(const Task *task, const char *path, Input *input, GError **error);
    /* For task_judge, in verdict.h. */
    bool (*accepts)(const Task *task, const Input *input, const Answer *answer,
                    const GString *output, Acceptance *acceptance, GError **error);
    Subject *(*open_subject)(const Task *task, const char *given, Opening opening, GError **error);

    /* For a kind that task_find can find by a name. */
    bool (*recognizes)(const char *name);
    const Task *(*open)(const char *name, GError **error);

    /* Inputs. A kind that can `generate` has either families or commands. */
    bool (*generate)(const Task *task, const InputOrder *order, Input *input, GError **error);
    const Family *(*find_family)(const Task *task, const char *name, gridlab_error *cause);
    bool (*check_order)(const Task *task, const InputOrder *order, gridlab_error *cause);
    bool (*is_within_judge)(const Task *task, const InputOrder *order);
    GStrv (*read_command)(const Task *task, Keys *keys, const char *key);
    char *(*generator_key)(const Task *task, char *const *command, GError **error);
    char *const *(*race_cases)(const Task *task, GError **error);
    bool (*check_file)(const Task *task, const char *path, GError **error);
    Input *(*typical_input)(const Task *task, GError **error);
    Input *(*other_input)(const Task *task, GError **error);
    Input *(*cut_short)(const Task *task, const Input *input, uint32_t steps, GError **error);

    /* Answers. A kind that has any needs `solve`. task_judge calls `confirm_refusal` before it
     * calls an output wrong, and that fails if the fault may be the checker's. Its `answer` is NULL
     * where there is none. */
    bool (*solve)(const Task *task, const Input *input, Rules rules, double seconds, Answer *answer,
                  GError **error);
    bool (*confirm_refusal)(const Task *task, const Input *input, GBytes *answer,
                            const GString *output, GError **error);

    /* Variants. A kind that lists any needs `variant`. */
    Subject *(*variant)(const Task *task, const char *name, VariantDefaults defaults,
                        GError **error);
    bool (*has_variant)(const Task *task, const char *name, gridlab_error *cause);
    bool (*has_phase)(const Task *task, const char *name, gridlab_error *cause);
    Subject *(*peer)(const Task *task, const char *name, Phase phase, VariantDefaults defaults);
    const char *(*variant_file)(const Task *task, const char *name);
    bool (*hide_variants)(const Task *task, GError **error);

    /* For a kind that is built on folder.h; other kinds leave these NULL. `open_program` opens a
     * variant or anything that a user names, and its `variant_file` is NULL unless it is a variant.
     * `open_helper` opens a generator, a validator or a checker. `reference_for` names the program
     * that answers an input, or returns NULL if the variants must agree. The last three are as
     * checker.h says. */
    Subject *(*open_program)(const Task *task, const char *given, const char *variant_file,
                             Opening opening, GError **error);
    Subject *(*open_helper)(const Task *task, const char *name, Opening opening, GError **error);
    const char *(*reference_for)(const Task *task, const Input *input);
    bool (*output_rules)(const Task *task, const Input *input, OutputRules *rules, GError **error);
    bool (*run_checker)(const Task *task, const Input *input, CheckedFiles files,
                        Acceptance *acceptance, GError **error);
    bool (*append_checker_key)(const Task *task, const Input *input, GString *key, GError **error);
};

/* For an adapter: a task of that kind that has nothing yet. */
Task task_empty(const TaskKind *kind);

/* Finding a task */

/* Adds a kind for task_find to try, after those that it has. The program does this at its start,
 * since core/ may not include the rooms that define some of the kinds. */
void task_add_kind(const TaskKind *kind);

/* Opens the task of the first kind that recognizes the name. NULL after a failure. */
const Task *task_find(const char *name, GError **error);

/* Whether any kind recognizes the name. */
bool task_is_named(const char *name);

/* The task where none is named. Its inputs are any files, or none, and it has no answers. */
const Task *task_of_commands(void);

/* The same for commands that are Google Benchmark programs. It has no inputs, and judges no output.
 */
const Task *task_of_benchmarks(void);

/* Inputs. Each function that returns one returns NULL after a failure. */

Input *task_take_file(const Task *task, const char *path, GError **error);
Input *task_generate(const Task *task, const InputOrder *order, GError **error);

/* Fails if the task can tell, without running anything, that the file is no valid input. */
bool task_check_file(const Task *task, const char *path, GError **error);

/* Whether its inputs are generated by families. If not, a workload gives a generator's command. */
bool task_has_families(const Task *task);

/* For a task with families. A NULL name stands for the usual family. If there is none of that name,
 * it returns NULL and `cause` names those that there are. */
const Family *task_find_family(const Task *task, const char *name, gridlab_error *cause);

/* False, with the `cause`, if the task knows that the order's size or a setting is out of range. */
bool task_check_order(const Task *task, const InputOrder *order, gridlab_error *cause);

/* False if such an input is beyond the limits that the problem's statement promises. */
bool task_is_within_judge(const Task *task, const InputOrder *order);

/* For a task without families: the words of a key whose value is a generator's command. NULL if the
 * key is not there, or is refused. */
GStrv task_read_command(const Task *task, Keys *keys, const char *key);

/* A text that changes with the generator's code, and with the files that its command names. A new
 * string, or NULL if the generator does not compile. */
char *task_generator_key(const Task *task, char *const *command, GError **error);

/* Sets `*names` to the cases on which the task wants to be raced, in place of any suite of its own,
 * or to NULL if it has no such wish. Each name is a whole command for task_generate. Choosing them
 * may run the task's programs. */
bool task_race_cases(const Task *task, char *const **names, GError **error);

/* Sets `*input` to the one input that stands best for the task, or to NULL if it names none. */
bool task_typical_input(const Task *task, Input **input, GError **error);

/* A small input that is to have nothing in common with that one, for warming code up. If the kind
 * has no way to make one, it is the smallest other saved input, or else nothing but NUL bytes. A
 * program need not be able to solve it. */
Input *task_other_input(const Task *task, const Input *input, GError **error);

/* Whether an input's first steps are an input too. Only such a task gives partial answers. */
bool task_can_cut_short(const Task *task);
Input *task_cut_short(const Task *task, const Input *input, uint32_t steps, GError **error);

/* Answers */

/* Where the task can cut an input short, its reference stops after about `seconds`, with a partial
 * answer. Any other gets at least that long, and fails if it needs more. */
bool task_solve(const Task *task, const Input *input, Rules rules, double seconds, Answer *answer,
                GError **error);

/* The same, where a partial answer or a dispute is a failure. */
bool task_solve_whole(const Task *task, const Input *input, Rules rules, double seconds,
                      Answer *answer, GError **error);

/* Whether task_solve can answer the input, which may be NULL. If not, a caller with several
 * subjects lets the output of the first stand in. */
bool task_can_answer(const Task *task, const Input *input);

/* For --any-output. Call it before anything runs. Fails if the task cannot do without answers. */
bool task_take_any_output(const Task *task, GError **error);

/* How long the lab lets one solve take: the task's time limit where that binds, or else `usual`. */
double task_solve_seconds(const Task *task, double usual);

/* Subjects */

/* As subject_open, within the task's limits. `given` may name one of its variants. */
Subject *task_open_subject(const Task *task, const char *given, Opening opening, GError **error);

/* If it has no such variant, `cause` names those that it has. `cause` may be NULL. */
bool task_has_variant(const Task *task, const char *name, gridlab_error *cause);

/* The same for a phase. Every task has the phase `total`. */
bool task_has_phase(const Task *task, const char *name, gridlab_error *cause);

/* One of its variants, to be timed. It is a new reference. NULL after a failure. */
Subject *task_variant(const Task *task, const char *valid_name, VariantDefaults defaults,
                      GError **error);

/* Compiles those of the names that are variants with files of their own, several at a time. */
bool task_build_variants(const Task *task, char *const *names, uint32_t threads, GError **error);

/* The file of the variant that the word names. Any other word is returned as it is. */
const char *task_file_of(const Task *task, const char *given);

/* Call this before a class is graded. No program that is opened later can read or include the files
 * of the task's variants. */
bool task_hide_variants(const Task *task, GError **error);

/* A peer is outside code that gridlab's worker is built with. task_peer returns NULL if the build
 * has no such peer for the phase. */
bool task_has_peers(const Task *task);
Subject *task_peer(const Task *task, const char *name, Phase phase, VariantDefaults defaults);

/* Where files go */

/* Whether the working folder is the task's own, or lies in it. */
bool task_is_entered(const Task *task);

/* Where a file goes that the user has not named: here, unless that is in the task's folder, and
 * then in a new temporary folder that stays. A new string, or NULL after a failure. */
char *task_place_for(const Task *task, const char *name, GError **error);
