#include "bench/judge/check/failing_file.h"

#include "bench/core/base/files.h"
#include "bench/core/base/format.h"
#include "bench/judge/check/kind.h"

char *failing_file_save(const Task *task, const char *stem, const Test *failing, FailingFile file,
                        GError **error) {
    g_autoptr(GBytes) input = test_input_bytes(failing, error);
    if (input == NULL) {
        return NULL;
    }
    const GString bytes = bytes_as_text(input);
    if (file.path != NULL) {
        return file_save(file.path, &bytes, file.may_replace, error);
    }
    g_autofree char *name = g_strconcat(stem, "-failing.in", NULL);
    g_autofree char *place = task_place_for(task, name, error);
    return place != NULL ? file_write_new(place, &bytes, error) : NULL;
}

void failing_file_print(const Judging *judging, const Test *failing, Rules rules,
                        const char *path) {
    g_autofree char *quoted = format_for_shell(path);
    g_autoptr(GString) advice = g_string_new(NULL);
    if (judging->kind->append_advice != NULL) {
        judging->kind->append_advice(failing, rules, quoted, advice);
    }
    printf("\nThe input is saved in %s.%s\n", quoted, advice->str);
}
