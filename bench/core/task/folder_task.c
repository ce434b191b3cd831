#include "bench/core/task/folder_task.h"

#include "bench/core/base/files.h"
#include "bench/core/base/format.h"
#include "bench/core/base/pattern.h"
#include "bench/core/base/words.h"
#include "bench/core/task/checker.h"
#include "bench/core/task/folder_answers.h"
#include "bench/core/task/folder_builds.h"
#include "bench/core/task/folder_contents.h"
#include "bench/core/task/generator.h"

enum { SHOWN_LETTERS = 600 };

/* A folder, with what its PROBLEM_GROUP says. */
typedef struct {
    Folder folder;
    char *reference;           /* a variant's name, or a file's path; or NULL */
    GStrv checker;             /* its command; or NULL */
    WordComparison comparison; /* if there is no checker */
    FolderBuilds builds;
} ProblemFolder;

static ProblemFolder *problem_folder_of(const Task *task) {
    return (ProblemFolder *)task;
}

/* Reading the folder */

static char *object_to_command(const Folder *folder, char *const *command) {
    const char *program = command[0];
    g_autofree char *file = folder_file(folder, program);
    g_autofree char *tool = strchr(program, '/') == NULL ? g_find_program_in_path(program) : NULL;
    if (file != NULL || tool != NULL) {
        return NULL;
    }
    return g_strdup_printf("must start with a file in %s or a program in PATH, and '%s' is neither",
                           folder->task.given, program);
}

static GStrv read_command(const Task *task, Keys *keys, const char *key) {
    return folder_read_command(task, keys, key, object_to_command);
}

static void read_reference(Folder *folder, Keys *keys) {
    ProblemFolder *own = problem_folder_of(&folder->task);
    g_autofree char *name = NULL;
    keys_text(keys, "reference", &name);
    gridlab_error cause;
    if (name == NULL) {
        return;
    }
    if (task_has_variant(&folder->task, name, &cause)) {
        folder->task.baseline = own->reference = g_steal_pointer(&name);
        return;
    }
    own->reference = folder_file(folder, name);
    if (own->reference == NULL && folder_check_named_file(folder, keys, "reference", name)) {
        keys_refuse(keys, "reference", "'reference' must be a variant or a file in the folder: %s",
                    cause.message);
    }
}

static void read_any_output(Task *task, Keys *keys) {
    if (!generator_in_file_takes(keys->file, "any_output")) {
        keys_flag(keys, "any_output", &task->any_output);
    }
    for (const char *const *key = WORDS("reference", "tolerance", "checker"); *key != NULL; key++) {
        if (task->any_output && keys_has_own(keys, *key)) {
            keys_refuse(keys, *key, "'any_output' leaves nothing for '%s' to check; give only one",
                        *key);
        }
    }
}

static void read_problem_keys(Folder *folder, Keys *keys) {
    Task *task = &folder->task;
    ProblemFolder *own = problem_folder_of(task);
    folder_builds_read(&own->builds, folder, keys);
    read_reference(folder, keys);
    task->has_answers = own->reference != NULL;
    keys_number(keys, "time_limit", (NumberRange){0.001, 1e6}, &task->limits.seconds);
    int64_t megabytes = task->limits.megabytes;
    keys_whole(keys, "memory_limit", (WholeRange){1, 1 << 24}, &megabytes);
    task->limits.megabytes = (uint32_t)megabytes;
    char *unit = NULL;
    keys_text(keys, "unit", &unit);
    task->unit = unit;
    double tolerance = 0;
    keys_number(keys, "tolerance", (NumberRange){0, 1}, &tolerance);
    own->comparison = (WordComparison){
        .has_tolerance = tolerance > 0, .absolute = tolerance, .relative = tolerance};
    own->checker = read_command(task, keys, "checker");
    if (own->checker != NULL && keys_has_own(keys, "tolerance")) {
        keys_refuse(keys, "tolerance", "give 'tolerance' or 'checker', not both");
    }
    read_any_output(task, keys);
}

/* This reads only PROBLEM_GROUP. lab/plan/suite_file.c reads the workloads, and refuses any key
 * that is unknown to both. */
static bool read_problem_file(Folder *folder, GError **error) {
    Task *task = &folder->task;
    if (!file_check_usable(task->suite_path, error)) {
        return false;
    }
    if (!g_file_test(task->suite_path, G_FILE_TEST_EXISTS)) {
        return *task->variants != NULL || *task->saved != NULL ||
               failure(error, EXIT_USAGE,
                       "%s is no problem's folder: it has no " PROBLEM_FILE ", no variants/ and no "
                       "NAME.in. 'gridlab init FOLDER' makes one",
                       task->given);
    }
    task->suite_file = key_file_load(task->suite_path, error);
    if (task->suite_file == NULL) {
        return false;
    }
    Keys keys = {task->suite_file, task->suite_path, PROBLEM_GROUP, PROBLEM_GROUP, NULL};
    read_problem_keys(folder, &keys);
    return keys_finish(&keys, error);
}

static bool read_folder(Folder *folder, GError **error) {
    folder->task.may_take_any_output = true;
    return folder_find_contents(folder, error) && read_problem_file(folder, error);
}

static bool recognizes(const char *name) {
    return g_file_test(name, G_FILE_TEST_IS_DIR);
}

static const Task *open_task(const char *name, GError **error) {
    return folder_open(name, &folder_kind, sizeof(ProblemFolder), read_folder, error);
}

/* Programs */

/* The name of the variant that starts from that file; or NULL. */
static const char *variant_at(const Task *task, const char *path) {
    for (char **name = task->variants; *name != NULL; name++) {
        if (file_is_same(path, folder_variant_file(task, *name))) {
            return *name;
        }
    }
    return NULL;
}

/* A variant is built in the same way, whether it is given by its name or by its file. */
static Subject *open_program(const Task *task, const char *given, const char *variant_file,
                             Opening opening, GError **error) {
    const char *name = variant_file != NULL ? given : variant_at(task, given);
    const FolderBuilds *builds = &problem_folder_of(task)->builds;
    opening.lines = name != NULL ? folder_builds_for(builds, name) : builds->common;
    if (name != NULL) {
        opening.folder = g_hash_table_lookup(folder_of(task)->variant_folders, name);
    }
    return subject_open(variant_file != NULL ? variant_file : given, &opening, error);
}

static Subject *open_helper(const Task *task, const char *name, Opening opening, GError **error) {
    g_autofree char *file = folder_file(folder_of(task), name);
    g_autofree char *command = g_shell_quote(name);
    opening.lines = problem_folder_of(task)->builds.common;
    opening.lines.lines[LINE_COMPILER] = (BuildLine){0}; /* the inputs must not depend on it */
    Subject *subject = subject_open(file != NULL ? file : command, &opening, error);
    if (subject != NULL) {
        g_free(subject->name);
        subject->name = g_strdup(name);
    }
    return subject;
}

static const char *reference_for(const Task *task, const Input *input G_GNUC_UNUSED) {
    return problem_folder_of(task)->reference;
}

static bool prepare_checker(HelperRun *helper, const Task *task, GError **error) {
    return helper_run_prepare(helper, folder_of(task), "the checker",
                              problem_folder_of(task)->checker, error);
}

/* No program that is opened after this may load the files beside it. A checker may need to, so it
 * is opened first. */
static bool hide_variants(const Task *task, GError **error) {
    g_auto(HelperRun) helper = {0};
    if (problem_folder_of(task)->checker != NULL && !prepare_checker(&helper, task, error)) {
        return false;
    }
    for (char **name = task->variants; *name != NULL; name++) {
        sandbox_add_submission(task_file_of(task, *name));
    }
    return true;
}

/* Inputs: any file as it is, and what the generators print */

static GString *take_output(HelperRun *helper, const Input *input, const char *beside G_GNUC_UNUSED,
                            GError **error) {
    return generator_run(helper, input, error) ? g_ptr_array_steal_index(helper->runner.outputs, 0)
                                               : NULL;
}

static bool generate(const Task *task, const InputOrder *order, Input *input, GError **error) {
    g_auto(GStrv) command = generator_fill_in(order);
    generator_label(input, order, command);
    g_auto(HelperRun) helper = {0};
    return helper_run_prepare(&helper, folder_of(task), "the generator", command, error) &&
           generator_obtain(&helper, take_output, input, error);
}

bool folder_take_file(const Task *task G_GNUC_UNUSED, const char *path, Input *input,
                      GError **error) {
    return input_take_file(input, path, error) &&
           folder_saved_answer(path, &input->answer_path, error);
}

static char *generator_key(const Task *task, char *const *command, GError **error) {
    g_auto(HelperRun) helper = {0};
    return helper_run_prepare(&helper, folder_of(task), "the generator", command, error)
               ? g_strdup(helper_run_key(&helper))
               : NULL;
}

/* The checker. It is given the input, the output and the answer, and exits with 0 if the output is
 * right, and with 1 or 2 if it is wrong. */

static bool output_rules(const Task *task, const Input *input G_GNUC_UNUSED, OutputRules *rules,
                         GError **error G_GNUC_UNUSED) {
    const ProblemFolder *own = problem_folder_of(task);
    *rules = (OutputRules){own->checker != NULL, own->comparison};
    return true;
}

/* An uncaught error ends Python, Java and Node with status 1, and Go with 2. */
static bool died_of_exception(const Child *child) {
    return pattern_found("(?m)^(Traceback \\(most recent call|Exception in thread |"
                         "panic: |SyntaxError|Node\\.js v\\d)",
                         child->last_messages->str);
}

static bool read_verdict(const HelperRun *helper, const Input *input, const char *doubt,
                         Acceptance *acceptance, GError **error) {
    const Runner *runner = &helper->runner;
    const Child *child = runner->child;
    if (outcome_ok(&runner->outcome)) {
        acceptance->is_right = true;
        return true;
    }
    const bool says_wrong = child->report.ending == ENDING_EXITED &&
                            (child->report.code == 1 || child->report.code == 2);
    if (!says_wrong || died_of_exception(child)) {
        return helper_run_blame(helper, input, error);
    }
    const char *said = *child->messages != '\0' ? child->messages : runner_output(runner, 0)->str;
    if (doubt != NULL) {
        g_autofree char *printable = format_printable(said, true);
        g_autofree char *shown = format_shortened(g_strstrip(printable), SHOWN_LETTERS);
        return failure(error, EXIT_USAGE, "on %s, the checker %s, so no variant is blamed%s%s",
                       input->name, doubt, *shown != '\0' ? ". It said:\n" : "", shown);
    }
    acceptance->complaint = checker_complaint(said);
    return true;
}

static bool run_checker(const Task *task, const Input *input, CheckedFiles files,
                        Acceptance *acceptance, GError **error) {
    g_auto(HelperRun) helper = {0};
    if (!prepare_checker(&helper, task, error)) {
        return false;
    }
    helper_run_add_file(&helper, input->path);
    helper_run_add_file(&helper, files.output);
    helper_run_add_file(&helper, files.answer);
    return helper_run_run(&helper, error) &&
           read_verdict(&helper, input, files.doubt, acceptance, error);
}

static bool append_checker_key(const Task *task, const Input *input G_GNUC_UNUSED, GString *key,
                               GError **error) {
    g_auto(HelperRun) helper = {0};
    if (!prepare_checker(&helper, task, error)) {
        return false;
    }
    g_string_append(key, helper_run_key(&helper));
    return true;
}

/* A checker that does not even start exits as one that refuses does. */
static bool confirm_refusal(const Task *task, const Input *input, GBytes *answer,
                            const GString *output, GError **error) {
    return problem_folder_of(task)->checker == NULL ||
           checker_show_working(task, input, answer, output, error);
}

const TaskKind folder_kind = {
    .take_file = folder_take_file,
    .solve = folder_solve,
    .accepts = checker_accepts,
    .open_subject = folder_open_subject,
    .recognizes = recognizes,
    .open = open_task,
    .generate = generate,
    .read_command = read_command,
    .generator_key = generator_key,
    .confirm_refusal = confirm_refusal,
    .variant = folder_variant,
    .variant_file = folder_variant_file,
    .hide_variants = hide_variants,
    .open_program = open_program,
    .open_helper = open_helper,
    .reference_for = reference_for,
    .output_rules = output_rules,
    .run_checker = run_checker,
    .append_checker_key = append_checker_key,
};
