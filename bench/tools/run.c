#include "bench/tools/run.h"

#include "bench/core/base/files.h"
#include "bench/core/base/made_files.h"
#include "bench/report/charts/picture_file.h"
#include "bench/report/pages/page.h"
#include "bench/report/text/output.h"
#include "bench/tools/plot.h"
#include "bench/tools/report.h"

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

bool run_check_place(const RunFolder *run, const char *path, bool is_own, GError **error) {
    return file_check_output(path, run->resume && is_own,
                             is_own ? "choose another folder, or add --resume to finish that run"
                                    : "move it, or choose another folder",
                             error);
}

/* The names of the charts are known only at the end, so any picture there may be in the way. */
static bool check_charts(const RunFolder *run, const char *charts, GError **error) {
    if (!g_file_test(charts, G_FILE_TEST_IS_DIR)) {
        return run_check_place(run, charts, false, error);
    }
    g_autofree char *any = g_build_filename(charts, "*.svg", NULL);
    g_autoptr(GPtrArray) paths = file_list_all(charts, ".svg", error);
    for (guint i = 0; paths != NULL && i < paths->len; i++) {
        const char *path = g_ptr_array_index(paths, i);
        if (!run_check_place(run, path, picture_is_own(path), error)) {
            return false;
        }
    }
    return paths != NULL && file_check_creatable(any, error);
}

bool run_measure(RunFolder *run, GError **error) {
    const Recording recording = {run->command, run->resume ? RECORD_RESUME : RECORD_NEW,
                                 run->results};
    Race *race = &run->bench.race;
    const bool raced =
        bench_open(&run->bench, recording, error) && race_run(race, run->is_brief, error);
    race_clear(race);
    if (!raced) {
        if (g_file_test(run->results, G_FILE_TEST_EXISTS)) {
            say("the finished rows are in %s; to go on, repeat the command with --resume -o %s",
                run->results, run->folder);
        }
        return false;
    }
    run->status = MAX(run->status, race->faulty ? EXIT_WRONG : EXIT_OK);
    return true;
}

bool run_present(const RunFolder *run, const BarChart *opening, GError **error) {
    g_auto(ReportData) data = {0};
    if (!report_data_read(&data, (char *[]){(char *)run->results, NULL}, error)) {
        return false;
    }
    g_autoptr(GString) page = report_page(&data, opening, error);
    if (page == NULL ||
        !file_write(run->report, page, page_is_own(run->report, REPORT_TITLE), error)) {
        return false;
    }
    (run->is_brief ? output_brief : output_summary)(data.results, output_style(OUTPUT_TABLE));
    Plot plot = plot_new(run->charts);
    plot.is_quiet = true;
    if (!plot_write(&plot, data.results, error)) {
        return false;
    }
    printf("\nResults: %s\n", run->results);
    if (g_file_test(run->charts, G_FILE_TEST_IS_DIR)) {
        printf("Charts:  %s\n", run->charts);
    }
    printf("Report:  %s\n", run->report);
    return true;
}

bool run_race_and_present(RunFolder *run, GError **error) {
    return run_measure(run, error) && run_present(run, NULL, error);
}

bool run_into(RunFolder *run, const char *folder, RunSteps *steps, GError **error) {
    g_autofree char *chosen =
        folder != NULL ? g_strdup(folder) : usual_folder(run->bench.choices.task);
    g_autofree char *results = g_build_filename(chosen, "results.csv", NULL);
    g_autofree char *charts = g_build_filename(chosen, "charts", NULL);
    g_autofree char *report = g_build_filename(chosen, "report.html", NULL);
    run->folder = chosen;
    run->results = results;
    run->charts = charts;
    run->report = report;
    g_auto(MadeFiles) made = {0};
    /* Any results count as gridlab's here, since the recorder finds out whether it can resume them.
     */
    const bool ran = made_files_add_folder(&made, chosen, error) &&
                     run_check_place(run, results, true, error) &&
                     run_check_place(run, report, page_is_own(report, REPORT_TITLE), error) &&
                     check_charts(run, charts, error) && steps(run, error);
    if (!ran) {
        made_files_remove(&made);
    }
    return ran;
}
