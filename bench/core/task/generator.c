#include "bench/core/task/generator.h"

#include <inttypes.h>

#include "bench/core/base/files.h"
#include "bench/core/base/format.h"
#include "bench/core/base/pattern.h"
#include "bench/core/base/scratch.h"
#include "bench/core/process/shortage.h"
#include "bench/core/task/cached_output.h"

static const char NAME_IN_BRACES[] = "\\{([A-Za-z_][\\w-]*)\\}";

GStrv generator_names(char *const *command) {
    g_autofree char *text = g_strjoinv(" ", (char **)command);
    g_autoptr(GPtrArray) found = pattern_find_all(NAME_IN_BRACES, text);
    GPtrArray *names = g_ptr_array_new();
    for (guint i = 0; i < found->len; i++) {
        const char *name = g_ptr_array_index(found, i);
        if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL)) {
            g_ptr_array_add(names, g_strdup(name));
        }
    }
    g_ptr_array_add(names, NULL);
    return (GStrv)g_ptr_array_free(names, FALSE);
}

bool generator_takes(char *const *command, const char *name) {
    g_auto(GStrv) names = generator_names(command);
    return g_strv_contains((const char *const *)names, name);
}

static gboolean append_value(const GMatchInfo *match, GString *word, gpointer context) {
    const InputOrder *order = context;
    g_autofree char *name = g_match_info_fetch(match, 1);
    if (strcmp(name, "size") == 0) {
        g_string_append_printf(word, "%" PRId64, order->size);
    } else if (strcmp(name, "seed") == 0) {
        g_string_append_printf(word, "%" PRIu64, order->seed);
    } else {
        g_string_append(word, settings_value(&order->settings, name));
    }
    return FALSE;
}

bool generator_in_file_takes(const KeyFile *file, const char *name) {
    g_auto(GStrv) groups = g_key_file_get_groups(file->values, NULL);
    for (char **group = groups; *group != NULL; group++) {
        g_autofree char *command = g_key_file_get_value(file->values, *group, "generate", NULL);
        if (command != NULL && generator_takes((char *[]){command, NULL}, name)) {
            return true;
        }
    }
    return false;
}

/* The command was split into words before any value goes in, so a value stays within its word,
 * whatever it holds. */
GStrv generator_fill_in(const InputOrder *order) {
    const GRegex *regex = pattern_compiled(NAME_IN_BRACES);
    GStrv words = g_strdupv((char **)order->command);
    for (char **word = words + 1; *word != NULL; word++) {
        g_autofree char *pattern = *word;
        *word = g_regex_replace_eval(regex, pattern, -1, 0, 0, append_value, (gpointer)order, NULL);
    }
    return words;
}

void generator_label(Input *input, const InputOrder *order, char *const *command) {
    g_autofree char *line = g_strjoinv(" ", (char **)command);
    g_autofree char *printable = format_printable(line, false);
    input->name = g_strdup_printf("the input of '%s'", printable);
    input->is_temporary = order->is_fleeting;
    if (order->size != GRIDLAB_DEFAULT) {
        input->size = (double)order->size;
    }
}

bool generator_run(HelperRun *helper, const Input *input, GError **error) {
    if (!helper_run_run(helper, error)) {
        return false;
    }
    const Runner *runner = &helper->runner;
    if (!outcome_ok(&runner->outcome)) {
        return helper_run_blame(helper, input, error);
    }
    /* A script goes on after one of its commands has failed for want of room, and may succeed. */
    return scratch_check_space(NULL, error) &&
           shortage_check_messages(runner->child->last_messages->str, &runner->spec.limits, error);
}

typedef struct {
    HelperRun *helper;
    InputMaker *make;
    const Input *input;
} Generating;

static GString *make_kept(void *context, const char *beside, GError **error) {
    const Generating *generating = context;
    return generating->make(generating->helper, generating->input, beside, error);
}

bool generator_obtain(HelperRun *helper, InputMaker *make, Input *input, GError **error) {
    if (input->is_temporary) {
        input->path = scratch_new_path();
        g_autoptr(GString) bytes = make(helper, input, NULL, error);
        return bytes != NULL && file_write(input->path, bytes, false, error);
    }
    g_autofree char *key = g_strconcat("input ", helper_run_key(helper), NULL);
    input->path = cached_output(key, make_kept, &(Generating){helper, make, input},
                                &input->making_seconds, error);
    return input->path != NULL;
}
