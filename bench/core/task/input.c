#include "bench/core/task/input.h"

#include <glib/gstdio.h>
#include <math.h>

#include "bench/core/base/files.h"

Input *input_new(const char *name) {
    Input *input = g_new(Input, 1);
    *input = (Input){.name = g_strdup(name), .size = NAN, .cells = NAN, .steps = NAN};
    return input;
}

bool input_take_file(Input *input, const char *path, GError **error) {
    if (!file_check_rereadable(path, error)) {
        return false;
    }
    input->path = file_real_path(path);
    return input->path != NULL || failure_of_file(error, "open", path);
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

Input *input_finish(Input *input, bool is_made, GError **error) {
    if (!is_made || !input_measure(input, error)) {
        input_free(input);
        return NULL;
    }
    return input;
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

void answer_take_output(Answer *answer, const GString *output, const char *stand_in) {
    answer_clear(answer);
    *answer = (Answer){.bytes = g_bytes_new(output->str, output->len),
                       .source = ANSWER_AGREED,
                       .stand_in = stand_in};
}

void answer_clear(Answer *answer) {
    g_clear_pointer(&answer->bytes, g_bytes_unref);
    g_free(answer->dispute);
    *answer = (Answer){0};
}
