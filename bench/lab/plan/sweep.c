#include "bench/lab/plan/sweep.h"

#include <inttypes.h>

static const Parameter *parameter_at(const Workload *workload, guint index) {
    return g_ptr_array_index(workload->parameters, index);
}

static bool is_swept(const Parameter *parameter) {
    return parameter->values[1] != NULL;
}

double sweep_count(const Workload *workload) {
    double count = workload->sizes->len;
    for (guint i = 0; i < workload->parameters->len; i++) {
        count *= g_strv_length(parameter_at(workload, i)->values);
    }
    return count;
}

SweepPoint sweep_point(const Workload *workload, guint index) {
    guint stride = (guint)sweep_count(workload) / workload->sizes->len;
    SweepPoint point = {.size = g_array_index(workload->sizes, int64_t, index / stride),
                        .steps = GRIDLAB_DEFAULT,
                        .inputs_number = index,
                        .line_number = index % stride};
    for (guint i = 0; i < workload->parameters->len; i++) {
        const Parameter *parameter = parameter_at(workload, i);
        const guint count = g_strv_length(parameter->values);
        stride /= count;
        const guint chosen = index / stride % count;
        const Setting setting = {parameter->name, parameter->values[chosen]};
        bool has_column = is_swept(parameter);
        if (parameter->use == PARAMETER_STEPS) {
            point.steps = g_ascii_strtoll(setting.value, NULL, 10);
        } else if (parameter->use == PARAMETER_THREADS) {
            point.threads = (uint32_t)g_ascii_strtoull(setting.value, NULL, 10);
            point.inputs_number /= count;
        } else if (parameter->use == PARAMETER_COMPILER) {
            point.compiler = &g_array_index(workload->compilers, ListedCompiler, chosen);
            point.inputs_number /= count;
            has_column = true;
        } else {
            settings_add(&point.settings, setting);
            has_column = true;
        }
        if (has_column) {
            settings_add(&point.columns, setting);
        }
    }
    return point;
}

void sweep_collect_threads(const Workload *workload, uint32_t usual, GArray *counts) {
    for (guint index = 0; index < (guint)sweep_count(workload); index++) {
        const uint32_t asked = sweep_point(workload, index).threads;
        const uint32_t threads = asked != 0 ? asked : usual;
        bool is_known = false;
        for (guint i = 0; i < counts->len; i++) {
            is_known |= g_array_index(counts, uint32_t, i) == threads;
        }
        if (!is_known) {
            g_array_append_val(counts, threads);
        }
    }
}

char *sweep_point_name(const Workload *workload, const SweepPoint *point) {
    GString *name = g_string_new(workload->name);
    if (workload->sizes->len > 1) {
        g_string_append_printf(name, "/%" PRId64, point->size);
    }
    for (guint i = 0; i < workload->parameters->len; i++) {
        const Parameter *parameter = parameter_at(workload, i);
        if (is_swept(parameter)) {
            const char *value = settings_value(&point->columns, parameter->name);
            setting_append_to_name((Setting){parameter->name, value}, name);
        }
    }
    return g_string_free(name, FALSE);
}

InputOrder sweep_order(const Workload *workload, const SweepPoint *point, uint64_t seed) {
    return (InputOrder){.family = workload->family,
                        .command = workload->generator,
                        .size = point->size,
                        .steps = point->steps,
                        .settings = point->settings,
                        .seed = seed};
}
