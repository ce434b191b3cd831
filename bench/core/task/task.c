#include "bench/core/task/task.h"

#include <glib/gstdio.h>
#include <math.h>

#include "bench/core/base/files.h"
#include "bench/core/base/instances.h"
#include "bench/core/base/pool.h"
#include "bench/core/base/scratch.h"
#include "bench/core/task/builtin.h"
#include "bench/core/task/folder.h"
#include "bench/core/task/helper_run.h"
#include "bench/kattis/package_programs.h"
#include "engine/error.h"

bool task_is_named(const char *name) {
    return problem_find(name, NULL) != NULL || g_file_test(name, G_FILE_TEST_IS_DIR);
}

const Task *task_find(const char *name, GError **error) {
    gridlab_error cause;
    const Problem *problem = problem_find(name, &cause);
    if (problem != NULL) {
        return task_of_problem(problem);
    }
    if (g_file_test(name, G_FILE_TEST_IS_DIR)) {
        return folder_open(name, error);
    }
    if (file_check_usable(name, error)) {
        failure(error, EXIT_USAGE, "%s; or give a problem's folder", cause.message);
    }
    return NULL;
}

bool task_has_answers(const Task *task) {
    return task->problem != NULL || folder_of(task)->reference != NULL || *task->variants != NULL;
}

bool task_has_variant(const Task *task, const char *name, gridlab_error *cause) {
    if (task->problem != NULL) {
        return subject_variant_valid(task->problem, name, cause);
    }
    if (g_strv_contains((const char *const *)task->variants, name)) {
        return true;
    }
    error_unknown(cause, "variant", name);
    for (char **variant = task->variants; *variant != NULL; variant++) {
        error_add_choice(cause, *variant);
    }
    return false;
}

bool task_has_phase(const Task *task, const char *name, gridlab_error *cause) {
    if (task->problem != NULL) {
        return phase_check(task->problem, name, cause);
    }
    error_unknown(cause, "phase", name);
    error_add_choice(cause, phase_names[PHASE_TOTAL]);
    return strcmp(name, phase_names[PHASE_TOTAL]) == 0;
}

/* A package's variants are called as files are, so a user's own file may be a namesake. It wins. */
static bool is_users_file(const Task *task, const char *given) {
    return task->package != NULL && g_file_test(given, G_FILE_TEST_EXISTS);
}

const char *task_file_of(const Task *task, const char *given) {
    if (is_users_file(task, given)) {
        return given;
    }
    const char *file =
        task->problem == NULL ? g_hash_table_lookup(folder_of(task)->variant_files, given) : NULL;
    return file != NULL ? file : given;
}

bool task_hide_variants(const Task *task, GError **error) {
    if (task->folder == NULL) {
        return true;
    }
    Folder *folder = folder_of(task);
    g_auto(HelperRun) helper = {0};
    if (folder->checker != NULL &&
        !helper_run_prepare(&helper, folder, "the checker", folder->checker, error)) {
        return false;
    }
    for (char **name = task->variants; *name != NULL; name++) {
        sandbox_add_submission(task_file_of(task, *name));
    }
    return true;
}

typedef struct {
    const Task *task;
    char *const *names;
    uint32_t threads;
} Building;

static bool build_variant(void *context, guint index, GError **error) {
    const Building *building = context;
    const char *name = building->names[index];
    return !task_has_variant(building->task, name, NULL) ||
           folder_solution(folder_of(building->task), name, building->threads, error) != NULL;
}

bool task_build_variants(const Task *task, char *const *names, uint32_t threads, GError **error) {
    return task->folder == NULL ||
           pool_run(g_strv_length((char **)names), build_variant, &(Building){task, names, threads},
                    "compiling the variants", error);
}

Subject *task_open_subject(const Task *task, const char *given, Opening opening, GError **error) {
    if (is_users_file(task, given) && package_source_named(task->package, given) != NULL) {
        g_autofree char *path = g_strconcat("./", given, NULL);
        return folder_open_subject(folder_of(task), path, opening, error);
    }
    if (task->problem == NULL) {
        return folder_open_subject(folder_of(task), given, opening, error);
    }
    opening.problem = task->problem;
    return subject_open(given, &opening, error);
}

Subject *task_variant(const Task *task, const char *valid_name, VariantDefaults defaults,
                      GError **error) {
    if (task->problem != NULL) {
        return subject_variant(task->problem, valid_name, defaults);
    }
    const Program *program = folder_solution(folder_of(task), valid_name, defaults.threads, error);
    return program != NULL ? subject_ref(program->subject) : NULL;
}

Input *input_new(const char *name) {
    Input *input = g_new(Input, 1);
    *input = (Input){.name = g_strdup(name), .size = NAN, .cells = NAN, .steps = NAN};
    return input;
}

bool input_measure(Input *input, GError **error) {
    if (input->hash != NULL) {
        return true;
    }
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    if (!file_checksum(input->path, checksum, error)) {
        return false;
    }
    GStatBuf file = {0};
    g_stat(input->path, &file);
    input->bytes = (double)file.st_size;
    input->hash = g_strdup(g_checksum_get_string(checksum));
    return true;
}

/* Takes the input, and returns it measured if its file was made. */
static Input *finish(Input *input, bool is_made, GError **error) {
    if (!is_made || !input_measure(input, error)) {
        input_free(input);
        return NULL;
    }
    return input;
}

char *task_generator_key(const Task *task, char *const *command, GError **error) {
    Folder *folder = folder_of(task);
    return folder->kind->generator_key(folder, command, error);
}

Input *task_generate(const Task *task, const InputOrder *order, GError **error) {
    Input *input = input_new(NULL);
    return finish(input, scratch_open(error) && task->kind->generate(task, order, input, error),
                  error);
}

Input *task_take_file(const Task *task, const char *path, GError **error) {
    Input *input = input_new(path);
    return finish(input, scratch_open(error) && task->kind->take_file(task, path, input, error),
                  error);
}

Input *input_of_instance(const Instance *instance, GError **error) {
    Input *input = input_new(NULL);
    return finish(input, scratch_open(error) && builtin_write(instance, input, error), error);
}

Input *input_cut_short(const Task *task, const Input *input, uint32_t steps, GError **error) {
    g_autoptr(Instance) instance = instance_load(task->problem, input->path, error);
    if (instance == NULL) {
        return NULL;
    }
    instance->steps = steps;
    return input_of_instance(instance, error);
}

void input_free(Input *input) {
    if (input->is_temporary && input->path != NULL) {
        g_remove(input->path);
    }
    g_free(input->path);
    g_free(input->name);
    g_free(input->hash);
    g_free(input->answer_path);
    g_free(input);
}

char *input_save(const Input *input, const char *wanted, bool may_replace, GError **error) {
    g_autoptr(GString) bytes = file_read(input->path, SIZE_MAX, error);
    return bytes != NULL ? file_save(wanted, bytes, may_replace, error) : NULL;
}

bool task_solve(const Task *task, const Input *input, Rules rules, double seconds, Answer *answer,
                GError **error) {
    answer_clear(answer);
    return task->kind->solve(task, input, rules, seconds, answer, error);
}

bool task_solve_whole(const Task *task, const Input *input, Rules rules, double seconds,
                      Answer *answer, GError **error) {
    if (!task_solve(task, input, rules, seconds, answer, error)) {
        return false;
    }
    if (answer->dispute != NULL) {
        return failure(error, EXIT_WRONG, "%s", answer->dispute);
    }
    return !answer->is_partial ||
           failure(error, EXIT_SYSTEM, "the reference of %s did not finish an input in %.0f s",
                   task->name, seconds);
}

void answer_clear(Answer *answer) {
    g_clear_pointer(&answer->bytes, g_bytes_unref);
    g_free(answer->dispute);
    *answer = (Answer){0};
}

bool task_is_entered(const Task *task) {
    g_autofree char *here = file_real_path(".");
    return task->folder != NULL && here != NULL && file_is_within(here, folder_of(task)->real_path);
}

char *task_place_for(const Task *task, const char *name, GError **error) {
    if (!task_is_entered(task)) {
        return g_strdup(name);
    }
    g_autofree char *elsewhere = g_dir_make_tmp("gridlab-saved-XXXXXX", error);
    return elsewhere != NULL ? g_build_filename(elsewhere, name, NULL) : NULL;
}
