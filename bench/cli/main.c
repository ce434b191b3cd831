/* gridlab: finds the command, runs it, and turns its error into a message and an exit status. */
#include <signal.h>

#include "bench/cli/command.h"
#include "bench/cli/solve.h"
#include "bench/core/base/paths.h"
#include "bench/core/base/scratch.h"
#include "bench/core/process/cpu.h"
#include "bench/core/subject/preparation.h"
#include "bench/tools/kinds/kinds.h"
#include "engine/error.h"

/* It has a parser of its own, because gridlab-solve has no GLib. */
static const Command solve_command = {.name = "solve",
                                      .summary = "Solve one input, and trace its steps."};

/* In the order of the manual, with what a newcomer needs first. */
static const Command *const commands[] = {
    &run_command,   &diff_command,  &explain_command, &init_command,  &check_command,
    &grade_command, &bench_command, &compare_command, &plot_command,  &report_command,
    &hunt_command,  &list_command,  &gen_command,     &solve_command, &show_command};

static void print_help(FILE *file) {
    fputs("Usage:\n  gridlab COMMAND [ARGUMENT...]\n\n"
          "A benchmarking lab. A PROBLEM is trees, firestorm, tanks, a folder of your own, or a\n"
          "contest package.\n\n"
          "Commands:\n",
          file);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        fprintf(file, "  %-9s%.*s\n", commands[i]->name, (int)strcspn(commands[i]->summary, "\n"),
                commands[i]->summary);
    }
    fputs("\nEach command has --help. --version prints the version.\n\n"
          "Example:\n  gridlab bench 'sleep 0.01' 'sleep 0.02'\n  gridlab run firestorm\n",
          file);
}

/* Prints the error's message, and returns its exit status. */
static ExitStatus tell(const GError *error) {
    say("%s", error->message);
    return failure_status(error);
}

static ExitStatus run(const Command *command, char **argv) {
    signal(SIGXFSZ, SIG_IGN); /* a file that cannot grow is then an error like a full disk */
    cpu_unpin();
    paths_start(argv[0]);
    kinds_register();
    g_auto(Call) call = call_new(command, argv + 1);
    g_autoptr(GError) error = NULL;
    gridlab_error cause;
    if (command->run(&call, &error) && error_check_written(stdout, &cause) != GRIDLAB_OK) {
        failure_of_library(&error, GRIDLAB_IO_ERROR, &cause);
    }
    ExitStatus status = error != NULL ? tell(error) : call.status;
    g_autoptr(GError) of_cleanup = NULL;
    if (!preparation_finish(&of_cleanup)) {
        const ExitStatus later = tell(of_cleanup);
        status = status == EXIT_OK ? later : status;
    }
    scratch_remove();
    return status;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        print_help(stderr);
        return EXIT_USAGE;
    }
    if (g_strv_contains((const char *const[]){"--help", "-h", "help", NULL}, argv[1])) {
        print_help(stdout);
        return EXIT_OK;
    }
    if (strcmp(argv[1], "--version") == 0) {
        printf("gridlab %s\n", gridlab_version());
        return EXIT_OK;
    }
    gridlab_error unknown;
    error_unknown(&unknown, "command", argv[1]);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(commands[i]->name, argv[1]) == 0) {
            return commands[i] == &solve_command ? solve_main(argc - 1, argv + 1)
                                                 : (int)run(commands[i], argv);
        }
        error_add_choice(&unknown, commands[i]->name);
    }
    say("%s", unknown.message);
    return EXIT_USAGE;
}
