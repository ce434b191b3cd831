/* Any bytes are refused as a suite, or read. */
#include "bench/plan/suite_file.h"
#include "tests/fuzz/fuzzer.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    g_autoptr(GString) text = g_string_new_len((const char *)data, (gssize)size);
    Suite *suite = suite_parse(text, "suite", NULL);
    g_clear_pointer(&suite, suite_free);
    return 0;
}
