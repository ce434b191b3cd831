#include "bench/cli/run_package.h"

#include "bench/chart/bar_picture.h"
#include "bench/judge/limit_chart.h"
#include "bench/judge/survey_text.h"
#include "bench/support/files.h"
#include "bench/task/hardest.h"

/* A check stops a run where it is too slow by the package's margin. This goes on for twice as long,
 * to show how far the limit could rise. */
enum { REACH = 2 };

static bool write_into(const char *folder, const char *name, const GString *content,
                       GError **error) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    if (g_mkdir_with_parents(parent, 0777) != 0) {
        return failure_of_file(error, "create", parent);
    }
    return file_write(path, content, true, error);
}

BarChart *run_package(Call *call, const Task *task, const char *folder, GError **error) {
    g_auto(Survey) survey = survey_new(task);
    survey.reach = REACH;
    survey_add_entries(&survey, false);
    if (!call_prepare(call, &(VariantDefaults){0}, error) || !survey_run(&survey, error) ||
        hardest_cases(task, &survey, error) == NULL || !survey_retime(&survey, error)) {
        return NULL;
    }
    g_autoptr(GString) table = survey_text(&survey, OUTPUT_TABLE);
    puts(table->str);
    fflush(stdout);
    call->status = survey_is_as_stated(&survey) ? EXIT_OK : EXIT_WRONG;

    g_autoptr(GString) rows = survey_text(&survey, OUTPUT_CSV);
    g_autoptr(BarChart) chart = limit_chart_new(&survey);
    if (chart->bars->len == 0) {
        failure(error, EXIT_WRONG, "no submission of %s compiles", task->folder);
        return NULL;
    }
    g_autoptr(GString) picture = bar_picture(chart, PICTURE_USUAL_SIZE, "svg", error);
    return picture != NULL && write_into(folder, "verdicts.csv", rows, error) &&
                   write_into(folder, "charts/time-limit.svg", picture, error)
               ? g_steal_pointer(&chart)
               : NULL;
}
