/* What the commands share. Each has a file of its own, and main.c lists them. */
#pragma once

#include "bench/cli/option.h"
#include "bench/tools/diff/entrants.h"

typedef struct Command Command;

/* One use of a command. */
typedef struct {
    const Command *command;
    GStrv words;       /* after the command's name; call_parse leaves those that are not options */
    char *line;        /* all of it, as a shell would take it */
    ExitStatus status; /* for a result that is no error, such as a failed check */
    GHashTable *given; /* the options' texts, as a GStrv by each one's name */
    Build *build;      /* this one, once call_prepare has opened it */
} Call;

struct Command {
    const char *name, *arguments, *summary, *example;
    bool (*run)(Call *call, GError **error);
};

extern const Command list_command, gen_command, check_command, bench_command, compare_command,
    plot_command, report_command, hunt_command, diff_command, explain_command, show_command,
    grade_command, run_command, init_command;

/* `arguments` follow the program's name, and start with the command's. */
Call call_new(const Command *command, char **arguments);
void call_clear(Call *call);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Call, call_clear)

/* Takes the options, and accepts from `least` to `most` other words. Texts last as long as the
 * call. */
bool call_parse(Call *call, const Option *options, guint least, guint most, GError **error);

/* Whether the option was given. */
bool call_has(const Call *call, const char *option);

/* Before a command runs any subject. It catches Ctrl-C, and sets the build of `defaults`. */
bool call_prepare(Call *call, VariantDefaults *defaults, GError **error);

/* The best instruction set here, and one thread. */
Opening opening_for(Purpose purpose);

/* Takes a task of any kind. Leaves `*task` alone if `text` is NULL. A mistake anywhere in a
 * folder's problem.suite is refused here, whatever the command needs of it. */
bool parse_task(const char *text, const Task **task, GError **error);

/* Fails if any of those options was given. `reason` follows its name in the message. */
bool call_refuse(const Call *call, const char *const *options, const char *reason, GError **error);

/* These two check the options where a problem is named, and where none is. */
bool call_check_for_problem(const Call *call, GError **error);
bool call_check_for_commands(const Call *call, GError **error);

/* For `diff` and `explain`, whose words start with a task or are commands. It also acts on
 * --any-output. */
bool parse_sides(const Call *call, Sides *sides, GError **error);

/* Takes only a built-in problem. Leaves `*problem` alone if `text` is NULL. */
bool parse_problem(const char *text, const Problem **problem, GError **error);

/* One of the task's phases. A NULL text is the phase total. */
bool parse_phase(const Task *task, const char *text, Phase *phase, GError **error);

/* Reads results files and compares them. A margin of 0 leaves theirs. NULL after a failure. */
Results *load_results(GStrv paths, const char *baseline, double margin, GError **error);
