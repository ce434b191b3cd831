#include "bench/tools/gen.h"

#include <math.h>

#include "bench/core/base/files.h"
#include "bench/core/base/interrupt.h"

bool gen_parse_settings(GStrv texts, bool only_numbers, Settings *settings, GError **error) {
    for (char **text = texts; text != NULL && *text != NULL; text++) {
        char *equals = strchr(*text, '=');
        if (equals == NULL || (only_numbers && isnan(setting_number(equals + 1)))) {
            return failure(error, EXIT_USAGE, "--set takes NAME=%s, as in density=45, not '%s'",
                           only_numbers ? "NUMBER" : "VALUE", *text);
        }
        if (settings->count == MOST_SETTINGS) {
            return failure(error, EXIT_USAGE, "--set can be given at most %d times", MOST_SETTINGS);
        }
        *equals = '\0';
        settings->items[settings->count++] = (Setting){*text, equals + 1};
    }
    return true;
}

bool gen_print_input(const Task *task, const InputOrder *order, GError **error) {
    interrupt_catch();
    g_autoptr(Input) input = task_generate(task, order, error);
    g_autoptr(GBytes) bytes = input != NULL ? file_map(input->path, error) : NULL;
    if (bytes != NULL && g_bytes_get_size(bytes) > 0) {
        fwrite(g_bytes_get_data(bytes, NULL), 1, g_bytes_get_size(bytes), stdout);
    }
    return bytes != NULL;
}
