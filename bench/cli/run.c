#include "bench/cli/command.h"
#include "bench/tools/kinds/kinds.h"

static bool parse_and_run(Call *call, RunFolder *run, GError **error) {
    Bench *bench = &run->bench;
    const char *folder = NULL;
    const Option options[] = {
        option_text("suite", "NAME|FILE", &bench->suite,
                    "The workloads (default: a folder's own, or else quick)"),
        option_output("FOLDER", &folder,
                      "Where the results, charts and report go (default: a new folder here)"),
        option_flag("resume", &run->resume, "Finish the run in FOLDER"),
        option_uint32("rounds", "N", &bench->choices.stopping.rounds, ROUNDS_RANGE,
                      "Play this many rounds, whatever the suite says"),
        option_flag("brief", &run->is_brief, "Print only the winners, in place of the findings"),
        option_no_sandbox(),
        {0},
    };
    if (!call_parse(call, options, 0, 1, error)) {
        return false;
    }
    if (folder != NULL ? *folder == '\0' : run->resume) {
        return failure(error, EXIT_USAGE, "name the run's folder with -o");
    }
    if (!parse_task(call->words[0], &bench->choices.task, error) ||
        !call_prepare(call, &bench->opening.defaults, error)) {
        return false;
    }
    const Task *task = bench->choices.task;
    return run_into(run, folder, task != NULL ? kind_commands(task)->run : run_race_and_present,
                    error);
}

static bool run(Call *call, GError **error) {
    RunFolder folder = {.bench = {.opening = opening_for(PURPOSE_TIME), .choices = choices_new()},
                        .command = call->line};
    const bool ran = parse_and_run(call, &folder, error);
    call->status = folder.status;
    bench_clear(&folder.bench);
    return ran;
}

const Command run_command = {
    "run", "[PROBLEM]",
    "Time a problem, write its charts and report, and print the findings.\n"
    "For a contest package, also find the time limits that would suit it.",
    "gridlab run my-problem -o my-results", run};
