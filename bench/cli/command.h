/* What the commands share. Each has a file of its own, and main.c lists them. */
#pragma once

#include "bench/analyze/results.h"
#include "bench/present/text_table.h"
#include "bench/support/failure.h"
#include "engine/problem.h"

typedef struct Command Command;

/* One use of a command. */
typedef struct {
    const Command *command;
    GStrv words;       /* after the command's name; call_parse leaves those that are not options */
    const char *line;  /* all of it, as a shell would take it */
    ExitStatus status; /* for a result that is no error, such as a failed check */
} Call;

struct Command {
    const char *name, *arguments, *summary, *example;
    bool (*run)(Call *call, GError **error);
};

extern const Command list_command, gen_command, check_command, bench_command, compare_command,
    plot_command, report_command, hunt_command, diff_command, explain_command, show_command,
    grade_command;

/* Values are taken as bytes, whatever the locale, and the command frees them. */
#define OPTION(name, letter, target, placeholder, help)                                            \
    { name, letter, 0, G_OPTION_ARG_FILENAME, &(target), help, placeholder }
#define OPTIONS(name, target, placeholder, help)                                                   \
    { name, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &(target), help, placeholder }
#define FLAG(name, target, help)                                                                   \
    { name, 0, 0, G_OPTION_ARG_NONE, &(target), help, NULL }

/* Takes the options, and accepts from `least` to `most` other words. */
bool call_parse(Call *call, const GOptionEntry *options, guint least, guint most, GError **error);

/* For a command with too many values to free one by one. */
void options_free(const GOptionEntry *options);

/* Each leaves its result alone if `text` is NULL. */
bool parse_whole(const char *option, const char *text, uint64_t least, uint64_t most,
                 uint64_t *value, GError **error);
bool parse_decimal(const char *option, const char *text, double least, double most, double *value,
                   GError **error);
bool parse_problem(const char *text, const Problem **problem, GError **error);
bool parse_choice(const char *option, const char *text, const char *const *choices, GError **error);

/* --size and --steps, or GRIDLAB_DEFAULT. */
bool parse_shape(const Problem *problem, const char *size_text, const char *steps_text,
                 int64_t *size, int64_t *steps, GError **error);

bool parse_margin(const char *text, double *margin, GError **error);

/* NULL is the phase total. */
bool parse_phase(const Problem *problem, const char *text, Phase *phase, GError **error);

/* Refuses a value that comes twice. Names are compared as the results will show them. */
bool check_distinct(const char *option, GStrv names, GError **error);

typedef enum { OUTPUT_TABLE, OUTPUT_MARKDOWN, OUTPUT_CSV } OutputFormat;
bool parse_format(const char *text, OutputFormat *format, GError **error);

/* For any format but CSV. */
TextStyle output_style(OutputFormat format);

/* Reads results files and compares them. A margin of 0 leaves theirs. NULL after a failure. */
Results *load_results(GStrv paths, const char *baseline, double margin, GError **error);

void print_results(const Results *results, OutputFormat format);
