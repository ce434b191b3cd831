/* A command's options are one table. Each row has a name, help, a type with its limits, and the
 * variable that takes the value. A variable keeps its default unless its option is given. */
#pragma once

#include "bench/core/base/range.h"
#include "bench/core/subject/user_code.h"
#include "bench/report/text/output.h"

typedef struct Option Option;

/* Checks one value, and stores it in the option's target. */
typedef bool TakeValue(const Option *option, const char *text, GError **error);

struct Option {
    const char *name;        /* NULL ends a table */
    const char *placeholder; /* NULL for a flag */
    const char *help;
    void *target;
    TakeValue *take; /* NULL for a flag or a list */
    WholeRange wholes;
    NumberRange numbers;
    const char *const *choices;
    char letter; /* or 0 */
    bool is_list;
    bool is_distinct; /* a list in which no value may come twice */
};

/* Stores what was given for an option with a value. Of several, a list takes all, and any other
 * option the last. Targets point into `texts`. */
bool option_take(const Option *option, GStrv texts, GError **error);

/* Rows by type. Texts are taken as bytes, whatever the locale. */
Option option_flag(const char *name, bool *target, const char *help);
Option option_text(const char *name, const char *placeholder, const char **target,
                   const char *help);
Option option_list(const char *name, const char *placeholder, GStrv *target, const char *help);
Option option_distinct_list(const char *name, const char *placeholder, GStrv *target,
                            const char *help);
Option option_choice(const char *name, const char *placeholder, const char **target,
                     const char *const *choices, const char *help);
Option option_uint32(const char *name, const char *placeholder, uint32_t *target, WholeRange range,
                     const char *help);
Option option_uint64(const char *name, const char *placeholder, uint64_t *target, WholeRange range,
                     const char *help);
Option option_number(const char *name, const char *placeholder, double *target, NumberRange range,
                     const char *help);
Option option_custom(const char *name, const char *placeholder, void *target, TakeValue *take,
                     const char *help);

/* The same row, which also has a name of one letter. */
Option option_with_letter(char letter, Option option);

/* Rows that several commands have. */
Option option_output(const char *placeholder, const char **target, const char *help);
Option option_format(OutputFormat *target);
Option option_rules(Rules *target);
Option option_no_sandbox(void); /* call_parse acts on it */
Option option_any_output(void); /* parse_sides acts on it */
Option option_language(const Language **target);
Option option_threads(uint32_t *target, const char *help);
Option option_race_seed(uint32_t *target);
Option option_gate(double *percent, const char *help);

#define ANY_SEED ((WholeRange){0, UINT64_MAX})

/* The rows of every command that runs a user's code. */
#define USER_CODE_OPTIONS(opening) option_rules(&(opening).rules), option_no_sandbox()

/* The rows of `bench`, `diff` and `explain` that are only for commands. The letters are
 * hyperfine's. */
#define COMMAND_OPTIONS(commands)                                                                  \
    option_with_letter('L', option_list("set", "NAME=A,B", &(commands).settings,                   \
                                        "Values for {NAME} in the commands; 1..9 is a range")),    \
        option_with_letter('n', option_distinct_list("name", "NAME", &(commands).names,            \
                                                     "What to call each command")),                \
        option_with_letter('s', option_list("setup", "'COMMAND'", &(commands).setups,              \
                                            "Run this before a command's first run")),             \
        option_with_letter('p', option_list("prepare", "'COMMAND'", &(commands).prepares,          \
                                            "Run this before every run")),                         \
        option_with_letter('c',                                                                    \
                           option_list("cleanup", "'COMMAND'", &(commands).cleanups,               \
                                       "Run this after a command's last run, even after Ctrl-C")), \
        option_with_letter('i', option_flag("ignore-failure", &(commands).ignores_failure,         \
                                            "Time a command whatever its exit status")),           \
        option_with_letter(                                                                        \
            'S', option_text("shell", "SHELL", &(commands).shell,                                  \
                             "Such as bash, or none (default: /bin/sh, if a command needs one)")), \
        option_flag("sandbox", &(commands).is_confined, "Confine the commands, as sources are")

/* The rows of `bench` and `diff` for Google Benchmark programs. */
#define BENCHMARK_OPTIONS(commands)                                                                \
    option_flag("gbench", &(commands).are_benchmarks,                                              \
                "Race the benchmarks of a Google Benchmark program"),                              \
        option_text("filter", "REGEX", &(commands).filter,                                         \
                    "With --gbench, only the benchmarks that match")

/* The rows of `check` and `grade`, for a Judging. */
#define JUDGING_OPTIONS(judging)                                                                   \
    USER_CODE_OPTIONS((judging).opening), option_language(&(judging).opening.language),            \
        option_uint32("cases", "N", &(judging).cases, (WholeRange){0, 100000},                     \
                      "The number of random inputs (default: 200, or 30 in a folder)"),            \
        option_uint64("seed", "S", &(judging).seed, ANY_SEED, "Their seed (default: 1)"),          \
        option_number("time-factor", "X", &(judging).settings.time_factor,                         \
                      (NumberRange){0.01, 1000},                                                   \
                      "Too slow is past X times the limit (default: 3, or 1 in a folder)"),        \
        option_flag("whole-inputs", &(judging).settings.whole_inputs,                              \
                    "Let the sanitizers too play the large inputs whole")
