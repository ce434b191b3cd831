/* What the commands do with a contest package. The work itself is in kattis/. */
#include "bench/core/base/files.h"
#include "bench/core/base/words.h"
#include "bench/kattis/package_check.h"
#include "bench/kattis/package_hunt.h"
#include "bench/kattis/package_task.h"
#include "bench/kattis/run_package.h"
#include "bench/kattis/verification_text.h"
#include "bench/tools/kinds/kinds.h"
#include "bench/tools/list.h"

static bool list(const Task *task, GError **error G_GNUC_UNUSED) {
    const Package *package = package_of(task);
    printf("%s\n  submissions\n", task->name);
    for (guint i = 0; i < package->entries->len; i++) {
        const PackageEntry *entry = package_entry(package, i);
        g_autofree char *expected = expectation_describe(entry->expected);
        list_item(entry->name, expected,
                  entry->source->skip_reason != NULL ? " (cannot run here)" : "");
    }
    puts("  cases");
    for (guint i = 0; i < package->cases->len; i++) {
        const TestCase *test_case = package_case(package, i);
        g_autofree char *command =
            test_case->command != NULL ? g_strjoinv(" ", test_case->command) : g_strdup("");
        list_item(test_case->name, command, "");
    }
    return true;
}

static bool gen(const Task *task, const GenRequest *request, GError **error) {
    if (request->family == NULL ||
        !g_hash_table_contains(package_of(task)->named_cases, request->family) ||
        request->size != NULL || request->steps != NULL || request->settings != NULL ||
        request->has_seed) {
        return failure(error, EXIT_USAGE,
                       "a package takes only --family CASE; 'gridlab list %s' names its cases",
                       task->given);
    }
    return gen_print_input(
        task, &(InputOrder){.command = (char *[]){(char *)request->family, NULL}}, error);
}

static bool plan_hunt(Hunt *hunt, GError **error) {
    if (hunt->steps != NULL || hunt->size != NULL || hunt->family != NULL ||
        hunt_names_count(hunt)) {
        return failure(error, EXIT_USAGE,
                       "a package is hunted for time, and takes no --size, --steps or --family");
    }
    hunt->search = package_search_new(hunt->task);
    return true;
}

static bool check(CheckRequest *request, GError **error) {
    for (const char *const *name = WORDS("input", "cases", "seed", "whole-inputs"); *name != NULL;
         name++) {
        if (check_has_option(request, *name)) {
            return failure(error, EXIT_USAGE,
                           "a package is checked on its own cases, so it takes no --%s", *name);
        }
    }
    for (const char *const *name = WORDS("build", "language", "output"); *name != NULL; name++) {
        if (request->subject == NULL && check_has_option(request, *name)) {
            return failure(error, EXIT_USAGE, "with a package, --%s needs a program to check",
                           *name);
        }
    }
    judging_set_task(request->judging, request->task);
    return package_check(request->judging, request->subject, request->format, request->file,
                         &request->status, error);
}

static bool refuse_grade(const Task *task, GError **error) {
    return failure(
        error, EXIT_USAGE,
        "grade takes no contest package; 'gridlab check %s FILE' judges a program by its rules",
        task->given);
}

static bool is_verdicts_file(const char *path) {
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
           file_starts_with(path, VERIFICATION_CSV_HEADER);
}

/* Unless the user gives a suite, the submissions are judged before the accepted ones are raced. */
static bool verify_and_race(RunFolder *run, GError **error) {
    if (run->bench.suite != NULL) {
        return run_race_and_present(run, error);
    }
    g_autofree char *verdicts = g_build_filename(run->folder, "verdicts.csv", NULL);
    g_auto(PackageFindings) findings = {0};
    if (!run_check_place(run, verdicts, is_verdicts_file(verdicts), error) ||
        !run_package(run->bench.choices.task, &findings, &run->status, error)) {
        return false;
    }
    /* Earlier verdicts stay until the results beside them have proved to be of the same run. */
    const bool saves_first = !g_file_test(run->results, G_FILE_TEST_EXISTS);
    if (saves_first && !package_findings_save(&findings, verdicts, run->charts, error)) {
        return false;
    }
    return run_measure(run, error) &&
           (saves_first || package_findings_save(&findings, verdicts, run->charts, error)) &&
           run_present(run, findings.chart, error);
}

const KindCommands package_commands = {
    .kind = &package_kind,
    .list = list,
    .gen = gen,
    .plan_hunt = plan_hunt,
    .check = check,
    .run = verify_and_race,
    .refuse_grade = refuse_grade,
};
