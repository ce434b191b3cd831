/* gridlab run is bench, plot, report and compare --summary, one after another. A contest package's
 * submissions are verificationed first. */
#include "bench/cli/command.h"
#include "bench/core/base/files.h"
#include "bench/core/base/made_files.h"
#include "bench/core/base/words.h"
#include "bench/kattis/package_task.h"
#include "bench/kattis/run_package.h"
#include "bench/kattis/verification_text.h"
#include "bench/report/charts/picture_file.h"
#include "bench/report/pages/page.h"
#include "bench/report/pages/report.h"

typedef struct {
    const char *problem, *suite, *folder;
    bool resume;
    const Task *task; /* NULL without a problem */
} Request;

static bool call_part(Call *whole, const Command *command, const char *const *arguments,
                      GError **error) {
    g_auto(Call) part = call_new(command, (char **)arguments);
    part.is_part = true;
    part.opening = whole->opening;
    const bool ran = command->run(&part, error);
    whole->status = MAX(whole->status, part.status);
    return ran;
}

/* A new folder here, or beside a problem's own folder if this is inside it. */
static char *usual_folder(const Task *task) {
    const char *own = task != NULL ? task->real_path : NULL;
    const char *problem = task != NULL ? task->name : "gridlab";
    g_autofree char *name = g_path_get_basename(own != NULL ? own : problem);
    g_autofree char *wanted =
        g_strconcat(own != NULL && task_is_entered(task) ? own : name, "-results", NULL);
    char *folder = g_strdup(wanted);
    for (guint number = 2; g_file_test(folder, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK);
         number++) {
        g_free(folder);
        folder = g_strdup_printf("%s-%u", wanted, number);
    }
    return folder;
}

static bool measure(Call *call, const Request *request, const char *results, GError **error) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "bench", "-o", results, NULL);
    if (request->problem != NULL) {
        g_strv_builder_add_many(builder, "--problem", request->problem, NULL);
    }
    if (request->suite != NULL) {
        g_strv_builder_add_many(builder, "--suite", request->suite, NULL);
    }
    if (request->resume) {
        g_strv_builder_add(builder, "--resume");
    }
    if (call_has(call, "no-sandbox")) {
        g_strv_builder_add(builder, "--no-sandbox");
    }
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    return call_part(call, &bench_command, (const char *const *)arguments, error);
}

/* Only a run that is resumed replaces anything, and only a file of gridlab's. */
static bool check_place(const Request *request, const char *path, bool is_own, GError **error) {
    return file_check_output(path, request->resume && is_own,
                             is_own ? "choose another folder, or add --resume to finish that run"
                                    : "move it, or choose another folder",
                             error);
}

/* The names of the charts are known only at the end, so any picture there may be in the way. */
static bool check_charts(const Request *request, const char *charts, GError **error) {
    if (!g_file_test(charts, G_FILE_TEST_IS_DIR)) {
        return check_place(request, charts, false, error);
    }
    g_autofree char *any = g_build_filename(charts, "*.svg", NULL);
    g_autoptr(GPtrArray) paths = file_list_all(charts, ".svg", error);
    for (guint i = 0; paths != NULL && i < paths->len; i++) {
        const char *path = g_ptr_array_index(paths, i);
        if (!check_place(request, path, picture_is_own(path), error)) {
            return false;
        }
    }
    return paths != NULL && file_check_creatable(any, error);
}

static bool is_verdicts_file(const char *path) {
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
           file_starts_with(path, VERIFICATION_CSV_HEADER);
}

static bool run_into(Call *call, const Request *request, const char *folder, GError **error) {
    g_autofree char *results = g_build_filename(folder, "results.csv", NULL);
    g_autofree char *verdicts = g_build_filename(folder, "verdicts.csv", NULL);
    g_autofree char *charts = g_build_filename(folder, "charts", NULL);
    g_autofree char *report = g_build_filename(folder, "report.html", NULL);
    const bool verifications =
        request->task != NULL && package_of(request->task) != NULL && request->suite == NULL;
    /* The recorder finds out whether the results that it is to resume are this run's. */
    if (!check_place(request, results, true, error) ||
        !check_place(request, report, page_is_own(report, REPORT_TITLE), error) ||
        (verifications && !check_place(request, verdicts, is_verdicts_file(verdicts), error)) ||
        !check_charts(request, charts, error)) {
        return false;
    }
    g_auto(PackageFindings) findings = {0};
    if (verifications && !run_package(call, request->task, &findings, error)) {
        return false;
    }
    /* Earlier verdicts stay until the results beside them have proved to be of the same run. */
    const bool saves_first = verifications && !g_file_test(results, G_FILE_TEST_EXISTS);
    if (saves_first && !package_findings_save(&findings, verdicts, charts, error)) {
        return false;
    }
    call->opening = findings.chart;
    if (!measure(call, request, results, error)) {
        if (g_file_test(results, G_FILE_TEST_EXISTS)) {
            say("the finished rows are in %s; to go on, repeat the command with --resume -o %s",
                results, folder);
        }
        return false;
    }
    if (verifications && !saves_first &&
        !package_findings_save(&findings, verdicts, charts, error)) {
        return false;
    }
    if (!call_part(call, &report_command, WORDS("report", "-o", report, "--", results), error) ||
        !call_part(call, &compare_command, WORDS("compare", "--summary", "--", results), error) ||
        !call_part(call, &plot_command, WORDS("plot", "-o", charts, "--", results), error)) {
        return false;
    }
    printf("\nResults: %s\n", results);
    if (g_file_test(charts, G_FILE_TEST_IS_DIR)) {
        printf("Charts:  %s\n", charts);
    }
    printf("Report:  %s\n", report);
    return true;
}

static bool run(Call *call, GError **error) {
    Request request = {0};
    const Option options[] = {
        option_text("suite", "NAME|FILE", &request.suite,
                    "The workloads (default: a folder's own, or else quick)"),
        option_output("FOLDER", &request.folder,
                      "Where the results, charts and report go (default: a new folder here)"),
        option_flag("resume", &request.resume, "Finish the run in FOLDER"),
        option_no_sandbox(),
        {0},
    };
    if (!call_parse(call, options, 0, 1, error)) {
        return false;
    }
    if (request.folder != NULL ? *request.folder == '\0' : request.resume) {
        return failure(error, EXIT_USAGE, "name the run's folder with -o");
    }
    request.problem = call->words[0];
    if (!parse_task(request.problem, &request.task, error)) {
        return false;
    }
    g_autofree char *folder =
        request.folder != NULL ? g_strdup(request.folder) : usual_folder(request.task);
    g_auto(MadeFiles) made = {0};
    const bool ran =
        made_files_add_folder(&made, folder, error) && run_into(call, &request, folder, error);
    if (!ran) {
        made_files_remove(&made);
    }
    return ran;
}

const Command run_command = {
    "run", "[PROBLEM]",
    "Time a problem, write its charts and report, and print the findings.\n"
    "For a contest package, also find the time limits that would suit it.",
    "gridlab run my-problem -o my-results", run};
