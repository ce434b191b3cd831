/* The languages that a user's program can be in: how each is compiled, and what it is allowed. */
#pragma once

#include "bench/core/compile/source.h"
#include "bench/core/process/sandbox.h"
#include "engine/problem.h"

/* What a subject is opened for, which decides how it is compiled. */
typedef enum {
    PURPOSE_CHECK,
    PURPOSE_TIME,
    PURPOSE_COUNT,
    PURPOSE_SANITIZE, /* only C and C++ */
    PURPOSE_SAMPLE,   /* so that its hot lines can be found; C and C++ need no such build */
} Purpose;

static inline bool purpose_is_measured(Purpose purpose) {
    return purpose == PURPOSE_TIME || purpose == PURPOSE_COUNT;
}

typedef struct Language Language;
typedef struct ProgramFiles ProgramFiles; /* in program_files.h */

/* What a task allows one run of a program. */
typedef struct {
    double seconds;
    uint32_t megabytes;
    uint64_t output_bytes;
    uint32_t stack_megabytes;  /* a stack may take this much, even if that is over the usual cap */
    bool has_allowances;       /* slower languages get more, as they do from a judge */
    const StatedLimit *stated; /* in place of an allowance, as in Problem; or NULL */
} RunLimits;

typedef struct {
    RunLimits limits;
    ProgramFiles *files;      /* to which a language may add */
    const SourceFile *source; /* the first of those */
    const char *folder;       /* absolute and empty, for what is compiled */
    const char *tool;         /* the path of the language's compiler or interpreter */
    Purpose purpose;
    Access *compiler_access, *program_access; /* to which a language may add */

    /* The caller frees these. One of the first two is set. */
    GStrv argv;
    char *messages;         /* the compiler's, if it does not compile */
    GStrv many_inputs_argv; /* to be followed by input files; or NULL */
    char *copy;             /* of the source, if the tools got it under another name */
    char *fingerprint;      /* from compile_or_reuse */
    char *note;             /* why a judge may refuse it; or NULL */
} Compilation;

/* How much more than the judge's limits a language gets, where the statement does not say. */
typedef struct {
    double time_factor, extra_seconds;
    uint32_t memory_factor, extra_megabytes;
} Allowance;

struct Language {
    const char *name, *option; /* for people, and for --language */
    const char *extensions[5];
    const char *command;        /* a pattern for the name of its interpreter; or NULL */
    const char *tool, *package; /* the program that it needs, and Debian's package of that */
    const char *runtime;        /* the program that runs what the tool has compiled; or NULL */
    /* The word that asks the tool its version, if a version manager often stands in for it. */
    const char *version_word;
    Allowance allowance;
    bool has_threads;   /* its runtime starts threads, so it must not be pinned to one CPU */
    bool is_compiled;   /* its `compile` makes files that are worth caching */
    const char *faster; /* the option of another language that runs the same files faster */
    /* A pattern for the source's copy in the compiler's messages, if those give it by another path;
     * or NULL. */
    const char *copy_in_messages;
    /* C and C++ have a recipe and the name that -x takes, for native.h. The others have `compile`.
     */
    const char *recipe, *dialect;
    bool (*compile)(Compilation *compilation, GError **error);
};

/* NULL past the last one. */
const Language *language_at(size_t index);

/* By its `option`, or by a file's extension in either case. NULL if there is none. */
const Language *language_named(const char *option);
const Language *language_of_file(const char *path);

/* An executable that is no known interpreter counts as C. */
const Language *language_of_command(const char *path);

double language_seconds(const Language *language, const RunLimits *limits);

/* The resident memory that a run may have, with all of its processes. */
uint32_t language_megabytes(const Language *language, const RunLimits *limits);

/* The largest heap of a Java virtual machine. */
uint32_t language_heap_megabytes(const RunLimits *limits);

/* The limit on a run's stack. */
uint64_t language_stack_bytes(const Language *language, const RunLimits *limits);

/* Its runtime takes far longer to start than a small input takes to solve. */
bool language_starts_slowly(const Language *language);

/* Whether its time limit is gridlab's own guess, and not the statement's. */
bool language_time_is_guessed(const Language *language, const RunLimits *limits);
