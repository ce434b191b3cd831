#include "bench/subject/one_shot.h"

#include <inttypes.h>
#include <jansson.h>
#include <math.h>

#include "bench/support/scratch.h"

/* A process starts cold. So a quick benchmark is repeated, and its best repetition counts. */
enum { MOST_REPETITIONS = 5, FEW_ITERATIONS = 4 };

/* Untimed resets may cost far more than the work. Only the process's time shows them, and a slice
 * may stretch that by this factor. */
enum { MOST_STRETCH = 20 };

static bool read_times(json_t *rows, Message *reply) {
    const char *label = NULL;
    size_t index = 0;
    json_t *row = NULL;
    json_array_foreach(rows, index, row) {
        const char *type = "";
        double wall = 0;
        double cpu = 0;
        double *best = reply->sample.figures;
        if (json_unpack(row, "{s:s, s:F, s:F}", "run_type", &type, "real_time", &wall, "cpu_time",
                        &cpu) == 0 &&
            strcmp(type, "iteration") == 0 && !(wall >= best[FIGURE_WALL_NS])) {
            best[FIGURE_WALL_NS] = wall;
            best[FIGURE_CPU_NS] = cpu;
            label = "";
            json_unpack(row, "{s:s}", "label", &label);
        }
    }
    return label != NULL && answers_parse(label, reply->answers, MAX_INPUTS, &reply->answer_count);
}

/* A benchmark that failed has a message. A program that refused its flags has no benchmark. */
static bool read_ending(const Child *child, json_t *rows, Message *reply, Outcome *outcome,
                        GError **error) {
    const char *cause =
        json_string_value(json_object_get(json_array_get(rows, 0), "error_message"));
    if (child->report.ending != ENDING_EXITED) {
        *outcome = outcome_of_ending(&child->report);
        return scratch_check_space(NULL, error);
    }
    if (child->report.code == EXIT_USAGE && cause != NULL) {
        *outcome = outcome_new(OUTCOME_DECLINED, "%s", cause);
        return true;
    }
    return (child_succeeded(child) && read_times(rows, reply)) ||
           child_blame_tool(child, child->name, error);
}

bool one_shot_ask(char *const *command, const Message *request, double load_seconds, double seconds,
                  Message *reply, Outcome *outcome, GError **error) {
    if (request->iterations == 0) {
        return true;
    }
    const uint32_t repetitions =
        request->warm_ups == 0 ? 1 : (request->warm_ups < FEW_ITERATIONS ? 2 : MOST_REPETITIONS);
    g_autofree char *iterations = g_strdup_printf("--iterations=%" PRIu64, request->iterations);
    g_autofree char *repeat = g_strdup_printf("--benchmark_repetitions=%u", repetitions);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)command);
    g_strv_builder_add_many(builder, "--benchmark_format=json", iterations, repeat, NULL);
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    g_auto(Child) child = {0};
    if (!child_run((ChildCommand){.argv = (const char *const *)argv,
                                  .limits.seconds = (load_seconds + seconds) * repetitions},
                   &child, error)) {
        return false;
    }
    /* The JSON names the program's path, which need not be UTF-8. */
    g_autofree char *text = g_utf8_make_valid(child.output->str, -1);
    json_t *root = json_loads(text, 0, NULL);
    message_start(reply, MESSAGE_DONE);
    const bool read =
        read_ending(&child, json_object_get(root, "benchmarks"), reply, outcome, error);
    json_decref(root);
    reply->cost_ns = fmax(reply->sample.figures[FIGURE_WALL_NS],
                          (double)child.report.wall_ns /
                              (double)(request->iterations * repetitions * MOST_STRETCH));
    return read;
}
