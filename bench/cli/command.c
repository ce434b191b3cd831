#include "bench/cli/command.h"

#include <inttypes.h>

#include "bench/analyze/compare.h"
#include "bench/plan/suite.h"
#include "bench/present/findings.h"
#include "bench/present/tables.h"
#include "bench/support/format.h"

/* GLib would turn the help's ellipsis into a question mark. */
static void print_as_it_is(const char *text) {
    fputs(text, stdout);
}

bool call_parse(Call *call, const GOptionEntry *options, guint least, guint most, GError **error) {
    const Command *command = call->command;
    g_autofree char *name = g_strconcat("gridlab ", command->name, NULL);
    g_autofree char *example = g_strconcat("Example:\n  ", command->example, "\n", NULL);
    g_set_prgname(name);
    g_set_print_handler(print_as_it_is);
    g_autoptr(GOptionContext) context = g_option_context_new(command->arguments);
    g_option_context_set_summary(context, command->summary);
    g_option_context_set_description(context, example);
    g_auto(GStrv) rest = NULL;
    const GOptionEntry others[] = {OPTIONS(G_OPTION_REMAINING, rest, NULL, NULL), {0}};
    g_option_context_add_main_entries(context, options, NULL);
    g_option_context_add_main_entries(context, others, NULL);

    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, name);
    g_strv_builder_addv(builder, (const char **)call->words);
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    g_autoptr(GError) cause = NULL;
    if (!g_option_context_parse_strv(context, &argv, &cause)) {
        return failure(error, EXIT_USAGE, "%s; see '%s --help'", cause->message, name);
    }
    g_strfreev(call->words);
    call->words = rest != NULL ? g_steal_pointer(&rest) : g_new0(char *, 1);
    const guint count = g_strv_length(call->words);
    if (count > most) {
        return failure(error, EXIT_USAGE, "unexpected '%s'; see '%s --help'", call->words[most],
                       name);
    }
    return count >= least || failure(error, EXIT_USAGE, "%s needs %s; see '%s --help'",
                                     command->name, command->arguments, name);
}

void options_free(const GOptionEntry *options) {
    for (; options->long_name != NULL; options++) {
        if (options->arg == G_OPTION_ARG_FILENAME) {
            g_free(*(char **)options->arg_data);
        } else if (options->arg == G_OPTION_ARG_FILENAME_ARRAY) {
            g_strfreev(*(GStrv *)options->arg_data);
        }
    }
}

bool parse_whole(const char *option, const char *text, uint64_t least, uint64_t most,
                 uint64_t *value, GError **error) {
    guint64 parsed = *value;
    if (text != NULL && !g_ascii_string_to_unsigned(text, 10, least, most, &parsed, NULL)) {
        return failure(error, EXIT_USAGE,
                       "%s must be a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'",
                       option, least, most, text);
    }
    *value = parsed;
    return true;
}

bool parse_decimal(const char *option, const char *text, double least, double most, double *value,
                   GError **error) {
    if (text == NULL) {
        return true;
    }
    char *end = NULL;
    *value = g_ascii_strtod(text, &end);
    return (end != text && *end == '\0' && *value >= least && *value <= most) ||
           failure(error, EXIT_USAGE, "%s must be a number from %.9g to %.9g, not '%s'", option,
                   least, most, text);
}

bool parse_problem(const char *text, const Problem **problem, GError **error) {
    gridlab_error cause;
    return text == NULL || (*problem = problem_find(text, &cause)) != NULL ||
           failure_of_library(error, GRIDLAB_BAD_ARGUMENT, &cause);
}

bool parse_choice(const char *option, const char *text, const char *const *choices,
                  GError **error) {
    g_autofree char *names = g_strjoinv(", ", (char **)choices);
    return text == NULL || g_strv_contains(choices, text) ||
           failure(error, EXIT_USAGE, "unknown %s '%s'; choose from: %s", option, text, names);
}

bool parse_shape(const Problem *problem, const char *size_text, const char *steps_text,
                 int64_t *size, int64_t *steps, GError **error) {
    uint64_t given_size = 0;
    uint64_t given_steps = 0;
    if (!parse_whole("--size", size_text, problem->size.lab_min, problem->size.lab_max, &given_size,
                     error) ||
        !parse_whole("--steps", steps_text, problem->steps.lab_min, problem->steps.lab_max,
                     &given_steps, error)) {
        return false;
    }
    *size = size_text != NULL ? (int64_t)given_size : GRIDLAB_DEFAULT;
    *steps = steps_text != NULL ? (int64_t)given_steps : GRIDLAB_DEFAULT;
    gridlab_error cause;
    return problem_check_shape(problem, *size, *steps, &cause) == GRIDLAB_OK ||
           failure_of_library(error, GRIDLAB_BAD_ARGUMENT, &cause);
}

bool parse_margin(const char *text, double *margin, GError **error) {
    return parse_decimal("--margin", text, LEAST_MARGIN, MOST_MARGIN, margin, error);
}

bool check_distinct(const char *option, GStrv names, GError **error) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (char **name = names; name != NULL && *name != NULL; name++) {
        if (!g_hash_table_add(seen, format_name(*name))) {
            return failure(error, EXIT_USAGE, "%s %s is given twice", option, *name);
        }
    }
    return true;
}

bool parse_phase(const Problem *problem, const char *text, Phase *phase, GError **error) {
    gridlab_error cause;
    *phase = phase_named(text != NULL ? text : "total");
    return phase_check(problem, phase->name, &cause) ||
           failure_of_library(error, GRIDLAB_BAD_ARGUMENT, &cause);
}

bool parse_format(const char *text, OutputFormat *format, GError **error) {
    static const char *const names[] = {"table", "markdown", "csv", NULL};
    *format = text != NULL ? (OutputFormat)MAX(term_find(names, text), 0) : *format;
    return parse_choice("format", text, names, error);
}

TextStyle output_style(OutputFormat format) {
    if (format == OUTPUT_MARKDOWN) {
        return STYLE_MARKDOWN;
    }
    return format_in_colour() ? STYLE_COLOURED : STYLE_TERMINAL;
}

Results *load_results(GStrv paths, const char *baseline, double margin, GError **error) {
    g_autoptr(Results) results = results_new(gridlab_variant_name);
    results->margin = margin;
    for (char **path = paths; *path != NULL; path++) {
        if (!results_add_file(results, *path, error)) {
            return NULL;
        }
    }
    return results_compare(results, baseline, error) ? g_steal_pointer(&results) : NULL;
}

void print_results(const Results *results, OutputFormat format) {
    g_autoptr(GString) text = g_string_new(NULL);
    if (format == OUTPUT_CSV) {
        tables_append_csv(results, text);
    } else {
        tables_append(results, output_style(format), text);
    }
    if (format == OUTPUT_TABLE) {
        findings_print(findings_caveats(results), output_style(format),
                       g_string_append_c(text, '\n'));
    }
    fputs(text->str, stdout);
}
