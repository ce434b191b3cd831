#include "bench/report/text/labels.h"

#include "bench/lab/analyze/ladder.h"

Formatted contestant_describe_memory(const ContestantResult *contestant) {
    return contestant->timed && contestant_peak_bytes(contestant) > 0
               ? format_bytes(contestant_peak_bytes(contestant))
               : (Formatted){""};
}

char *contestant_describe_throughput(const CaseResult *case_result,
                                     const ContestantResult *contestant) {
    GString *text =
        g_string_new(format_rate(contestant_bytes_per_second(case_result, contestant)).text);
    const double items = contestant_items_per_second(contestant);
    if (!isnan(items)) {
        g_string_append_printf(text, "%s%s", text->len > 0 ? ", " : "",
                               format_item_rate(items).text);
    }
    return g_string_free(text, FALSE);
}

static const char *input_name(const CaseResult *case_result) {
    const char *name = *case_result->series != '\0' ? case_result->series : case_result->workload;
    return *case_result->description != '\0' ? case_result->description : name;
}

static char *with_remark(const char *name, const char *remark) {
    return *remark != '\0' ? g_strdup_printf("%s (%s)", name, remark) : g_strdup(name);
}

char *series_describe_input(const Series *series) {
    const char *description = series_case(series, 0)->description;
    return with_remark(*description != '\0' ? description : series->workload, series->held);
}

char *case_describe_input(const CaseResult *case_result) {
    g_autoptr(GArray) dimensions = case_dimensions(case_result);
    g_autofree char *values = dimensions_describe(dimensions, case_result);
    return with_remark(input_name(case_result), values);
}

char *case_describe_size(const CaseResult *case_result) {
    g_autoptr(GArray) dimensions = case_dimensions(case_result);
    if (dimensions->len == 0 && case_result->input_bytes == 0) {
        return g_strdup("no input");
    }
    if (dimensions->len == 0) {
        return case_result->input_bytes >= 0
                   ? g_strdup_printf("%s of input", format_bytes(case_result->input_bytes).text)
                   : g_strdup(case_result->problem);
    }
    g_autofree char *values = dimensions_describe(dimensions, case_result);
    const bool has_named_steps = *settings_value(&case_result->settings, "steps") != '\0';
    if (case_result->steps >= 1 && !has_named_steps) {
        return g_strdup_printf("%s, %s", values,
                               counted((uint64_t)case_result->steps, "step").text);
    }
    return g_steal_pointer(&values);
}

char *case_describe_work(const CaseResult *case_result) {
    static const char *const phases[] = {[PHASE_TOTAL] = "a whole solve",
                                         [PHASE_STEPS] = "the steps alone",
                                         [PHASE_ANSWER] = "finding the answer alone",
                                         [PHASE_READ] = "reading the input alone"};
    if (case_is_of_benchmarks(case_result)) {
        return g_strdup("one iteration");
    }
    if (case_result->phase.kind == PHASE_STAGE) {
        return g_strdup_printf("the %s stage alone", case_result->phase.name);
    }
    return g_strdup(case_result->timer == TIMER_PROCESS ? "a whole process"
                                                        : phases[case_result->phase.kind]);
}

char *case_describe_times(const CaseResult *case_result) {
    g_autofree char *work = case_describe_work(case_result);
    return g_strconcat("The times are for ", work, *case_result->build != '\0' ? ", with " : "",
                       case_result->build, ".", NULL);
}

static char *describe_setting(const CaseResult *case_result, const char *input) {
    if (case_is_of_programs(case_result) && case_result->input_bytes == 0 &&
        case_result->settings.count == 0) {
        return case_describe_times(case_result);
    }
    g_autofree char *work = case_describe_work(case_result);
    return g_strdup_printf("The times are for %s, on %s.", work, input);
}

char *case_describe_input_in_full(const CaseResult *case_result) {
    g_autofree char *size = case_describe_size(case_result);
    const bool is_unknown = strcmp(size, case_result->problem) == 0;
    g_autofree char *input = with_remark(input_name(case_result), is_unknown ? "" : size);
    return *case_result->build != '\0' ? g_strconcat(input, " with ", case_result->build, NULL)
                                       : g_steal_pointer(&input);
}

char *case_describe_setting(const CaseResult *case_result) {
    g_autofree char *input = case_describe_input_in_full(case_result);
    return describe_setting(case_result, input);
}

char *series_describe_setting(const Series *series) {
    const ContestantResult *commit =
        series->is_history ? ladder_largest_step(series->trend_of) : NULL;
    if (commit != NULL && !g_str_has_suffix(commit->name, "…")) {
        g_autofree char *setting = case_describe_setting(series->trend_of);
        return g_strdup_printf("That commit is “%s”. %s", commit->name, setting);
    }
    if (series->trend_of != NULL) {
        return case_describe_setting(series->trend_of);
    }
    g_autofree char *input = series_describe_input(series);
    return describe_setting(series_case(series, 0), input);
}

char *contestant_label(const ContestantResult *contestant) {
    if (contestant->fails_elsewhere) {
        return g_strdup_printf("%s (%s)", contestant->label, contestant->note);
    }
    return contestant->unpaired
               ? g_strdup_printf("%s (run %u)", contestant->label, contestant->run->number)
               : g_strdup(contestant->label);
}

char *contestant_label_in_full(const ContestantResult *contestant) {
    g_autofree char *label = contestant_label(contestant);
    return with_remark(label, contestant->label != contestant->name ? contestant->name : "");
}
