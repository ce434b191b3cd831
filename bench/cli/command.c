#include "bench/cli/command.h"

#include "bench/core/base/format.h"
#include "bench/core/base/interrupt.h"
#include "bench/core/base/paths.h"
#include "bench/core/base/words.h"
#include "bench/lab/analyze/compare.h"
#include "bench/lab/plan/suites.h"

static char *command_line(char **words) {
    GString *line = g_string_new("gridlab");
    for (; *words != NULL; words++) {
        g_autofree char *quoted = format_for_shell(*words);
        g_string_append_printf(line, " %s", quoted);
    }
    return g_string_free(line, FALSE);
}

Call call_new(const Command *command, char **arguments) {
    return (Call){
        .command = command,
        .words = g_strdupv(arguments + 1),
        .line = command_line(arguments),
        .given = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_strfreev)};
}

void call_clear(Call *call) {
    g_strfreev(call->words);
    g_free(call->line);
    g_hash_table_unref(call->given);
    g_clear_pointer(&call->build, build_free);
}

/* GLib would turn the help's ellipsis into a question mark. */
static void print_as_it_is(const char *text) {
    fputs(text, stdout);
}

/* What GLib finds for one option. */
typedef struct {
    gboolean is_set; /* for a flag */
    GStrv texts;
} Found;

static GOptionEntry entry_for(const Option *option, Found *found) {
    GOptionEntry entry = {.long_name = option->name,
                          .short_name = option->letter,
                          .arg = G_OPTION_ARG_FILENAME_ARRAY,
                          .arg_data = &found->texts,
                          .description = option->help,
                          .arg_description = option->placeholder};
    if (option->placeholder == NULL) {
        entry.arg = G_OPTION_ARG_NONE;
        entry.arg_data = &found->is_set;
    }
    return entry;
}

/* Fills in `found` for each option, and leaves the call its other words. It answers --help too. */
static bool split_words(Call *call, const Option *options, Found *found, GError **error) {
    const Command *command = call->command;
    g_autofree char *name = g_strconcat("gridlab ", command->name, NULL);
    g_autofree char *example = g_strconcat("Example:\n  ", command->example, "\n", NULL);
    g_set_prgname(name);
    g_set_print_handler(print_as_it_is);
    g_autoptr(GOptionContext) context = g_option_context_new(command->arguments);
    g_option_context_set_summary(context, command->summary);
    g_option_context_set_description(context, example);
    for (guint i = 0; options[i].name != NULL; i++) {
        const GOptionEntry entries[] = {entry_for(&options[i], &found[i]), {0}};
        g_option_context_add_main_entries(context, entries, NULL);
    }
    g_auto(GStrv) rest = NULL;
    const GOptionEntry others[] = {
        {.long_name = G_OPTION_REMAINING, .arg = G_OPTION_ARG_FILENAME_ARRAY, .arg_data = &rest},
        {0}};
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
    return true;
}

static bool check_word_count(const Call *call, guint least, guint most, GError **error) {
    const Command *command = call->command;
    const guint count = g_strv_length(call->words);
    if (count > most) {
        return failure(error, EXIT_USAGE, "unexpected '%s'; see 'gridlab %s --help'",
                       call->words[most], command->name);
    }
    if (count < least) {
        return failure(error, EXIT_USAGE, "%s needs %s; see 'gridlab %s --help'", command->name,
                       command->arguments, command->name);
    }
    return true;
}

bool call_parse(Call *call, const Option *options, guint least, guint most, GError **error) {
    guint count = 0;
    while (options[count].name != NULL) {
        count++;
    }
    g_autofree Found *found = g_new0(Found, count);
    if (!split_words(call, options, found, error)) {
        // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): it does not see automatic cleanup
        return false;
    }
    for (guint i = 0; i < count; i++) {
        if (found[i].is_set) {
            *(bool *)options[i].target = true;
        }
        if (found[i].is_set || found[i].texts != NULL) {
            g_hash_table_insert(call->given, (gpointer)options[i].name, found[i].texts);
        }
    }
    for (guint i = 0; i < count; i++) {
        if (found[i].texts != NULL && !option_take(&options[i], found[i].texts, error)) {
            return false;
        }
    }
    if (call_has(call, "no-sandbox")) {
        sandbox_turn_off();
    }
    return check_word_count(call, least, most, error);
}

bool call_has(const Call *call, const char *option) {
    return g_hash_table_contains(call->given, option);
}

bool call_prepare(Call *call, VariantDefaults *defaults, GError **error) {
    interrupt_catch();
    call->build = build_open(paths_root(), error);
    defaults->build = call->build;
    return call->build != NULL;
}

Opening opening_for(Purpose purpose) {
    return (Opening){.defaults = {.isa = isa_best(), .threads = 1}, .purpose = purpose};
}

bool parse_task(const char *text, const Task **task, GError **error) {
    if (text == NULL) {
        return true;
    }
    *task = task_find(text, error);
    if (*task == NULL || (*task)->suite_file == NULL) {
        return *task != NULL;
    }
    g_autoptr(Suite) suite = suite_of_folder(*task, error);
    return suite != NULL;
}

bool call_refuse(const Call *call, const char *const *options, const char *reason, GError **error) {
    for (; *options != NULL; options++) {
        if (call_has(call, *options)) {
            return failure(error, EXIT_USAGE, "--%s %s", *options, reason);
        }
    }
    return true;
}

bool call_check_for_problem(const Call *call, GError **error) {
    return call_refuse(call,
                       WORDS("set", "name", "setup", "prepare", "cleanup", "ignore-failure",
                             "shell", "gbench", "filter"),
                       "is for commands, and does not go with a problem or a suite", error);
}

bool call_check_for_commands(const Call *call, GError **error) {
    if (call_has(call, "sandbox") && call_has(call, "no-sandbox")) {
        return failure(error, EXIT_USAGE, "give --sandbox or --no-sandbox, not both");
    }
    const bool fits_gbench =
        call_has(call, "gbench")
            ? call_refuse(call, WORDS("input", "set", "shell", "build", "timer", "any-output"),
                          "does not go with --gbench", error)
            : call_refuse(call, WORDS("filter"), "needs --gbench", error);
    return fits_gbench &&
           call_refuse(call, WORDS("rules"), "is only for the built-in problems", error);
}

/* The values of a lone command race each other, unless it has rivals from git or from --build. */
static bool parse_commands(const Call *call, Sides *sides, GError **error) {
    const bool has_rivals = call->words[1] != NULL || call_has(call, "against") ||
                            call_has(call, "history") || call_has(call, "build");
    if (!call_check_for_commands(call, error) ||
        !commands_expand(&sides->commands, call->words, !has_rivals, call_has(call, "input"),
                         error)) {
        return false;
    }
    sides->task = commands_task(&sides->commands);
    sides->given_words = call->words;
    sides->words = sides->commands.words;
    return g_strv_length(sides->words) <= 2 ||
           failure(error, EXIT_USAGE,
                   "%s takes two sides, and --set gives %u; bench races any number",
                   call->command->name, g_strv_length(sides->words));
}

static bool parse_subjects(const Call *call, Sides *sides, GError **error) {
    sides->words = sides->given_words = call->words + 1;
    return check_word_count(call, 2, 3, error) && parse_task(call->words[0], &sides->task, error) &&
           call_check_for_problem(call, error);
}

bool parse_sides(const Call *call, Sides *sides, GError **error) {
    const bool names_task = g_strv_length(call->words) == 3 ||
                            (!call_has(call, "gbench") && task_is_named(call->words[0]));
    const bool parsed =
        names_task ? parse_subjects(call, sides, error) : parse_commands(call, sides, error);
    return parsed && (!call_has(call, "any-output") || task_take_any_output(sides->task, error));
}

bool parse_problem(const char *text, const Problem **problem, GError **error) {
    gridlab_error cause;
    return text == NULL || (*problem = problem_find(text, &cause)) != NULL ||
           failure_of_library(error, GRIDLAB_BAD_ARGUMENT, &cause);
}

bool parse_phase(const Task *task, const char *text, Phase *phase, GError **error) {
    gridlab_error cause;
    *phase = phase_named(text != NULL ? text : "total");
    return task_has_phase(task, phase->name, &cause) ||
           failure_of_library(error, GRIDLAB_BAD_ARGUMENT, &cause);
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
