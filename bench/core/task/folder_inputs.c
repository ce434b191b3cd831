#include "bench/core/task/folder_inputs.h"

#include "bench/core/base/files.h"
#include "bench/core/task/folder_saved.h"
#include "bench/core/task/generator.h"

static GString *take_output(HelperRun *helper, const Input *input, const char *beside G_GNUC_UNUSED,
                            GError **error) {
    return generator_run(helper, input, error) ? g_ptr_array_steal_index(helper->runner.outputs, 0)
                                               : NULL;
}

bool folder_generate(const Task *task, const InputOrder *order, Input *input, GError **error) {
    g_auto(GStrv) command = generator_fill_in(order);
    generator_label(input, order, command);
    g_auto(HelperRun) helper = {0};
    return helper_run_prepare(&helper, folder_of(task), "the generator", command, error) &&
           generator_obtain(&helper, take_output, input, error);
}

bool folder_take_file(const Task *task, const char *path, Input *input, GError **error) {
    if (!file_check_rereadable(path, error)) {
        return false;
    }
    input->path = file_real_path(path);
    if (input->path == NULL) {
        return failure_of_file(error, "open", path);
    }
    return task->folder == NULL || folder_saved_answer(path, &input->answer_path, error);
}

char *folder_generator_key(Folder *folder, char *const *command, GError **error) {
    g_auto(HelperRun) helper = {0};
    return helper_run_prepare(&helper, folder, "the generator", command, error)
               ? g_strdup(helper_run_key(&helper))
               : NULL;
}
