#include "bench/task/folder_inputs.h"

#include <inttypes.h>

#include "bench/support/files.h"
#include "bench/support/format.h"
#include "bench/support/scratch.h"
#include "bench/task/folder_programs.h"
#include "bench/task/kept.h"
#include "bench/task/package_inputs.h"

static GRegex *name_in_braces(void) {
    return g_regex_new("\\{([A-Za-z_][\\w-]*)\\}", G_REGEX_RAW, 0, NULL);
}

GStrv generator_names(char *const *command) {
    g_autoptr(GRegex) regex = name_in_braces();
    g_autofree char *text = g_strjoinv(" ", (char **)command);
    GPtrArray *names = g_ptr_array_new();
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL)) {
            g_ptr_array_add(names, g_steal_pointer(&name));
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

/* The words were split before, so a value stays within its word, whatever is in it. */
GStrv generator_fill_in(const InputOrder *order) {
    g_autoptr(GRegex) regex = name_in_braces();
    GStrv words = g_strdupv((char **)order->command);
    for (char **word = words + 1; *word != NULL; word++) {
        g_autofree char *pattern = *word;
        *word = g_regex_replace_eval(regex, pattern, -1, 0, 0, append_value, (gpointer)order, NULL);
    }
    return words;
}

char *generator_describe(char *const *words) {
    GString *text = g_string_new("the input of '");
    for (char *const *word = words; *word != NULL; word++) {
        g_autofree char *printable = format_printable(*word, false);
        g_string_append_printf(text, "%s%s", word == words ? "" : " ", printable);
    }
    return g_string_free(g_string_append_c(text, '\''), FALSE);
}

typedef struct {
    const Folder *folder;
    Errand *errand;
    const char *name;
} Generating;

static GString *run_generator(void *context, const char *beside G_GNUC_UNUSED, GError **error) {
    const Generating *generating = context;
    Errand *errand = generating->errand;
    if (!errand_run(errand, generating->folder, error)) {
        return NULL;
    }
    if (!outcome_ok(&errand->runner.outcome)) {
        blame_helper(&errand->runner, errand->role, generating->name, "/dev/null", EXIT_USAGE,
                     error);
        return NULL;
    }
    return g_ptr_array_steal_index(errand->runner.outputs, 0);
}

bool folder_generate(const Task *task, const InputOrder *order, Input *input, GError **error) {
    g_auto(GStrv) command = generator_fill_in(order);
    input->name = generator_describe(command);
    if (order->size != GRIDLAB_DEFAULT) {
        input->size = (double)order->size;
    }
    g_auto(Errand) errand = {0};
    if (!errand_prepare(&errand, folder_of(task), "the generator", command, error)) {
        return false;
    }
    Generating generating = {folder_of(task), &errand, input->name};
    if (order->is_fleeting) {
        input->path = scratch_new_path();
        input->is_temporary = true;
        g_autoptr(GString) bytes = run_generator(&generating, NULL, error);
        return bytes != NULL && file_write(input->path, bytes, false, error);
    }
    g_autofree char *key = g_strconcat("input ", g_checksum_get_string(errand.checksum), NULL);
    input->path = kept_obtain(key, run_generator, &generating, &input->making_seconds, error);
    return input->path != NULL;
}

bool folder_take_file(const Task *task, const char *path, Input *input, GError **error) {
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        return failure_of_file(error, "open", path);
    }
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        return failure(error, EXIT_USAGE, "%s must be a plain file, because it is read many times",
                       path);
    }
    input->path = file_real_path(path);
    input->answer_path = task->folder != NULL ? folder_saved_answer(path) : NULL;
    return input->path != NULL || failure_of_file(error, "open", path);
}

bool generator_checksum(const Task *task, char *const *command, GChecksum *checksum,
                        GError **error) {
    if (task->package != NULL) {
        return package_checksum_command(task, command, checksum, error);
    }
    g_auto(Errand) errand = {0};
    if (!errand_prepare(&errand, folder_of(task), "the generator", command, error)) {
        return false;
    }
    g_checksum_update(checksum, (const guchar *)g_checksum_get_string(errand.checksum), -1);
    return true;
}
