#include "bench/kattis/time_rules.h"

#include <math.h>

static const NumberRange SECONDS = {0.001, 3600};
static const NumberRange FACTOR = {1, 1000};

/* If the file is there and `pattern` matches it, the pattern's first group is the stated limit. */
static bool read_limit_file(TimeRules *time, Tree *tree, const char *path, const char *pattern,
                            GError **error) {
    g_autofree char *real = NULL;
    if (!tree_find_file(tree, path, &real, error)) {
        return false;
    }
    if (real == NULL) {
        return true;
    }
    g_autoptr(GString) text = tree_read_text(real, error);
    if (text == NULL) {
        return false;
    }
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, text->str, 0, &match)) {
        return true;
    }
    g_autofree char *seconds = g_match_info_fetch(match, 1);
    gridlab_error cause;
    return range_parse_number("the time limit", seconds, SECONDS, &time->stated, &cause) ||
           failure(error, EXIT_USAGE, "%s/%s: %s", tree->folder, path, cause.message);
}

/* The keys of either version of the format are taken in both. Where a limit is stated in several
 * places, the last that is read here counts. */
bool time_rules_read(TimeRules *time, Tree *tree, const Node *limits, bool is_legacy,
                     GError **error) {
    *time = (TimeRules){.stated = NAN,
                        .accepted_factor = is_legacy ? 5 : 2,
                        .too_slow_factor = is_legacy ? 2 : 1.5,
                        .resolution = 1};
    const Node *factors = node_get(limits, "time_multipliers");
    return node_expect(factors, NODE_MAP, "time_multipliers", error) &&
           node_read_number(limits, "time_multiplier", FACTOR, &time->accepted_factor, error) &&
           node_read_number(factors, "ac_to_time_limit", FACTOR, &time->accepted_factor, error) &&
           node_read_number(limits, "time_safety_margin", FACTOR, &time->too_slow_factor, error) &&
           node_read_number(factors, "time_limit_to_tle", FACTOR, &time->too_slow_factor, error) &&
           node_read_number(limits, "time_resolution", SECONDS, &time->resolution, error) &&
           read_limit_file(time, tree, "domjudge-problem.ini",
                           "^\\s*timelimit\\s*=\\s*['\"]?([^'\"\\s]+)", error) &&
           read_limit_file(time, tree, ".timelimit", "(\\S+)", error) &&
           node_read_number(limits, "time_limit", SECONDS, &time->stated, error);
}

double time_rules_derive_limit(const TimeRules *time, double slowest) {
    return time->resolution * fmax(1, ceil(slowest * time->accepted_factor / time->resolution));
}
