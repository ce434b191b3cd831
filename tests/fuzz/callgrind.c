/* Any bytes are refused as callgrind's output, or give hotspots that add up to the total. */
#include <stdlib.h>

#include "bench/lab/profile/callgrind_file.h"
#include "bench/lab/profile/profile_text.h"
#include "tests/fuzz/fuzzer.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    g_autofree char *text = g_strndup(size > 0 ? (const char *)data : "", size);
    g_autoptr(Profile) profile = profile_parse(text, NULL);
    if (profile != NULL) {
        double sum = 0;
        for (guint i = 0; i < profile->functions->len; i++) {
            sum += (double)((const Hotspot *)g_ptr_array_index(profile->functions, i))->cost;
        }
        g_autofree char *summary = profile_summarize(profile);
        if (!g_utf8_validate(summary, -1, NULL) ||
            (sum < 1e15 && sum != profile->totals.figures[FIGURE_INSTRUCTIONS])) {
            abort();
        }
    }
    return 0;
}
