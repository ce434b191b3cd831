#include "bench/kattis/package_inputs.h"

#include <inttypes.h>

#include "bench/core/base/files.h"
#include "bench/core/base/scratch.h"
#include "bench/core/task/folder_task.h"
#include "bench/core/task/generator.h"
#include "bench/kattis/package_task.h"
#include "bench/kattis/package_validators.h"

/* This file lies beside a cached input whose generator wrote the answer too. */
#define ANSWER_FILE "answer"

GStrv command_with_seed(char *const *command, uint64_t seed) {
    g_autofree char *number = g_strdup_printf("%" PRIu64, seed);
    GStrv words = g_strdupv((char **)command);
    for (char **word = words; *word != NULL; word++) {
        GString *text = g_string_new(*word);
        g_string_replace(text, SEED_WORD, number, 0);
        g_free(*word);
        *word = g_string_free(text, FALSE);
    }
    return words;
}

static bool start_generator(HelperRun *helper, const Task *task, char *const *command,
                            GError **error) {
    const PackageSource *generator = package_generator(package_of(task), command[0]);
    if (generator == NULL) {
        return failure(error, EXIT_USAGE, "%s has no generator '%s'", task->given, command[0]);
    }
    if (!helper_run_start(helper, folder_of(task), "the generator", generator->path, error)) {
        return false;
    }
    helper_run_add_words(helper, command + 1);
    return true;
}

/* The input is the file that the generator has written, or else what it has printed. An answer that
 * it has written is kept in `beside`, the input's folder in the cache, unless that is NULL. */
static GString *take_input(HelperRun *helper, const char *beside, GError **error) {
    g_autofree char *input_path = g_build_filename(helper->kept_folder, GENERATED_NAME ".in", NULL);
    g_autofree char *answer_path =
        g_build_filename(helper->kept_folder, GENERATED_NAME ".ans", NULL);
    g_autoptr(GString) input = NULL;
    g_autoptr(GString) answer = NULL;
    if (!file_read_left(input_path, SIZE_MAX, &input, error) ||
        !file_read_left(answer_path, SIZE_MAX, &answer, error)) {
        return NULL;
    }
    if (answer != NULL && beside != NULL) {
        g_autofree char *kept = g_build_filename(beside, ANSWER_FILE, NULL);
        if (!file_write(kept, answer, false, error)) {
            return NULL;
        }
    }
    return input != NULL ? g_steal_pointer(&input)
                         : g_ptr_array_steal_index(helper->runner.outputs, 0);
}

static GString *run_in_folder(HelperRun *helper, const Input *input, const char *beside,
                              GError **error) {
    g_autofree char *folder = scratch_new_folder(error);
    if (folder == NULL) {
        return NULL;
    }
    helper->kept_folder = folder;
    GString *bytes = generator_run(helper, input, error) ? take_input(helper, beside, error) : NULL;
    file_remove_tree(folder);
    return bytes;
}

/* Runs a command whose seed has been filled in. The caller has set the input's name, and its
 * `is_temporary`, which keeps it out of the cache. */
static bool generate(const Task *task, char *const *command, Input *input, GError **error) {
    g_auto(HelperRun) helper = {0};
    if (!start_generator(&helper, task, command, error)) {
        return false;
    }
    if (input->is_temporary) {
        helper.seconds = USUAL_PATIENCE; /* a hunt cannot wait long for one of its many tries */
        return generator_obtain(&helper, run_in_folder, input, error);
    }
    if (!generator_obtain(&helper, run_in_folder, input, error)) {
        return false;
    }
    g_autofree char *entry = g_path_get_dirname(input->path);
    g_autofree char *answer = g_build_filename(entry, ANSWER_FILE, NULL);
    if (g_file_test(answer, G_FILE_TEST_EXISTS)) {
        input->answer_path = g_steal_pointer(&answer);
    }
    return true;
}

/* A generator that fails is tried again with the next seed, as often as the case's rule allows. */
static bool generate_case(const Task *task, const TestCase *test_case, Input *input,
                          GError **error) {
    for (uint32_t tried = 0;; tried++) {
        g_auto(GStrv) command =
            command_with_seed(test_case->command, ((uint64_t)test_case->seed + tried) & INT32_MAX);
        g_autoptr(GError) cause = NULL;
        if (generate(task, command, input, &cause)) {
            return true;
        }
        if (tried + 1 == test_case->tries || failure_status(cause) != EXIT_USAGE) {
            g_propagate_error(error, g_steal_pointer(&cause));
            return false;
        }
    }
}

/* Writes a text of generators.yaml to a temporary file, with a final line break if it lacks one.
 * Returns the path, or NULL after a failure. */
static char *write_text(const char *given, GError **error) {
    g_autoptr(GString) text = g_string_new(given);
    if (*given != '\0' && !g_str_has_suffix(given, "\n")) {
        g_string_append_c(text, '\n');
    }
    g_autofree char *path = scratch_new_path();
    return file_write(path, text, false, error) ? g_steal_pointer(&path) : NULL;
}

static bool make_by_rule(const Task *task, const TestCase *test_case, Input *input,
                         GError **error) {
    if (test_case->command != NULL) {
        return generate_case(task, test_case, input, error);
    }
    input->path = test_case->input_text != NULL ? write_text(test_case->input_text, error)
                                                : g_strdup(test_case->copied_input);
    return input->path != NULL;
}

/* A file in data/ wins over the case's rule, because that file is what a judge would use. */
static bool make_case(const Task *task, const TestCase *test_case, Input *input, GError **error) {
    input->name = g_strdup(test_case->name);
    input->origin = test_case;
    if (test_case->saved_input != NULL) {
        input->path = g_strdup(test_case->saved_input);
    } else if (!make_by_rule(task, test_case, input, error)) {
        return false;
    }
    const char *answer =
        test_case->saved_answer != NULL ? test_case->saved_answer : test_case->copied_answer;
    if (answer == NULL && test_case->answer_text == NULL) {
        return true;
    }
    g_free(input->answer_path);
    const bool is_text = test_case->saved_answer == NULL && test_case->answer_text != NULL;
    input->answer_path = is_text ? write_text(test_case->answer_text, error) : g_strdup(answer);
    return input->answer_path != NULL;
}

static const TestCase *case_named(const Package *package, char *const *command) {
    return command[1] == NULL ? g_hash_table_lookup(package->named_cases, command[0]) : NULL;
}

/* An input that is none of the package's cases borrows its solution and its arguments from one.
 * Groups mostly go from narrow limits to wide ones, so that is the last case with the same
 * generator, or else the last of all. `generator` may be NULL. */
static const TestCase *case_like(const Package *package, const char *generator) {
    for (guint i = package->cases->len; i-- > 0;) {
        const TestCase *test_case = package_case(package, i);
        if (test_case->command != NULL && g_strcmp0(test_case->command[0], generator) == 0) {
            return test_case;
        }
    }
    return package_case(package, package->cases->len - 1);
}

bool package_generate(const Task *task, const InputOrder *order, Input *input, GError **error) {
    const TestCase *named = case_named(package_of(task), order->command);
    if (named != NULL) {
        return make_case(task, named, input, error);
    }
    /* A hunt's command is filled in already, so any braces in it are meant for the generator. */
    g_auto(GStrv) command =
        order->is_fleeting ? g_strdupv((char **)order->command) : generator_fill_in(order);
    generator_label(input, order, command);
    input->origin = order->origin != NULL ? order->origin : case_like(package_of(task), command[0]);
    g_autofree char *objection = NULL;
    return generate(task, command, input, error) && input_measure(input, error) &&
           package_validate(task, input, &objection, error) &&
           (objection == NULL ||
            failure(error, EXIT_USAGE, "%s is not valid: %s", input->name, objection));
}

bool package_take_file(const Task *task, const char *path, Input *input, GError **error) {
    input->origin = case_like(package_of(task), NULL);
    return folder_take_file(task, path, input, error);
}

char *package_object_to_command(const Folder *folder, char *const *command) {
    const Package *package = package_of(&folder->task);
    if (case_named(package, command) != NULL || package_generator(package, command[0]) != NULL) {
        return NULL;
    }
    return g_strdup_printf(
        "must be a case, or start with a program in %s/generators, and '%s' is neither",
        folder->task.given, command[0]);
}

Input *package_case_input(const Task *task, const TestCase *test_case, GError **error) {
    return task_generate(task, &(InputOrder){.command = (char *[]){test_case->name, NULL}}, error);
}

char *package_generator_key(const Task *task, char *const *command, GError **error) {
    const TestCase *named = case_named(package_of(task), command);
    if (named != NULL) {
        g_autoptr(Input) input = package_case_input(task, named, error);
        return input != NULL ? g_strdup(input->hash) : NULL;
    }
    g_auto(HelperRun) helper = {0};
    return start_generator(&helper, task, command, error) ? g_strdup(helper_run_key(&helper))
                                                          : NULL;
}

bool package_compare_saved(const Task *task, const Input *saved, bool *differs, GError **error) {
    g_autoptr(Input) made = input_new(saved->name);
    if (!make_by_rule(task, input_case(saved), made, error) || !input_measure(made, error)) {
        return false;
    }
    *differs = strcmp(made->hash, saved->hash) != 0;
    return true;
}
