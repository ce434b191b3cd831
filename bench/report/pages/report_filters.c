/* report_append_filters. plots/filter.js works them. */
#include "bench/report/pages/page.h"
#include "bench/report/pages/report_parts.h"

static void append_option(const char *name, GString *out) {
    page_append(out, "<option value=\"%s\">%s</option>", name, name);
}

static void open_choice(const char *name, GString *out) {
    page_append(out, "<label>%s <select name=%s><option value=\"\">all</option>", name, name);
}

static void close_choice(GString *out) {
    g_string_append(out, "</select></label>\n");
}

static void append_choice(const char *name, const GPtrArray *options, GString *out) {
    open_choice(name, out);
    for (guint i = 0; i < options->len; i++) {
        append_option(g_ptr_array_index(options, i), out);
    }
    close_choice(out);
}

/* Two problems may each have a variant of one name, so each has a group. */
static void append_variants_of(const Results *results, const char *problem, GString *out) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    page_append(out, "<optgroup label=\"%s\">", problem);
    for (guint c = 0; c < results->cases->len; c++) {
        const CaseResult *case_result = results_case(results, c);
        if (case_result->problem != problem) {
            continue;
        }
        for (guint i = 0; i < case_result->contestants->len; i++) {
            const ContestantResult *one = case_contestant(case_result, i);
            if (!contestant_is_yardstick(one) && g_hash_table_add(seen, (gpointer)one->name)) {
                append_option(one->name, out);
            }
        }
    }
    g_string_append(out, "</optgroup>");
}

static void add_once(GPtrArray *names, const char *name) {
    if (!g_ptr_array_find(names, name, NULL)) {
        g_ptr_array_add(names, (gpointer)name);
    }
}

void report_append_filters(const Results *results, GString *out) {
    g_autoptr(GPtrArray) problems = g_ptr_array_new();
    g_autoptr(GPtrArray) timers = g_ptr_array_new();
    for (guint c = 0; c < results->cases->len; c++) {
        add_once(problems, results_case(results, c)->problem);
        add_once(timers, timer_names[results_case(results, c)->timer]);
    }
    g_string_append(out, "<form id=\"filters\" hidden>\n<label>workload <input type=search "
                         "name=workload placeholder=\"name or input\"></label>\n");
    append_choice("problem", problems, out);
    append_choice("timer", timers, out);
    open_choice("variant", out);
    for (guint p = 0; p < problems->len; p++) {
        append_variants_of(results, g_ptr_array_index(problems, p), out);
    }
    close_choice(out);
    g_string_append(out, "<output></output>\n</form>\n");
}
