#include "bench/lab/analyze/hyperfine_rows.h"

#include <math.h>

#include "bench/core/base/format.h"

/* The advice on how to race the commands names only the first of a long list. */
enum { MOST_ADVISED = 8 };

/* hyperfine subtracts the start of a shell, which can leave a time of 0. */
static const double SHORTEST_NS = 1;
static const double LONGEST_SECONDS = 1e8;

/* One entry of the list: a command with one value of each parameter. */
typedef struct {
    json_t *times;
    const char *command;
    double cpu_ns; /* the mean of its runs; or NAN */
    Settings settings;
    char *workload;
    guint place; /* among the commands that have those values, from 0 */
} Entry;

static void clear_entry(gpointer entry) {
    g_free(((Entry *)entry)->workload);
}

static bool is_seconds(json_t *value) {
    return json_is_number(value) && json_number_value(value) >= 0 &&
           json_number_value(value) < LONGEST_SECONDS;
}

static bool read_entry(json_t *result, Entry *entry) {
    json_t *user = json_object_get(result, "user");
    json_t *system = json_object_get(result, "system");
    *entry = (Entry){.times = json_object_get(result, "times"),
                     .command = json_string_value(json_object_get(result, "command")),
                     .cpu_ns = is_seconds(user) && is_seconds(system)
                                   ? 1e9 * (json_number_value(user) + json_number_value(system))
                                   : NAN};
    bool is_valid = entry->command != NULL && json_array_size(entry->times) > 0;
    for (size_t i = 0; i < json_array_size(entry->times); i++) {
        is_valid &= is_seconds(json_array_get(entry->times, i));
    }
    GString *workload = g_string_new(COMMANDS_NAME);
    json_t *parameters = json_object_get(result, "parameters");
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(parameters, name, value) {
        is_valid &= json_is_string(value) && entry->settings.count < MOST_SETTINGS;
        if (is_valid) {
            const Setting setting = {name, json_string_value(value)};
            settings_add(&entry->settings, setting);
            setting_append_to_name(setting, workload);
        }
    }
    entry->workload = g_string_free(workload, FALSE);
    return is_valid;
}

static GArray *read_entries(json_t *results, const char *name, GError **error) {
    g_autoptr(GArray) entries = g_array_new(FALSE, TRUE, sizeof(Entry));
    g_array_set_clear_func(entries, clear_entry);
    g_array_set_size(entries, (guint)json_array_size(results));
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < entries->len; i++) {
        Entry *entry = &g_array_index(entries, Entry, i);
        if (!read_entry(json_array_get(results, i), entry)) {
            failure(error, EXIT_USAGE,
                    "%s: entry %u of 'results' is not as hyperfine 1 writes it, with a 'command', "
                    "its 'times' in seconds, and at most %d 'parameters'",
                    name, i + 1, MOST_SETTINGS);
            return NULL;
        }
        entry->place = GPOINTER_TO_UINT(g_hash_table_lookup(counts, entry->workload));
        g_hash_table_insert(counts, entry->workload, GUINT_TO_POINTER(entry->place + 1));
    }
    if (entries->len == 0) {
        failure(error, EXIT_USAGE, "%s has no times in a list 'results'", name);
        return NULL;
    }
    return g_steal_pointer(&entries);
}

/* hyperfine saves a command only with its values filled in, and a curve needs one name for all of
 * them. So wherever a word differs between two entries, the first one's values in that word become
 * their names in braces again. */
static void restore_braces(GStrv words, const Entry *first, const Entry *other) {
    g_auto(GStrv) own_words = g_strsplit(first->command, " ", -1);
    g_auto(GStrv) other_words = g_strsplit(other->command, " ", -1);
    for (guint w = 0; own_words[w] != NULL && other_words[w] != NULL; w++) {
        if (strcmp(own_words[w], other_words[w]) == 0 || strcmp(own_words[w], words[w]) != 0) {
            continue;
        }
        GString *word = g_string_new(words[w]);
        for (guint i = 0; i < first->settings.count; i++) {
            const Setting *setting = &first->settings.items[i];
            g_autofree char *braces = g_strconcat("{", setting->name, "}", NULL);
            if (strcmp(setting->value, settings_value(&other->settings, setting->name)) != 0) {
                g_string_replace(word, setting->value, braces, 1);
            }
        }
        g_free(words[w]);
        words[w] = g_string_free(word, FALSE);
    }
}

/* Returns the name of the contestant at each place. A name that comes again gets its place. */
static GPtrArray *name_contestants(const GArray *entries) {
    g_autoptr(GPtrArray) firsts = g_ptr_array_new();
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    for (guint i = 0; i < entries->len; i++) {
        Entry *entry = &g_array_index(entries, Entry, i);
        if (entry->place == firsts->len) {
            g_ptr_array_add(firsts, entry);
            g_ptr_array_add(words, g_strsplit(entry->command, " ", -1));
        }
        restore_braces(words->pdata[entry->place], firsts->pdata[entry->place], entry);
    }
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint place = 0; place < words->len; place++) {
        g_autofree char *name = g_strjoinv(" ", words->pdata[place]);
        const bool is_new = *name != '\0' && g_hash_table_add(taken, format_name(name));
        g_ptr_array_add(names,
                        is_new ? g_strdup(name) : g_strdup_printf("%s (%u)", name, place + 1));
    }
    return names;
}

static char *advise_command(const GArray *entries) {
    GString *command = g_string_new("gridlab bench");
    for (guint i = 0; i < MIN(entries->len, MOST_ADVISED); i++) {
        g_autofree char *quoted = format_for_shell(g_array_index(entries, Entry, i).command);
        g_string_append_printf(command, " %s", quoted);
    }
    return g_string_free(command, FALSE);
}

/* The export's peak memory is left out, since it is the highest of all the commands so far. */
bool hyperfine_rows_read(json_t *results, Row row, TakeRow *take, void *context, GError **error) {
    g_autoptr(GArray) entries = read_entries(results, row.run, error);
    if (entries == NULL) {
        return false;
    }
    g_autoptr(GPtrArray) names = name_contestants(entries);
    g_autofree char *command = advise_command(entries);
    row.command = command;
    row.problem = row.series = COMMANDS_NAME;
    row.timer = timer_names[TIMER_PROCESS];
    row.role = role_names[ROLE_PROGRAM];
    row.status = status_names[STATUS_OK];
    row.baseline = g_ptr_array_index(names, 0);
    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);
        row.workload = entry->workload;
        row.settings = entry->settings;
        row.variant = g_ptr_array_index(names, entry->place);
        row.sample.figures[FIGURE_CPU_NS] = entry->cpu_ns;
        for (size_t run = 0; run < json_array_size(entry->times); run++) {
            const double seconds = json_number_value(json_array_get(entry->times, run));
            row.round = (double)run + 1;
            row.sample.figures[FIGURE_WALL_NS] = fmax(1e9 * seconds, SHORTEST_NS);
            take(context, &row);
        }
    }
    return true;
}
