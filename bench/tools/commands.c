#include "bench/tools/commands.h"

#include <inttypes.h>

#include "bench/core/base/format.h"
#include "bench/core/base/pattern.h"
#include "bench/core/subject/braces.h"
#include "bench/core/subject/command_line.h"
#include "bench/lab/plan/benchmarks.h"
#include "bench/lab/plan/sweep.h"

/* ---- The values of --set ---- */

static bool refuse_many_values(GError **error) {
    return failure(error, EXIT_USAGE, "--set gives over %d combinations of values; shorten a list",
                   MOST_SWEPT_POINTS);
}

/* Adds one item of a list. FIRST..LAST stands for those whole numbers and all between them. */
static bool add_item(GPtrArray *values, const char *item, GError **error) {
    if (!pattern_found("^(0|[1-9]\\d{0,17})\\.\\.(0|[1-9]\\d{0,17})$", item)) {
        g_ptr_array_add(values, g_strdup(item));
        return true;
    }
    char *dots = NULL;
    const int64_t first = g_ascii_strtoll(item, &dots, 10);
    const int64_t last = g_ascii_strtoll(dots + strlen(".."), NULL, 10);
    if (ABS(last - first) >= MOST_SWEPT_POINTS) {
        return refuse_many_values(error);
    }
    const int64_t step = last >= first ? 1 : -1;
    for (int64_t number = first; number != last + step; number += step) {
        g_ptr_array_add(values, g_strdup_printf("%" PRId64, number));
    }
    return true;
}

/* Results tell values apart only as format_name shows them. */
static bool check_distinct(const char *name, char *const *values, GError **error) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (; *values != NULL; values++) {
        if (!g_hash_table_add(seen, format_name(*values))) {
            return failure(error, EXIT_USAGE, "--set %s has the value '%s' twice", name, *values);
        }
    }
    return true;
}

/* The items have commas between them, and a comma within one is written \, . NULL after a failure.
 */
static GStrv read_values(const char *list, GError **error) {
    g_auto(GStrv) items = g_regex_split_simple("(?<!\\\\),", list, G_REGEX_RAW, 0);
    g_autoptr(GPtrArray) values = g_ptr_array_new_with_free_func(g_free);
    for (char **item = items; *item != NULL; item++) {
        g_autoptr(GString) plain = g_string_new(*item);
        g_string_replace(plain, "\\,", ",", 0);
        if (!add_item(values, plain->str, error)) {
            return NULL;
        }
    }
    g_ptr_array_add(values, NULL);
    return (GStrv)g_ptr_array_free(g_steal_pointer(&values), FALSE);
}

static bool any_has(char *const *texts, const char *name) {
    for (; texts != NULL && *texts != NULL; texts++) {
        if (braces_have(*texts, name)) {
            return true;
        }
    }
    return false;
}

/* Whether a command or a hook has the name in braces. */
static bool is_used(const Commands *commands, char *const *words, const char *name) {
    return any_has(words, name) || any_has(commands->setups, name) ||
           any_has(commands->prepares, name) || any_has(commands->cleanups, name);
}

static bool check_name(const Commands *commands, char *const *words, const char *name,
                       GError **error) {
    const GPtrArray *parameters = suite_workload(commands->values, 0)->parameters;
    for (guint i = 0; i < parameters->len; i++) {
        if (strcmp(((const Parameter *)g_ptr_array_index(parameters, i))->name, name) == 0) {
            return failure(error, EXIT_USAGE, "--set %s is given twice", name);
        }
    }
    if (parameters->len == MOST_SET_NAMES) {
        return failure(error, EXIT_USAGE, "--set takes at most %d names", MOST_SET_NAMES);
    }
    if (strcmp(name, INPUT_NAME) == 0) {
        return failure(error, EXIT_USAGE,
                       "{input} stands for a file of --input, and takes no --set");
    }
    return is_used(commands, words, name) ||
           failure(error, EXIT_USAGE, "no command has {%s}, so --set %s would change nothing", name,
                   name);
}

static bool read_setting(const Commands *commands, char *const *words, const char *setting,
                         GError **error) {
    if (!pattern_found("(?s)^[A-Za-z_][\\w-]*=.", setting)) {
        return failure(error, EXIT_USAGE,
                       "--set must be a name and its values, as in n=1,2,4 or n=1..9, not '%s'",
                       setting);
    }
    g_autofree char *name = g_strndup(setting, strcspn(setting, "="));
    g_auto(GStrv) values = read_values(setting + strlen(name) + 1, error);
    if (values == NULL || !check_name(commands, words, name, error) ||
        !check_distinct(name, values, error)) {
        return false;
    }
    Workload *workload = suite_workload(commands->values, 0);
    workload_add_parameter(workload, name, g_steal_pointer(&values));
    return sweep_count(workload) <= MOST_SWEPT_POINTS || refuse_many_values(error);
}

/* ---- The shell ---- */

/* Starting a shell takes time, so if one command needs it, all get it. A Google Benchmark program
 * gets none, since the flags that gridlab adds would go to the shell. */
static bool choose_shell(Commands *commands, char *const *words, GError **error) {
    if (g_strcmp0(commands->shell, "none") == 0 || commands->are_benchmarks) {
        return true;
    }
    if (commands->shell != NULL) {
        g_autofree char *found =
            g_shell_parse_argv(commands->shell, NULL, &commands->shell_words, NULL)
                ? g_find_program_in_path(commands->shell_words[0])
                : NULL;
        return found != NULL ||
               failure(error, EXIT_USAGE, "--shell %s is no program in PATH", commands->shell);
    }
    guint in_need = 0;
    for (char *const *word = words; *word != NULL; word++) {
        in_need += !subject_word_is_file(*word) && command_line_needs_shell(*word);
    }
    if (in_need > 0) {
        commands->shell_words = g_strdupv((char *[]){USUAL_SHELL, NULL});
    }
    if (in_need > 0 && in_need < g_strv_length((GStrv)words)) {
        say("a command needs a shell, so all run under " USUAL_SHELL);
    }
    return true;
}

/* ---- The contestants ---- */

static bool check_length(const char *option, char *const *list, guint commands, GError **error) {
    const guint length = list != NULL ? g_strv_length((GStrv)list) : 0;
    return length <= 1 || length == commands ||
           failure(error, EXIT_USAGE, "give --%s once, or once for each command", option);
}

/* The list has one item for all contestants, or one for each. It may be NULL. */
static const char *item_for(char *const *list, guint index) {
    return list == NULL ? NULL : list[list[1] != NULL ? index : 0];
}

/* Values that race each other go into the name. One that the name has no braces for follows it. */
static char *fill_name(const char *name, const Settings *values, bool has_rivals) {
    g_autofree char *filled = braces_fill_word(name, values);
    GString *whole = g_string_new(filled);
    for (guint i = 0; has_rivals && i < values->count; i++) {
        const Setting *setting = &values->items[i];
        if (!braces_have(name, setting->name)) {
            g_string_append_printf(whole, " (%s=%s)", setting->name, setting->value);
        }
    }
    return g_string_free(whole, FALSE);
}

/* Fewer names than commands name the first of those, unless the values of one command race. */
static const char *name_for(const Commands *commands, guint index, bool values_race) {
    const guint names = commands->names != NULL ? g_strv_length(commands->names) : 0;
    if (values_race && names == 1) {
        return commands->names[0];
    }
    return index < names ? commands->names[index] : commands->words[index];
}

static void make_options(Commands *commands, guint index, bool values_race) {
    const Workload *workload = suite_workload(commands->values, 0);
    CommandOptions *options = &commands->options[index];
    *options = (CommandOptions){.shell = commands->shell_words,
                                .setup = item_for(commands->setups, index),
                                .prepare = item_for(commands->prepares, index),
                                .cleanup = item_for(commands->cleanups, index),
                                .ignores_failure = commands->ignores_failure,
                                .is_confined = commands->is_confined};
    if (!commands->is_swept) {
        options->values = sweep_point(workload, values_race ? index : 0).settings;
    }
    char *name = fill_name(name_for(commands, index, values_race), &options->values, values_race);
    g_ptr_array_add(commands->filled_names, name);
    options->name = name;
}

static bool check_lists(const Commands *commands, guint count, GError **error) {
    if (commands->names != NULL && g_strv_length(commands->names) > count) {
        return failure(error, EXIT_USAGE, "--name is given more often than there are commands");
    }
    for (char **name = commands->names; name != NULL && *name != NULL; name++) {
        if (!pattern_found("\\S", *name)) {
            return failure(error, EXIT_USAGE, "--name must not be empty");
        }
    }
    return check_length("setup", commands->setups, count, error) &&
           check_length("prepare", commands->prepares, count, error) &&
           check_length("cleanup", commands->cleanups, count, error);
}

static bool check_words(const Commands *commands, char *const *words, bool has_input,
                        GError **error) {
    for (char *const *word = words; *word != NULL; word++) {
        if (!pattern_found("\\S", *word)) {
            return failure(error, EXIT_USAGE, "a command is empty");
        }
    }
    return has_input || !is_used(commands, words, INPUT_NAME) ||
           failure(error, EXIT_USAGE, "{input} stands for a file, so it needs --input FILE");
}

bool commands_expand(Commands *commands, GStrv words, bool values_race, bool has_input,
                     GError **error) {
    commands->values = suite_of_files(task_of_commands(), NULL);
    commands->filled_names = g_ptr_array_new_with_free_func(g_free);
    for (char **setting = commands->settings; setting != NULL && *setting != NULL; setting++) {
        if (!read_setting(commands, words, *setting, error)) {
            return false;
        }
    }
    const guint points = (guint)sweep_count(suite_workload(commands->values, 0));
    values_race &= points > 1;
    commands->is_swept = points > 1 && !values_race;
    const guint count = values_race ? points : g_strv_length(words);
    if (!check_words(commands, words, has_input, error) || !check_lists(commands, count, error) ||
        !choose_shell(commands, words, error)) {
        return false;
    }
    commands->words = g_new0(char *, count + 1);
    commands->options = g_new(CommandOptions, count);
    for (guint i = 0; i < count; i++) {
        commands->words[i] = g_strdup(words[values_race ? 0 : i]);
        make_options(commands, i, values_race);
    }
    return true;
}

Suite *commands_suite(const Commands *commands, GStrv inputs, const Choices *choices,
                      GError **error) {
    if (commands->are_benchmarks) {
        return suite_of_benchmarks(choices, commands->filter, error);
    }
    Suite *suite = suite_of_files(task_of_commands(), inputs);
    const GPtrArray *parameters = suite_workload(commands->values, 0)->parameters;
    for (guint w = 0; commands->is_swept && w < suite->workloads->len; w++) {
        for (guint i = 0; i < parameters->len; i++) {
            const Parameter *parameter = g_ptr_array_index(parameters, i);
            workload_add_parameter(suite_workload(suite, w), parameter->name,
                                   g_strdupv(parameter->values));
        }
    }
    return suite;
}

void commands_clear(Commands *commands) {
    g_strfreev(commands->words);
    g_free(commands->options);
    g_clear_pointer(&commands->values, suite_free);
    g_strfreev(commands->shell_words);
    g_clear_pointer(&commands->filled_names, g_ptr_array_unref);
}
