/* bench --decide, and the rows that it writes. The margins are wide, so that no verdict here
 * depends on a quiet machine. */
#include "tests/support/shell.h"

#define SUITE "[suite]\nformat = 1\ninputs = 1\nproblem = tanks\nsizes = 100\n"
#define BENCH "gridlab bench --suite s -o r.csv"
#define VERDICTS                                                                                   \
    "gridlab compare r.csv --format csv | tail -n +2 | cut -d, -f5,9 | LC_ALL=C sort | xargs"

TEST(it_goes_on_until_each_comparison_has_a_verdict) {
    write_file("s", SUITE "[w]\nvariants = grid, simd\n");
    shell(0, BENCH " --decide --margin 100 --max-seconds 300");
    assert_string_equal(shell(0, VERDICTS), "grid,baseline grid@control,same simd,faster\n");
    assert_string_equal(shell(0, "tail -n +2 r.csv | cut -d, -f1 | sort -u"), "2\n");
    shell(0, "[ $(grep -c ,grid@control, r.csv) -ge 14 ]");
    shell(0, "cp r.csv done; " BENCH
             " --decide --margin 100 --max-seconds 300 --resume; cmp done r.csv");
}

TEST(past_the_time_limit_it_stops_at_the_first_interval) {
    write_file("s", SUITE "[w]\nvariants = simd\n");
    assert_shell(0, "before every interval was narrow enough",
                 BENCH " --decide --margin 0.01 --max-seconds 0.001 > log &&"
                       "gridlab compare r.csv --baseline simd@control");
    assert_string_equal(shell(0, "grep -c ,simd@control, r.csv"), "12\n");
    assert_shell(0, "Too few rounds for an interval: this table has 1, and needs 12.",
                 "head -3 r.csv > cut; gridlab compare cut");
    assert_string_equal(shell(0, "gridlab compare cut --format csv | grep -c inconclusive"), "1\n");
    shell(0, "cp r.csv done; " BENCH
             " --decide --margin 0.01 --max-seconds 0.001 --resume; cmp done r.csv");
}

TEST(past_the_time_limit_the_first_two_still_get_an_interval) {
    write_file("s", SUITE "[w]\nvariants = grid, simd, permute\n");
    shell(0, BENCH " --decide --max-seconds 0.001");
    const char *findings = shell(0, "gridlab compare r.csv --summary | tr -s ' \\n' ' '");
    assert_contains(findings, "as fast as grid");
    assert_null(strstr(findings, "too few"));
}

TEST(a_cut_run_resumes_to_a_verdict) {
    write_file("s", SUITE "decide = yes\nmargin = 100\nmax_seconds = 300\n[w]\nvariants = simd\n");
    shell(0, BENCH "; head -n 10 r.csv > before; cp before r.csv; " BENCH " --resume");
    shell(0, "cmp -n $(wc -c < before) before r.csv");
    assert_string_equal(shell(0, VERDICTS), "simd,baseline simd@control,same\n");
}

TEST(shards_decide_and_merge) {
    write_file("s",
               SUITE "decide = true\nmargin = 100\nmax_seconds = 300\nvariants = simd\n[a]\n[b]\n");
    shell(
        0,
        "for i in 1 2; do gridlab bench --suite s --shard $i/2 > $i.csv; done; cat ?.csv > r.csv");
    assert_string_equal(shell(0, VERDICTS),
                        "simd,baseline simd,baseline simd@control,same simd@control,same\n");
    shell(0, "gridlab compare r.csv --fail-if-slower 5");
}

TEST(rounds_still_mean_exactly_that_many) {
    write_file("s", SUITE "decide = true\nmargin = 100\n[w]\nvariants = simd\n");
    assert_string_equal(shell(0, BENCH " --rounds 7 > log 2>&1; grep -c ^2, r.csv"), "14\n");
    assert_null(strstr(shell(0, VERDICTS), "same"));
    assert_shell(0, ",same,", "gridlab compare r.csv --margin 100 --format csv");
    assert_shell(2, "not both", BENCH " --rounds 7 --decide");
    assert_shell(2, "--max-seconds needs --decide", BENCH " --rounds 7 --max-seconds 1");
    assert_shell(2, "--margin must be", BENCH " --margin 0");
}

TEST(a_failed_contestant_gets_one_row_and_the_rest_go_on) {
    write_file("s", SUITE "[w]\nvariants = simd, wrong\n");
    shell(1, "\"$FAULTY\"/bin/" BENCH " --decide --margin 100 --max-seconds 300");
    assert_string_equal(shell(0, "grep -c ,w,wrong, r.csv; " VERDICTS),
                        "1\nsimd,baseline simd@control,same wrong,\n");
}

/* This file and its comparison are frozen: every later version must read it the same way. */
TEST(format_2_still_opens) {
    shell(0, "cd \"$SOURCE\"/tests/fixtures; gridlab compare format-2.csv --format csv | cut -d, "
             "-f1-43 |"
             "diff - format-2-compared.csv");
    assert_shell(
        2, "format 2 needs 'stopping'",
        "sed s/,stopping,/,x,/ \"$SOURCE\"/tests/fixtures/format-2.csv > a; gridlab compare a");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        shell_test(it_goes_on_until_each_comparison_has_a_verdict),
        shell_test(past_the_time_limit_it_stops_at_the_first_interval),
        shell_test(past_the_time_limit_the_first_two_still_get_an_interval),
        shell_test(a_cut_run_resumes_to_a_verdict),
        shell_test(shards_decide_and_merge),
        shell_test(rounds_still_mean_exactly_that_many),
        shell_test(a_failed_contestant_gets_one_row_and_the_rest_go_on),
        shell_test(format_2_still_opens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
