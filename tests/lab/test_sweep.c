/* Sweeps: from a suite's lists to the columns of the results. */
#include "tests/support/shell.h"

#define SUITE "[suite]\nformat = 1\nrounds = 1\ninputs = 1\nsample_seconds = 0.0001\n"
#define NOISE "[w]\nproblem = firestorm\nfamily = noise\nvariants = copy+bfs\n"
#define BENCH "gridlab bench --suite s -o r.csv"

/* The distinct values of the named columns, in a file whose fields have no commas. */
static const char *columns(const char *file, const char *names) {
    return shell(
        0,
        "sed 's/\"[^\"]*\"/_/g' %s | awk -F, -v names='%s' 'BEGIN { n = split(names, name, \" \") }"
        "NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i; next }"
        "{ for (i = 1; i <= n; i++) printf \"%%s%%s\", $at[name[i]], i < n ? \",\" : \"\\n\" }'"
        "| uniq | tr '\\n' ' '",
        file, names);
}

TEST(lists_are_crossed_and_reach_the_inputs) {
    write_file("s", SUITE NOISE "sizes = 2, 3\ndensity = 0, 100\nlevel = 1\nsteps = 1, 2\n");
    shell(0, BENCH);
    /* A cell without ice takes two bytes, and one with ice four. */
    assert_string_equal(
        columns("r.csv", "workload size parameter_density parameter_level steps input_bytes"),
        "w/2/density=0/steps=1,2,0,1,1,38 w/2/density=0/steps=2,2,0,1,2,40 "
        "w/2/density=100/steps=1,2,100,1,1,70 w/2/density=100/steps=2,2,100,1,2,72 "
        "w/3/density=0/steps=1,3,0,1,1,134 w/3/density=0/steps=2,3,0,1,2,136 "
        "w/3/density=100/steps=1,3,100,1,1,262 w/3/density=100/steps=2,3,100,1,2,264 ");
}

TEST(threads_are_swept_for_variants_and_solvers) {
    write_file("s", SUITE "[w]\nproblem = tanks\nsizes = 8\nvariants = plan\nthreads = 1, 2\n"
                          "solvers = tanks.c\n");
    shell(0, "cp \"$SOURCE\"/examples/solvers/tanks.c . &&" BENCH
             " && grep -v ,control, r.csv > some");
    assert_string_equal(columns("some", "parameter_threads variant threads"),
                        "1,plan,1 1,tanks.c,1 2,plan,2 2,tanks.c,2 ");
}

TEST(a_sweep_resumes_unless_a_value_changed) {
    write_file("s", SUITE NOISE "sizes = 2\nsteps = 1\ndensity = 10, 20\nlevel = 1\n");
    shell(0, BENCH " && mv r.csv whole && head -n 3 whole > r.csv &&" BENCH " --resume");
    assert_string_equal(columns("r.csv", "parameter_density sitting"), "10,1 20,2 ");
    static const char *const edits[] = {"s/level = 1/level = 2/", "/level/d"};
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
        assert_shell(2, "a change in the options or the suite", "sed -i '%s' s;" BENCH " --resume",
                     edits[i]);
    }
}

TEST(shards_have_one_header_and_the_download_joins_any) {
    write_file("s", SUITE "sizes = 2\nsteps = 1\n" NOISE "density = 10\n"
                          "[x]\nproblem = firestorm\nvariants = copy+bfs\nlevel = 2\n");
    shell(0, "for i in 1 2; do gridlab bench --suite s --shard $i/2 -o $i.csv; done &&"
             "tail -n +2 2.csv | cat 1.csv - > merged");
    const char *names = "workload parameter_density parameter_level";
    assert_string_equal(columns("merged", names), "w,10, x,,2 ");
    shell(0, "sed 's/,[^,]*$//' 1.csv > a; sed 's/,[^,]*\\(,[^,]*\\)$/\\1/' 2.csv > b;"
             "cat a b > joined && gridlab report joined &&"
             "sed -n 's/.*<template id=\"rows\">\\([^<]*\\).*/\\1/p' report.html | base64 -d | "
             "gunzip | cmp - merged");
}

TEST(a_timeout_spares_only_the_larger_sizes_of_the_same_values) {
    write_file("s", SUITE "[t]\nproblem = trees\nsizes = 1, 2\nsteps = 1\ndensity = 1, 2\n"
                          "variants = deque, hang\nbudget_seconds = 0.05\n");
    shell(0, "\"$FAULTY/bin/gridlab\" bench --suite s -o r.csv;"
             "(head -n 1 r.csv; grep ',hang,.*at a smaller size' r.csv) > spared");
    assert_string_equal(columns("spared", "workload"), "t/2/density=1 t/2/density=2 ");
}

TEST(a_parameter_can_put_an_input_beyond_a_program) {
    write_file("s", SUITE "[t]\nproblem = trees\nsteps = 1\ndensity = 1, 2\nvariants = deque\n");
    assert_shell(0, "t/density=2 leaves out gridlab-solve trees: it is beyond the judge's limits",
                 BENCH " --problem trees --program 'gridlab-solve trees'");
    assert_string_equal(shell(0, "grep ,program, r.csv | cut -d, -f7"), "t/density=1\n");
}

TEST(a_mistake_is_named_with_its_line) {
    static const char *const suites[][2] = {
        {SUITE NOISE "density = 10, 101\n",
         "s:10: [w]: 'density' must be a whole number from 0 to 100"},
        {SUITE NOISE "density = 10 20\n",
         "s:10: [w]: 'density' must be a number, or several with commas"},
        {SUITE "level = 4\n" NOISE "sizes = 3, 6\n",
         "s:6: [w]: 'level' must be a whole number from 0 to 3 at size 3"},
        {SUITE NOISE "densty = 1\n", "threads, density, level\n"},
        {SUITE NOISE "threads = 1, 0\n", "s:10: [w]: 'threads' must be a whole number from 1"},
        {SUITE NOISE "density 10\n", "s:10: a line must be '[NAME]', 'KEY = VALUE'"},
        {SUITE "[w]\nproblem = firestorm\nfamily = solid\ndensity = 1\n",
         "s:9: [w]: the family solid has no parameter 'density'; choose from: level"},
        {SUITE "[w]\nproblem = trees\nfiles = a\ndensity = 1\n",
         "s:9: [w]: 'density' is for generated inputs"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(suites); i++) {
        write_file("s", suites[i][0]);
        assert_shell(2, suites[i][1], BENCH);
    }
    write_file("s", SUITE NOISE);
    assert_shell(
        2, "s:6: [w]: its lists bring the suite's sweeps to 10000000 cases, and the limit is 2000",
        "(echo density = $(seq -s, 100); echo steps = $(seq -s, 100000)) >> s;" BENCH);
}

TEST(gen_sets_a_parameter_and_list_shows_it) {
    shell(0, "gridlab gen firestorm --family thin-noise > a &&"
             "gridlab gen firestorm --family noise --set density=30 | cmp - a");
    assert_string_equal(shell(0, "gridlab gen firestorm --steps 4 --set level=3 | tail -n 1"),
                        "3 3 3 3\n");
    assert_string_equal(shell(0, "gridlab gen trees --family dense --set density=7 | head -n 1"),
                        "10 700 1000\n");
    assert_shell(2, "--set takes NAME=NUMBER", "gridlab gen trees --set density");
    assert_shell(2, "'density' is given twice",
                 "gridlab gen trees --set density=1 --set density=2");
    assert_shell(2, "takes no parameters", "gridlab gen tanks --set density=1");
    assert_shell(0, "for dense, random\n", "gridlab list trees");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        shell_test(lists_are_crossed_and_reach_the_inputs),
        shell_test(threads_are_swept_for_variants_and_solvers),
        shell_test(a_sweep_resumes_unless_a_value_changed),
        shell_test(shards_have_one_header_and_the_download_joins_any),
        shell_test(a_timeout_spares_only_the_larger_sizes_of_the_same_values),
        shell_test(a_parameter_can_put_an_input_beyond_a_program),
        shell_test(a_mistake_is_named_with_its_line),
        shell_test(gen_sets_a_parameter_and_list_shows_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
