/* compare, plot and report, on results with known values. */
#include "tests/support/shell.h"

#define HEADER                                                                                     \
    "format,run,round,timer,phase,problem,workload,variant,wall_ns,status,cells,steps,series,"     \
    "sitting\n"
#define FIXTURE "\"$SOURCE/tests/fixtures/format-1.csv\""

/* The machine slows down round by round. In round r, `name` is `first` + r * `step` times as fast
 * as the baseline. */
static void write_race(const char *path, const char *name, uint32_t rounds, double first,
                       double step) {
    g_autoptr(GString) text = g_string_new(HEADER);
    for (uint32_t round = 1; round <= rounds; round++) {
        g_string_append_printf(text, "1,%s,%u,kernel,total,tanks,w,grid,%u,ok,8,1,,1\n", path,
                               round, 1000 * round);
        g_string_append_printf(text, "1,%s,%u,kernel,total,tanks,w,%s,%.12f,ok,8,1,,1\n", path,
                               round, name, 1000 * round / (first + round * step));
    }
    write_file(path, text->str);
}

TEST(verdicts_come_from_paired_ratios) {
    write_race("a", "plan", 11, 1, 1);
    assert_shell(0, "plan,7,3,11,faster,", "gridlab compare a --format csv");
    assert_shell(0, "plan,1,1,1,baseline,", "gridlab compare a --format csv --baseline plan");
    assert_shell(0, "| plan | 857 ns | 7.00× | 3.00 to 11.0 | faster |",
                 "gridlab compare a --format markdown");
    assert_shell(2, "choose from: baseline, fastest, plan, grid",
                 "gridlab compare a --baseline simd");
    write_race("b", "plan", 11, 0.7, 0.1);
    assert_shell(0, "plan,1.3,0.9,1.7,inconclusive,", "gridlab compare b --format csv");
    write_race("c", "plan", 5, 100, 0);
    assert_shell(0, "plan,100,,,inconclusive,", "gridlab compare c --format csv");
    assert_shell(0, "Too few rounds for an interval: this table has 5, and needs 6.",
                 "gridlab compare c");
}

TEST(more_contestants_widen_the_interval) {
    write_race("a", "plan", 11, 1, 1);
    shell(0, "for i in 1 2 3 4; do grep plan a | sed s/plan/other$i/; done > more; cat more >> a");
    assert_shell(0, "plan,7,2,12,faster,", "gridlab compare a --format csv");
}

TEST(failing_needs_the_whole_interval_beyond_the_limit) {
    write_race("a", "plan", 11, 0.3, 0.02); /* at best 0.5 times as fast: 100% more time */
    assert_shell(4, "plan takes at least 100% longer than grid",
                 "gridlab compare a --fail-if-slower 99");
    assert_shell(5, "seems to take 138% longer than grid",
                 "gridlab compare a --fail-if-slower 101");
    shell(0, "gridlab compare a --fail-if-slower 139");
    assert_shell(5, "cannot judge plan on w, kernel timer: too few rounds",
                 "head -5 a > c; gridlab compare c --fail-if-slower 0");
    assert_shell(1, "kernel timer: wrong",
                 "sed 3s/ok/wrong/ a > c; gridlab compare c --fail-if-slower 0");
    shell(0, "sed -i s/plan/grid@control/ a; gridlab compare a --fail-if-slower 0");
    shell(0, "sed -i s/@control/@against/ a; gridlab compare a --fail-if-slower 0");
    write_race("b", "grid@against", 11, 1.5, 0);
    assert_shell(4, "50.0% longer than in the other build",
                 "gridlab compare b --fail-if-slower 40");
}

TEST(each_run_is_gated_in_any_order_of_files) {
    write_race("clean", "grid@against", 11, 1, 0);
    write_race("regressed", "grid@against", 11, 2, 0);
    shell(4, "gridlab compare clean regressed --fail-if-slower 5");
    shell(4, "gridlab compare regressed clean --fail-if-slower 5");
    assert_shell(4, "grid has the status timeout",
                 "sed -E 's/,grid,[0-9]+,ok/,grid,,timeout/' clean > a; gridlab compare a "
                 "--fail-if-slower 5");
    shell(5, "sed -E 's/against,[0-9.]+,ok/against,,timeout/' clean > a; gridlab compare a "
             "--fail-if-slower 5");
}

TEST(a_gate_passes_only_what_it_has_judged) {
    write_race("a", "plan", 11, 0.5, 0);
    write_race("equal", "plan", 11, 1, 0);
    static const struct {
        int status;
        const char *rows, *options;
    } files[] = {
        {1, "cat a; grep plan a | sed 's/plan/simd/; s/ok/wrong/'", ""},
        {4, "cat a; grep plan a | sed 's/plan/simd/; s/ok/declined/'", ""},
        {4, "sed /plan/s/ok/timeout/ equal", ""},
        {4, "sed '/plan/s/ok/timeout/; 1s/$/,budget_seconds/; 2,$s/$/,1/' equal", ""},
        {5, "sed '/plan/s/ok/timeout/; 1s/$/,budget_seconds/; 2,$s/$/,0.000011/' equal", ""},
        {5, "sed s/,ok,/,timeout,/ equal", ""},
        {5, "sed /grid/s/ok/timeout/ equal", ""},
        {5, "sed /plan/s/ok/declined/ equal", ""},
        {5, "cat equal; grep plan equal | sed s/plan/grid@against/", ""},
        {5, "cat equal; sed 's/,w,/,v,/; /plan/s/ok/timeout/' equal", "--baseline plan"},
        {0, "cat equal; sed 's/,w,/,v,/; /plan/d' equal", "--baseline plan"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        shell(files[i].status, "(%s) > b; gridlab compare b --fail-if-slower 5 %s", files[i].rows,
              files[i].options);
    }
}

TEST(fastest_does_not_tie_with_the_variant_that_it_picked) {
    write_race("a", "plan", 11, 2, 0);
    shell(0, "grep plan a | sed s/plan/fastest/ > more; cat more >> a");
    const char *command = "sed '1s/$/,%s/; /fastest/s/$/,%s/' a > b; gridlab compare b --summary";
    assert_shell(0, "plan wins", command, "outcome,picked", "passed,plan");
    assert_shell(0, "plan wins", command, "note", "plan");
    assert_shell(0, " tie", command, "outcome,note", "passed,plan");
}

TEST(a_no_break_space_is_a_space) {
    write_race("plain", "plan", 11, 2, 0);
    shell(0, "sed '1s/$/,cpu/; 2,$s/$/,Some CPU/' plain > a; gridlab compare a --format csv > c;"
             "sed '3s/ /\\xc2\\xa0/; 4s/$/\\xc2\\xa0/; 5s/plan/&\\xc2\\xa0/' a > b; ! cmp -s a b &&"
             "gridlab compare b --format csv | diff c -");
}

/* With 8 rounds the extremes miss with a chance of 1/128: within 5% / 6, but not 5% / 8. */
TEST(comparisons_with_another_build_count_too) {
    write_race("a", "grid@against", 8, 2, 0);
    shell(0, "for n in plan plan@against simd simd@against grid@control; do grep against a | sed "
             "s/grid@against/$n/;"
             "done > more; cat more >> a");
    assert_shell(0, "this table has 8, and needs 9", "gridlab compare a");
}

TEST(each_run_gets_its_own_growth_exponent) {
    write_file("a", HEADER "1,fast,1,kernel,total,tanks,s/1000,grid,1e6,ok,1000,1,s,1\n"
                           "1,fast,1,kernel,total,tanks,s/2000,grid,2e6,ok,2000,1,s,1\n"
                           "1,slow,1,kernel,total,tanks,s/4000,grid,16e6,ok,4000,1,s,1\n"
                           "1,slow,1,kernel,total,tanks,s/8000,grid,32e6,ok,8000,1,s,1\n");
    assert_string_equal(shell(0, "gridlab compare a --format csv | cut -d, -f18 | sort -u"),
                        "\nexponent\n"); /* one round gives no interval */
    shell(
        0,
        "for r in 2 3 4 5 6; do sed -n \"s/,1,kernel/,$r,kernel/p\" a; done > more; cat more >> a");
    assert_string_equal(shell(0, "gridlab compare a --format csv | cut -d, -f18 | sort -u"),
                        "1\nexponent\n");
    assert_shell(0, "grid (run 2)", "gridlab compare a");
}

TEST(an_overloaded_machine_is_named) {
    write_race("a", "plan", 11, 1, 1);
    const char *with_cpu = "awk -F, -v share=%s '{ print $0 \",\" (NR == 1 ? \"cpu_ns\" : $9 * "
                           "share) }' a > b; gridlab compare b";
    assert_shell(0, "The machine was overloaded", with_cpu, "0.5");
    assert_null(strstr(shell(0, with_cpu, "0.99"), "overloaded"));
}

TEST(another_run_is_unpaired) {
    write_race("a", "plan", 11, 2, 0);
    write_race("b", "simd", 11, 0.5, 0);
    assert_shell(0, "simd,0.5,,,,ok,unpaired,", "gridlab compare a b --format csv");
    assert_shell(4, "simd takes at least 100% longer", "gridlab compare a b --fail-if-slower 1");
    assert_shell(0, "simd (run 2)", "gridlab compare a b");
    assert_shell(0, "paired,grid,11,", "gridlab compare a a --format csv");
}

TEST(a_split_round_stays_out) {
    write_race("a", "plan", 11, 1, 1);
    assert_shell(0, "paired,grid,10,", "sed -i '$s/1$/2/' a; gridlab compare a --format csv");
    assert_shell(0, "a break split them: 1", "gridlab compare a");
}

TEST(growth_and_the_change_of_winner) {
    g_autoptr(GString) text = g_string_new(HEADER);
    for (uint32_t cells = 10; cells <= 10000; cells *= 10) {
        for (uint32_t round = 1; round <= 6; round++) {
            g_string_append_printf(text, "1,r,%u,kernel,total,tanks,s/%u,grid,%u,ok,%u,1,s,1\n",
                                   round, cells, cells * cells, cells);
            g_string_append_printf(text, "1,r,%u,kernel,total,tanks,s/%u,plan,%u,ok,%u,1,s,1\n",
                                   round, cells, 250 * cells, cells);
        }
    }
    write_file("a", text->str);
    assert_string_equal(shell(0, "gridlab compare a --format csv | cut -d, -f5,18 | sort -u"),
                        "grid,2\nplan,1\nvariant,exponent\n");
    const char *page = shell(0, "gridlab report a && cat report.html");
    assert_contains(page, "plan wins: it takes 2.50 ms, and is 40.0× as fast as grid");
    assert_contains(page, "The winner changes from grid to plan between 100 and 1,000 cells.");
}

/* This file and its comparison are frozen: every later version must read it the same way. */
TEST(format_1_still_opens) {
    /* A later version may add columns at the end. Two faults of release 1.0 are corrected here: it
     * gave floors a verdict, and fitted exponents to 1 and 4 cells. */
    assert_string_equal(shell(0, "sed -E '/,(floor|memcpy),/s/,(faster|inconclusive),/,,/; "
                                 "/^trees/s/,20,[-0-9.]+,/,20,,/' "
                                 "\"$SOURCE/tests/fixtures/format-1-compared.csv\" > expected;"
                                 "gridlab compare " FIXTURE " --format csv | grep -cFf expected"),
                        "20\n");
    shell(0, "gridlab plot --all " FIXTURE " && gridlab report " FIXTURE);
}

TEST(a_spreadsheets_copy_gives_the_same_comparison) {
    write_race("a", "plan", 11, 0.7, 0.1);
    static const char *const edits[] = {
        "printf '\\xef\\xbb\\xbf'; sed 's/$/\\r/' a",
        "tr '\\n' '\\r' < a",
        "iconv -t UTF-16 a",
        "echo 'sep=;'; tr ,. ';,' < a",
        "tr , '\\t' < a",
        "awk -F, -v OFS=, '{ first = $1; $1 = $9; $9 = first; print \"extra\", $0 }' a",
        "sed 's/$/\\n,,,,,,,,,,,,,\\n/' a",
        "sed 's/,grid,2000,/,grid,2.0E+03,/; s/[^,]\\+/\"&\"/g' a",
        "head -1 a; tail -n +2 a | sort -r",
        "head -9 a; head -1 a; tail -n +10 a",
        "cat a; printf 1,a,12,kern",
        "echo 'My \"best\" run; of May'; echo '# the format, as ever'; sed '5i # a remark' a",
        "sed 's/,ok,/,OK,/; s/kernel,total/Kernel,Total/' a",
        "head -9 a; sed 2,9d a | awk -F, -v OFS=, '{ t = $9; $9 = $11; $11 = t; print }'",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
        shell(0,
              "(%s) > b; gridlab compare a --format csv > c; gridlab compare b --format csv | diff "
              "c -",
              edits[i]);
    }
}

TEST(a_damaged_file_is_refused_with_its_cause) {
    write_race("a", "plan", 3, 1, 1);
    static const char *const edits[][2] = {
        {"sed 's/^1,/3,/' a", "has format 3, and this gridlab reads formats 1 to 2"},
        {"sed s/wall_ns/time/ a", "no column 'wall_ns'"},
        {"sed 's/,2000,/,\"2,000\",/' a", "row 4: 'wall_ns' must be a number"},
        {"sed 's/,2000,/,nan,/' a", "not 'nan'"},
        {"sed 's/,2000,/,,/' a", "must be a time above 0"},
        {"sed 's/,ok,/,fine,/' a", "not 'fine'"},
        {"sed '3s/plan/\"plan/' a", "quotation mark"},
        {"sed 's/plan/\\xb3\\xaa/' a", "not UTF-8"},
        {"cat a; sed 's/,2000,/,2001,/' a", "two different times"},
        {"sed 's/,2000,/,2.000,/' a | tr , ';'", "no thousands separators, not '2.000'"},
        {"sed 2s/total/melt/ a", "'phase' must be one of total"},
        {"head -1 a", "no rows"},
        {"true", "is empty"},
        {"echo a,b", "is this a results file?"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
        assert_shell(2, edits[i][1], "(%s) > b; gridlab compare b", edits[i][0]);
    }
}

TEST(charts_and_reports_replace_only_their_own_kind) {
    write_race("a", "plan", 11, 1, 1);
    assert_shell(0, "PNG", "gridlab plot a --format png && head -c 4 charts/speedup-w-kernel.png");
    assert_shell(0, "replaced report.html", "gridlab report a && gridlab report a");
    assert_shell(2, "b exists", "cp a b; gridlab report a -o b");
    assert_shell(2, "is an input", "gridlab report a -o ./a --force");
    assert_shell(3, "install the package gnuplot-nox", "PATH=\"$BUILD/bin\" gridlab plot a");
    shell(0, "PATH=\"$BUILD/bin\" gridlab compare a && PATH=\"$BUILD/bin\" gridlab report a");
    assert_nothing_left();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        shell_test(verdicts_come_from_paired_ratios),
        shell_test(more_contestants_widen_the_interval),
        shell_test(failing_needs_the_whole_interval_beyond_the_limit),
        shell_test(each_run_is_gated_in_any_order_of_files),
        shell_test(a_gate_passes_only_what_it_has_judged),
        shell_test(fastest_does_not_tie_with_the_variant_that_it_picked),
        shell_test(a_no_break_space_is_a_space),
        shell_test(comparisons_with_another_build_count_too),
        shell_test(each_run_gets_its_own_growth_exponent),
        shell_test(an_overloaded_machine_is_named),
        shell_test(another_run_is_unpaired),
        shell_test(a_split_round_stays_out),
        shell_test(growth_and_the_change_of_winner),
        shell_test(format_1_still_opens),
        shell_test(a_spreadsheets_copy_gives_the_same_comparison),
        shell_test(a_damaged_file_is_refused_with_its_cause),
        shell_test(charts_and_reports_replace_only_their_own_kind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
