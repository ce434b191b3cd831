#include "bench/lab/plan/suite.h"

#include "bench/core/subject/subject.h"

enum { USUAL_BUDGET_SECONDS = 10 };

static void free_parameter(gpointer item) {
    Parameter *parameter = item;
    g_free(parameter->name);
    g_strfreev(parameter->values);
    g_free(parameter);
}

static void free_workload(gpointer item) {
    Workload *workload = item;
    g_free(workload->name);
    g_free(workload->question);
    g_free(workload->family);
    g_strfreev(workload->generator);
    g_free(workload->baseline);
    g_array_unref(workload->sizes);
    g_ptr_array_unref(workload->parameters);
    g_clear_pointer(&workload->compilers, g_array_unref);
    g_strfreev(workload->files);
    g_strfreev(workload->variants);
    g_strfreev(workload->side_names);
    g_strfreev(workload->drawbacks);
    g_strfreev(workload->peers);
    g_strfreev(workload->timers);
    g_strfreev(workload->phases);
    g_free(workload->description);
    g_array_unref(workload->counted_sizes);
    g_strfreev(workload->solvers);
    g_strfreev(workload->recipes);
    g_ptr_array_unref(workload->user_code);
    g_clear_pointer(&workload->benchmarks, g_ptr_array_unref);
    g_free(workload);
}

Suite *suite_new(void) {
    Suite *suite = g_new(Suite, 1);
    *suite = (Suite){.summary = g_strdup(""),
                     .workloads = g_ptr_array_new_with_free_func(free_workload)};
    return suite;
}

void suite_free(Suite *suite) {
    g_free(suite->summary);
    g_ptr_array_unref(suite->workloads);
    g_free(suite);
}

Workload *suite_add(Suite *suite, const char *name, const Task *task) {
    Workload *workload = g_new(Workload, 1);
    *workload = (Workload){
        .name = g_strdup(name),
        .question = g_strdup(""),
        .task = task,
        .sizes = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(int64_t)),
                                     &(int64_t){GRIDLAB_DEFAULT}, 1),
        .parameters = g_ptr_array_new_with_free_func(free_parameter),
        .inputs = 4,
        .variants = g_strsplit("all", ",", -1),
        .peers = g_strsplit("", ",", -1),
        .timers = task->race.timer != NULL ? g_strsplit(task->race.timer, ",", -1) : NULL,
        .phases = g_strsplit("total", ",", -1),
        .counted_sizes = g_array_new(FALSE, FALSE, sizeof(int64_t)),
        .user_code = g_ptr_array_new_with_free_func((GDestroyNotify)subject_unref),
        .budget_seconds = task_solve_seconds(task, USUAL_BUDGET_SECONDS),
        .sample_seconds = 0.004,
        .slice_seconds = 0.0001,
        .stopping = {.max_seconds = 10},
    };
    g_ptr_array_add(suite->workloads, workload);
    return workload;
}

Parameter *workload_add_parameter(Workload *workload, const char *name, GStrv values) {
    Parameter *parameter = g_new(Parameter, 1);
    *parameter = (Parameter){g_strdup(name), values, PARAMETER_SETTING};
    g_ptr_array_add(workload->parameters, parameter);
    return parameter;
}

void workload_set_compilers(Workload *workload, GArray *compilers) {
    GPtrArray *parameters = workload->parameters;
    guint place = 0;
    while (place < parameters->len &&
           ((const Parameter *)parameters->pdata[place])->use < PARAMETER_COMPILER) {
        place++;
    }
    if (workload->compilers != NULL) {
        g_ptr_array_remove_index(parameters, place);
        g_clear_pointer(&workload->compilers, g_array_unref);
    }
    if (compilers->len == 0) {
        g_array_unref(compilers);
        return;
    }
    GStrv values = g_new0(char *, compilers->len + 1);
    for (guint i = 0; i < compilers->len; i++) {
        values[i] = g_strdup(g_array_index(compilers, ListedCompiler, i).as_written);
    }
    workload->compilers = compilers;
    workload_add_parameter(workload, "compiler", values)->use = PARAMETER_COMPILER;
    g_ptr_array_insert(parameters, (gint)place,
                       g_ptr_array_steal_index(parameters, parameters->len - 1));
}

void suite_keep_task(Suite *suite, const Task *task) {
    for (guint i = suite->workloads->len; i-- > 0;) {
        if (suite_workload(suite, i)->task != task) {
            g_ptr_array_remove_index(suite->workloads, i);
        }
    }
}

Suite *suite_of_files(const Task *task, GStrv paths) {
    Suite *suite = suite_new();
    if (paths == NULL) {
        suite_add(suite, task->name, task)->files = g_new0(char *, 1);
        return suite;
    }
    for (char **path = paths; *path != NULL; path++) {
        Workload *workload = suite_add(suite, *path, task);
        workload->files = g_strdupv((char *[]){*path, NULL});
        workload->is_given_file = true;
    }
    return suite;
}
