/* A subject is anything that can answer an input. */
#pragma once

#include "bench/core/base/settings.h"
#include "bench/core/compile/build_lines.h"
#include "bench/core/compile/language.h"
#include "bench/core/subject/build.h"
#include "bench/core/subject/outcome.h"
#include "variants/isa.h"
#include "variants/misreading.h"

typedef enum {
    SUBJECT_VARIANT,   /* of this or another build */
    SUBJECT_PEER,      /* outside code that a build's worker has, for one phase */
    SUBJECT_EMPTY,     /* the program that does nothing */
    SUBJECT_PROGRAM,   /* a user's: it reads standard input and prints the answer */
    SUBJECT_SOLVER,    /* a user's: one function, which this build's worker loads */
    SUBJECT_HARNESSED, /* a user's functions behind a harness, as a program and as a library */
} SubjectKind;

#define USUAL_SHELL "/bin/sh"

/* How a user's command, executable or source runs where no problem is named. Any text may be NULL.
 */
typedef struct {
    const char *name; /* in place of the word that was given */
    Settings values;  /* its own values of --set */
    GStrv shell;      /* the words of the shell that runs the commands; NULL if none does */
    const char *setup, *prepare, *cleanup; /* its hooks, as preparation.h says */
    bool ignores_failure;
    bool is_confined; /* it runs in the sandbox, as a source always does */
} CommandOptions;

/* What only a variant or a peer has. */
typedef struct {
    char *variant; /* its name in its build */
    Isa isa;
    /* If a suite's `compiler` has built it again (rebuild.h): its layouts for one of the two
     * timers, and what they may reach in the sandbox. Otherwise all three are NULL. */
    GStrv libraries, programs;
    Access *access;
} BuiltPart;

/* What only a user's code has: the files that run, and what they may reach. */
typedef struct {
    Access *access; /* in the sandbox */
    GStrv argv;
    bool has_braces; /* it is a command, whose words may have names in braces (braces.h) */
    char *file;      /* the path of the executable that such a command runs as FILE_NAME; or NULL */
    GStrv layouts;   /* for C and C++: the same executable or library at different addresses */
    GStrv libraries; /* the layouts that a worker loads; or NULL */
    /* Why the layouts do not average out the chance of where its code lies, in words that follow
     * its name; or NULL. */
    char *layout_flaw;
} UserPart;

/* What only a user's code has that gridlab compiled or interprets from a source file. */
typedef struct {
    char *file;   /* as an absolute path */
    char *folder; /* the program's own, as in Opening; or NULL */
    char *copy;   /* the path under which its tools know the file */
    char *recipe; /* from --build; or NULL */
    BuildLines lines;
    /* For C and C++: how it was opened, so that it can be built with other lines. The texts last as
     * long as the process. */
    const char *given;
    struct Opening *opening;
    char *harness;              /* that it is linked with, as an absolute path; or NULL */
    const char *fallback_flags; /* this and `lenient` say how native.h compiled it */
    bool lenient;
    GStrv many_inputs_argv; /* as in Compilation */
    GPtrArray *notes;       /* of strings: why a judge may refuse it */
    gint owns_its_crashes;  /* atomic: harness_fault.h need not look at them */
} SourcePart;

/* It is shared by counting references, which any thread may take or drop. */
typedef struct {
    SubjectKind kind;
    char *name;
    bool solves_nothing; /* it is timed only to show a floor, and its output is not judged */

    /* What it solves, and how it runs. */
    const Problem *problem; /* for a worker to load; NULL unless its task is a built-in one */
    Rules rules;            /* BOJ's, unless others were asked for and differ from them */
    RunLimits limits;
    const Language *language; /* which scales those limits; NULL if it runs without any */
    uint32_t threads;
    GStrv environment;             /* NAME=VALUE; or NULL */
    const Build *build;            /* whose worker or program runs it; or NULL */
    const CommandOptions *command; /* borrowed; NULL if a problem is named */

    /* Which code it is, for the results and for --resume. */
    char *fingerprint;               /* changes with its files and its tools */
    char *compiler, *flags, *commit; /* NULL where unknown */

    Outcome unfit;           /* unless it is OK, why it must not be timed */
    char *compiler_messages; /* if it is unfit because it does not build; or NULL */

    /* Each part is NULL in a subject that has no such thing. */
    BuiltPart *built;
    UserPart *user;
    SourcePart *source;
} Subject;

/* What a variant's name leaves open. */
typedef struct {
    const Build *build;
    Isa isa;
    uint32_t threads;
} VariantDefaults;

/* A variant's name may end in @ISA or @N-threads, as in simd@avx2. */
bool subject_variant_valid(const Problem *problem, const char *name, gridlab_error *error);
Subject *subject_variant(const Problem *problem, const char *valid_name, VariantDefaults defaults);

/* NULL if the build has no such peer for the phase. */
Subject *subject_peer(const Problem *problem, const char *name, Phase phase,
                      VariantDefaults defaults);
Subject *subject_empty(const Build *build);

/* For the files that open a user's code. A subject of such a kind starts with an empty UserPart,
 * and subject_add_source gives it an empty SourcePart. */
Subject *subject_new(SubjectKind kind, const Problem *problem, const char *name);
SourcePart *subject_add_source(Subject *subject);

Subject *subject_ref(const Subject *subject);
void subject_unref(Subject *subject);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Subject, subject_unref)

/* The number of its layouts, which is at least 1. */
uint32_t subject_layouts(const Subject *subject);

/* Whether it is solved in a build's worker, unless it is asked for as a process. */
bool subject_has_worker(const Subject *subject);

/* Whether it can run as a process that reads standard input. */
bool subject_has_process(const Subject *subject);

static inline bool subject_has_timer(const Subject *subject, Timer timer) {
    return timer == TIMER_KERNEL ? subject_has_worker(subject) : subject_has_process(subject);
}

/* Whether it is a user's, and no part of a build of gridlab. */
bool subject_is_user_code(const Subject *subject);

/* Whether it runs as its user would run it by hand: in the working folder, with their environment
 * and rights, on any CPU, and without limits. */
static inline bool subject_runs_as_typed(const Subject *subject) {
    return subject->command != NULL && !subject->command->is_confined && subject->source == NULL;
}

/* The instruction set of a variant or a peer, and ISA_SCALAR for any other subject. */
static inline Isa subject_isa(const Subject *subject) {
    return subject->built != NULL ? subject->built->isa : ISA_SCALAR;
}

/* The text of --build with which it was compiled; or NULL. */
static inline const char *subject_recipe(const Subject *subject) {
    return subject->source != NULL ? subject->source->recipe : NULL;
}

/* The libraries that a worker loads for it; or NULL. */
static inline char *const *subject_libraries(const Subject *subject) {
    if (subject->built != NULL) {
        return subject->built->libraries;
    }
    return subject->user != NULL ? subject->user->libraries : NULL;
}

/* The executables that gridlab has linked for it, one for each layout; or NULL. */
static inline char *const *subject_programs(const Subject *subject) {
    if (subject->built != NULL) {
        return subject->built->programs;
    }
    return subject->user != NULL && subject_has_process(subject) ? subject->user->layouts : NULL;
}

/* Whether its build has a sanitizer. */
bool subject_is_sanitized_build(const Subject *subject);

/* The name in braces by which a command runs its `file`. No user's value can have it. */
#define FILE_NAME ":file"

/* The limit on the names of --set, which leaves room for FILE_NAME and INPUT_NAME. */
enum { MOST_SET_NAMES = MOST_SETTINGS - 2 };

/* The values for the names in braces in its command and its hooks: its own, those of a point of a
 * sweep, and the path of its input. `swept` and `input` may be NULL. */
Settings subject_values(const Subject *subject, const Settings *swept, const char *input);

/* Whether its command takes the input by its path, and not on standard input. */
bool subject_names_input(const Subject *subject);

/* Whether that word of a command is the script of a shell, as the last of `sh -c SCRIPT` is. */
bool subject_word_is_script(const Subject *subject, guint index);

/* The words that start it as a process. `values` come from subject_values. */
GStrv subject_command(const Subject *subject, uint32_t layout, const Settings *values);

/* The absolute path of the executable that those words start, as a new string. NULL if there is
 * none, or if a sweep chooses it. */
char *subject_executable(const Subject *subject, uint32_t layout);

/* The words that start its worker. `libraries` are its own or copies of them, `warm_up` and
 * `addresses` are as in RunnerSpec, and `outputs` is the folder for those of a harness. */
GStrv subject_worker_command(const Subject *subject, char *const *libraries, Phase phase,
                             const GPtrArray *paths, const char *warm_up, uint64_t addresses,
                             const char *outputs);

/* The limits of a built-in problem's judge. */
RunLimits problem_run_limits(const Problem *problem);

/* The task's limits for a program, with a wide cap on wall time. A variant has none, and nor has
 * a command that runs as typed. */
ChildLimits subject_limits(const Subject *subject);

/* The same with another limit on CPU time. */
ChildLimits subject_limits_of(const Subject *subject, double cpu_seconds);

/* The same with only this limit on wall time, and none on CPU time. */
ChildLimits subject_limits_by_wall(const Subject *subject, double seconds);
