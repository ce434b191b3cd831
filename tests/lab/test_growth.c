/* The growth of the time with the size: its chart, its table and its exponent. The rows are made
 * up, and their machine has caches that no real one has. */
#include "tests/support/shell.h"

/* `cliff` takes 1 ns for each byte while its 4 bytes of memory for each fit in the second cache,
 * and 2.6 ns beyond. `flat` always takes 4 ns, and needs no memory but its input. Rounds wobble by
 * 2%. */
static int start(void **state) {
    g_autoptr(GString) rows =
        g_string_new("format,run,round,timer,phase,problem,workload,variant,wall_ns,status,series,"
                     "size,unit,peak_bytes,l1_bytes,l2_bytes,l3_bytes\n");
    for (uint32_t size = 1000; size <= 1000000; size *= 10) {
        for (uint32_t row = 0; row < 16; row++) {
            const bool is_flat = row % 2 == 0;
            const double cliff_ns = size > 100000 ? 2.6 : 1;
            const double time = size * (is_flat ? 4 : cliff_ns) * (row % 4 < 2 ? 1.02 : 0.98);
            g_string_append_printf(rows,
                                   "1,r,%u,kernel,total,scan,text/"
                                   "%u,%s,%.2f,ok,text,%u,bytes,%u,20480,819200,9437184\n",
                                   row / 2 + 1, size, is_flat ? "flat" : "cliff", time, size,
                                   is_flat ? 8 : 4 * size);
        }
    }
    const int status = shell_enter(state);
    write_file("a", rows->str);
    return status;
}

static const char *chart(void) {
    return shell(0, "gridlab plot a > list 2>&1 && cat charts/scaling-text-kernel.svg " TEXTS);
}

TEST(the_chart_shows_a_cliff_in_the_time_for_each_byte) {
    const char *texts = chart();
    assert_contains(texts, "For cliff, the time per byte rises 2.60×");
    assert_contains(texts, "|0.5 ns|2.00 GB/s|1 ns|1.00 GB/s|2 ns|500 MB/s|5 ns|200 MB/s|");
    assert_contains(texts, "|flat|ends at 250 MB/s|exponent 0.99 to 1.01|");
    assert_contains(texts, "|outgrows L1 20 KiB|outgrows L2 800 KiB|");
    assert_contains(texts, "9 MiB");
}

/* On an axis from 1,000 to 1,000,000: cliff outgrows 800 KiB at 204,800 bytes, and flat at 819,200.
 */
TEST(each_curve_outgrows_a_cache_at_its_own_size) {
    const char *page = shell(0, "gridlab report a && cat report.html");
    assert_contains(page, "cx=77.0% cy=7 r=3.5><title>cliff outgrows L2 800 KiB");
    assert_contains(page, "cx=97.1% cy=7 r=3.5><title>flat outgrows L2 800 KiB");
}

TEST(a_cliff_gets_a_card_and_a_sentence) {
    const char *page = shell(0, "gridlab report a && cat report.html");
    assert_contains(
        page, "<h2>For cliff, the time per byte rises 2.60× between 1,000 and 1,000,000 bytes<");
    assert_contains(page, "It wins at all 4 sizes. For cliff, the time per byte rises 2.60×");
}

TEST(a_saved_sample_does_not_stand_for_a_swept_problem) {
    shell(0, "{ head -1 a; grep text/1000, a | sed 's,text/1000,sample,; s/,text,1000,/,,,/'; cat "
             "a; } > b");
    assert_shell(0, "On text (1,000,000 bytes), cliff wins", "gridlab compare b --summary");
    assert_string_equal(shell(0, "gridlab plot b 2> said"), "charts/scaling-text-kernel.svg\n");
}

TEST(results_without_caches_or_bytes_claim_neither) {
    shell(0, "cut -d, -f-14 a | sed s/,bytes,/,words,/ > b; mv b a");
    const char *texts = chart();
    assert_contains(texts, "|time for each of the words (log scale, 95% intervals)|");
    assert_null(strstr(texts, "cache"));
    assert_null(strstr(texts, "B/s"));
    assert_null(strstr(shell(0, "gridlab compare a"), "throughput"));
}

TEST(the_tables_have_the_interval_the_rise_and_the_throughput) {
    const char *tables = shell(0, "gridlab compare a | tr -s ' '");
    assert_contains(tables,
                    "cliff 1.21 1.20 to 1.22 1,000,000 2.60 ns 385 MB/s 2.60× from 1,000\n");
    assert_contains(tables, "flat 1.00 0.99 to 1.01 1,000,000 4.00 ns 250 MB/s\n");
    assert_contains(tables, "flat 4.00 µs 250 MB/s");
    assert_shell(0, "\"bytes_per_second\": 250000000", "gridlab compare a --format json");
    assert_string_equal(
        shell(0, "gridlab compare a --format csv | grep 'text/1000,.*total,flat' |"
                 "awk -F, '{ printf \"%%.3f %%.3f %%d\", $(NF - 2), $(NF - 1), $NF }'"),
        "0.991 1.009 250000000");
}

TEST(too_few_rounds_give_no_exponent_and_no_rise) {
    assert_shell(0, "flat too few rounds 1,000,000",
                 "awk -F, '$12 != 10000 || $3 < 4' a > b; gridlab compare b | tr -s ' '");
    shell(0, "awk -F, 'NR == 1 || $3 < 4' a > b; mv b a");
    const char *texts = chart();
    assert_null(strstr(texts, "|exponent"));
    assert_null(strstr(texts, "rises"));
    assert_shell(0, "cliff too few rounds 1,000,000", "gridlab compare a | tr -s ' '");
}

TEST(the_exponent_stops_short_of_a_size_with_too_few_rounds) {
    shell(0, "awk -F, '$12 != 1000000 || $3 < 4' a > b; mv b a");
    const char *texts = chart();
    assert_contains(texts, "|cliff|ends at 377 MB/s|exponent 0.99 to 1.01|as far as 100,000|");
    assert_contains(texts, "too few rounds for an interval.");
    assert_shell(0, "cliff 1.00 0.99 to 1.01 100,000 1.00 ns", "gridlab compare a | tr -s ' '");
}

TEST(a_run_records_the_caches_of_its_machine) {
    if (!g_file_test("/sys/devices/system/cpu/cpu0/cache/index0/size", G_FILE_TEST_EXISTS)) {
        skip();
    }
    write_file(
        "s", "[suite]\nformat = 1\nrounds = 1\n[w]\nproblem = tanks\nsizes = 4\nvariants = plan\n");
    /* Fields are counted from the end, because the processor's name has commas. */
    shell(0, "gridlab bench --suite s > r.csv && awk -F, 'NR == 1 { while ($(NF - back) != "
             "\"l1_bytes\" &&"
             "back < NF) back++ } NR == 2 { print $(NF - back) / 1024 \"K\" }' r.csv > recorded &&"
             "grep -xFf recorded /sys/devices/system/cpu/cpu*/cache/index0/size");
}

#define growth_test(name) cmocka_unit_test_setup_teardown(name, start, shell_leave)

int main(void) {
    const struct CMUnitTest tests[] = {
        growth_test(the_chart_shows_a_cliff_in_the_time_for_each_byte),
        growth_test(each_curve_outgrows_a_cache_at_its_own_size),
        growth_test(a_cliff_gets_a_card_and_a_sentence),
        growth_test(a_saved_sample_does_not_stand_for_a_swept_problem),
        growth_test(results_without_caches_or_bytes_claim_neither),
        growth_test(the_tables_have_the_interval_the_rise_and_the_throughput),
        growth_test(too_few_rounds_give_no_exponent_and_no_rise),
        growth_test(the_exponent_stops_short_of_a_size_with_too_few_rounds),
        growth_test(a_run_records_the_caches_of_its_machine),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
