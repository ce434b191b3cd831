#include "bench/kattis/package_task.h"

#include <math.h>

#include "bench/core/base/files.h"
#include "bench/core/task/checker.h"
#include "bench/core/task/folder_answers.h"
#include "bench/kattis/hardest.h"
#include "bench/kattis/package_checker.h"
#include "bench/kattis/package_inputs.h"
#include "bench/kattis/package_programs.h"
#include "bench/kattis/submissions.h"

/* What an accepted submission may take while the package's limit is still to be found from it. */
enum { SECONDS_WITHOUT_LIMIT = 30 };

/* In seconds. A contest's generator may search long for a hard input, whatever the time limit. */
enum { PACKAGE_PATIENCE = 120 };

static void list_variants(Folder *folder) {
    Task *task = &folder->task;
    const Package *package = package_of(task);
    const PackageSource *writes_answers = package_case(package, package->cases->len - 1)->solution;
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (guint i = 0; i < package->entries->len; i++) {
        const PackageEntry *entry = package_entry(package, i);
        if (!entry_is_solution(entry)) {
            continue;
        }
        char *name = g_strdup(package_source_name(entry->source));
        g_strv_builder_add(names, name);
        g_hash_table_insert(folder->variant_files, name,
                            g_build_filename(task->given, entry->source->path, NULL));
        if (task->baseline == NULL || entry->source == writes_answers) {
            task->baseline = name;
        }
    }
    task->variants = g_strv_builder_end(names);
}

/* Reads the arguments of each case's comparison, such as a tolerance, so that a mistake in them is
 * found before anything is compiled. */
static bool check_comparisons(const Package *package, GError **error) {
    for (guint i = 0; package->checkers->len == 0 && i < package->cases->len; i++) {
        if (!comparison_of_package(package_case(package, i)->checker_arguments,
                                   &(WordComparison){0}, error)) {
            return false;
        }
    }
    return true;
}

static bool read_package(Folder *folder, GError **error) {
    Task *task = &folder->task;
    Package *package = package_read(task->given, task->real_path, error);
    ((PackageTask *)folder)->package = package;
    if (package == NULL || !check_comparisons(package, error)) {
        return false;
    }
    const TimeRules *time = &package->time;
    folder->least_patience = PACKAGE_PATIENCE;
    task->limits =
        (RunLimits){.seconds = isnan(time->stated) ? SECONDS_WITHOUT_LIMIT
                                                   : time->stated * time->too_slow_factor,
                    .megabytes = package->megabytes,
                    .stack_megabytes = package->megabytes,
                    .output_bytes = (uint64_t)package->output_megabytes << 20};
    list_variants(folder);
    return true;
}

/* A PACKAGE_FILE that is out of reach counts, so that the message names it. */
static bool recognizes(const char *name) {
    g_autofree char *file = g_build_filename(name, PACKAGE_FILE, NULL);
    return g_file_test(name, G_FILE_TEST_IS_DIR) &&
           (g_file_test(file, G_FILE_TEST_EXISTS) || !file_check_usable(file, NULL));
}

static const Task *open_task(const char *name, GError **error) {
    g_autofree char *file = g_build_filename(name, PACKAGE_FILE, NULL);
    return file_check_usable(file, error)
               ? folder_open(name, &package_kind, sizeof(PackageTask), read_package, error)
               : NULL;
}

/* The variants are called as files are, so a user's own file may have the name of one. It wins. */
static const char *variant_file(const Task *task, const char *name) {
    return g_file_test(name, G_FILE_TEST_EXISTS) ? NULL : folder_variant_file(task, name);
}

static Subject *open_subject(const Task *task, const char *given, Opening opening, GError **error) {
    const bool is_namesake = g_file_test(given, G_FILE_TEST_EXISTS) &&
                             package_source_named(package_of(task), given) != NULL;
    g_autofree char *path = g_strconcat(is_namesake ? "./" : "", given, NULL);
    return folder_open_subject(task, path, opening, error);
}

static Subject *open_helper(const Task *task, const char *path, Opening opening, GError **error) {
    return package_open_subject(task, path, NULL, opening, error);
}

static GStrv read_command(const Task *task, Keys *keys, const char *key) {
    return folder_read_command(task, keys, key, package_object_to_command);
}

static char *const *race_cases(const Task *task, GError **error) {
    char *const *cases = hardest_cases(task, NULL, error);
    if (cases != NULL && *task->racing_variants == NULL) {
        failure(error, EXIT_WRONG, "every accepted submission of %s fails a case", task->given);
        return NULL;
    }
    return cases;
}

static const char *reference_for(const Task *task G_GNUC_UNUSED, const Input *input) {
    const PackageSource *solution = input_case(input)->solution;
    return solution != NULL ? package_source_name(solution) : NULL;
}

/* It has no `confirm_refusal`. A package's checker refuses with a status that no broken program
 * gives, and a package's answer need not be a valid output. */
const TaskKind package_kind = {
    .take_file = package_take_file,
    .solve = folder_solve,
    .accepts = checker_accepts,
    .open_subject = open_subject,
    .recognizes = recognizes,
    .open = open_task,
    .generate = package_generate,
    .read_command = read_command,
    .generator_key = package_generator_key,
    .race_cases = race_cases,
    .variant = folder_variant,
    .variant_file = variant_file,
    .open_program = package_open_subject,
    .open_helper = open_helper,
    .reference_for = reference_for,
    .output_rules = package_output_rules,
    .run_checker = package_run_checkers,
    .append_checker_key = package_append_checker_key,
};
