/* list, gen, solve, hunt and gridlab-gbench, and what all commands share. */
#include "bench/search/metric.h"
#include "bench/support/instances.h"
#include "tests/support/shell.h"

TEST(every_command_has_help_and_names_the_choices) {
    shell(0, "for c in list solve gen check grade bench diff explain compare plot report hunt show "
             "run init; do\n"
             "  gridlab $c --help | grep -A1 Example: | grep -q \"gridlab $c\" || exit 1\n"
             "  gridlab $c --nonsense; [ $? = 2 ] || exit 1\ndone");
    assert_shell(2, "choose from: run, diff", "gridlab slove");
    assert_shell(2, "choose from: extremes, random", "gridlab gen tanks --family x");
    assert_shell(2, "choose from: rounds", "gridlab hunt tanks --maximize x");
    assert_shell(2, "choose from: diff, grade, judge", "gridlab bench --suite x");
    assert_shell(2, "choose from: grid, plan", "gridlab bench --problem tanks --variant x");
    assert_string_equal(shell(0, "gridlab list tanks --names"), "grid\nplan\nsimd\npermute\n");
    assert_shell(0, "instruction sets: portable", "gridlab list");
}

TEST(solve_keeps_its_output_clean) {
    assert_string_equal(shell(0, "echo 4 0 1 1 1 2 | gridlab-solve tanks"), "1\n");
    assert_string_equal(shell(2, "echo 4 0 1 1 x 2 > a; gridlab solve tanks a 2> log"), "");
    assert_shell(0, "gridlab: a:1: expected a tank's fish", "cat log");
    assert_shell(2, "Is a directory", "gridlab solve tanks tmp");
    assert_shell(2, "declines",
                 "gridlab gen firestorm --family snake --size 11 | gridlab solve firestorm "
                 "--variant baseline");
    assert_shell(0, "32896",
                 "gridlab gen firestorm --family snake --size 8 > a; ulimit -s 512; gridlab solve "
                 "firestorm a --variant baseline");
    assert_shell(3, "No space left", "gridlab gen tanks > /dev/full");
}

TEST(a_baselines_trace_shows_each_stage) {
    write_file("a", "4 10\n10 20 30 40\n");
    assert_contains(
        shell(0, "gridlab solve tanks a --variant baseline --trace"),
        "round 1, after add:\n  11  20  30  40\nround 1, after roll:\n  20  11\n  30  40\n"
        "round 1, after level:\n  21  17\n  30  33\nround 1, after flatten:\n  30  21  33  17\n"
        "round 1, after fold:\n  33\n  21\n  30\n  17\n");
    assert_shell(0, "year 1, after summer:\n  (1,1) food 2, trees: 1 aged 4\n",
                 "echo 1 1 1 7 1 1 3 | gridlab solve trees --variant baseline --trace");
    assert_shell(0, "after cast 1:\n   2   0\n   3   1\nanswer:\n6\n3\n",
                 "echo 1 1 1 2 3 4 1 | gridlab solve firestorm --trace");
}

static uint64_t measure(const char *problem_name, const char *metric, const char *file) {
    const Problem *problem = problem_find(problem_name, NULL);
    g_autoptr(Instance) instance = instance_load(problem, file, NULL);
    uint64_t value = 0;
    assert_true(problem->within_judge(instance));
    assert_int_equal(
        metric_measure(problem_metric(problem, metric, NULL), instance, 0, &value, NULL),
        GRIDLAB_OK);
    return value;
}

TEST(metrics_have_their_known_values) {
    assert_int_equal(measure("trees", "tree-years", CASES "/trees/judge-worst.in"), 13072032);
    assert_int_equal(measure("trees", "tree-years", SOURCE_DIR "/data/hardest/trees/tree-years.in"),
                     13181750);
    assert_int_equal(measure("trees", "oldest", SOURCE_DIR "/data/hardest/trees/oldest.in"), 447);
    assert_int_equal(measure("trees", "food", SOURCE_DIR "/data/hardest/trees/food.in"), 100002);
    assert_int_equal(measure("firestorm", "melts", SOURCE_DIR "/data/hardest/firestorm/melts.in"),
                     365732);
    assert_int_equal(measure("tanks", "rounds", SOURCE_DIR "/data/hardest/tanks/rounds.in"), 19);
}

static const char *completions(const char *words) {
    return shell(
        0,
        ". \"$BUILD\"/share/bash-completion/completions/gridlab; COMP_WORDS=(gridlab %s); "
        "COMP_CWORD=$((${#COMP_WORDS[@]} - 1));"
        "_gridlab gridlab \"${COMP_WORDS[-1]}\" \"${COMP_WORDS[-2]}\"; echo \"${COMPREPLY[*]}\"",
        words);
}

TEST(bash_completes_commands_options_and_names) {
    write_file("plain.c", "");
    assert_string_equal(completions("g"), "grade gen\n");
    assert_string_equal(completions("show t"), "trees tanks\n");
    assert_string_equal(completions("solve tanks --variant ''"),
                        "baseline fastest grid plan simd permute\n");
    assert_string_equal(completions("gen tanks --family = e"), "extremes\n");
    assert_string_equal(completions("explain firestorm --phase r"), "read rotate\n");
    assert_string_equal(completions("bench --suite qu"), "questions quick\n");
    assert_string_equal(completions("check trees --language p"), "python pypy\n");
    assert_string_equal(completions("grade trees --r"), "--rules\n");
    assert_string_equal(completions("diff tanks pla"), "plain.c plan\n");
    assert_string_equal(completions("report t"), "\n");
}

TEST(a_hunt_climbs_repeats_and_survives_ctrl_c) {
    shell(0, "for n in 60:start 400:a 400:b; do gridlab hunt firestorm --maximize melts --tries "
             "${n%%:*} -o ${n#*:}; done; cmp a b");
    assert_shell(2, "within its first input",
                 "gridlab hunt trees --maximize food --seconds 0.1 --size 400 --steps 100000");
    assert_true(measure("firestorm", "melts", "a") > measure("firestorm", "melts", "start"));
    assert_shell(130, "interrupted after",
                 "gridlab hunt tanks --maximize rounds --seconds 500 2> log &"
                 "until grep -q 'so far' log; do sleep 0.1; done; kill -INT $!; wait $!; "
                 "status=$?; cat log; exit $status");
    assert_true(measure("tanks", "rounds", "tanks-rounds.in") > 10);
}

TEST(a_value_outside_its_type_or_range_is_refused) {
    static const char *const refusals[][2] = {
        {"gen tanks --seed -1", "--seed must be a whole number from 0 to 18446744073709551615"},
        {"gen tanks --seed 18446744073709551616", "--seed must be a whole number"},
        {"gen tanks --seed ''", "--seed must be a whole number"},
        {"bench --seed 4294967296", "from 0 to 4294967295, not '4294967296'"},
        {"diff tanks plan simd --threads 0", "--threads must be a whole number from 1 to 1024"},
        {"solve tanks --threads 2x", "--threads must be a whole number from 1 to 1024"},
        {"bench --budget nan", "--budget must be a number from 0.001 to 1000000, not 'nan'"},
        {"bench --shard 3/2", "--shard must be I/N"},
        {"bench --input a --input a", "--input a is given twice"},
        {"check --rules x", "unknown rules 'x'; choose from: boj, codetree"},
        {"compare a --format x", "unknown format 'x'; choose from: table, markdown, csv"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(refusals); i++) {
        assert_shell(2, refusals[i][1], "gridlab %s", refusals[i][0]);
    }
}

TEST(two_hunts_in_one_folder_are_both_saved) {
    shell(0,
          "hunt() { gridlab hunt tanks --maximize rounds --seconds 0.3; }; hunt & hunt && wait $!");
    assert_string_equal(shell(0, "LC_ALL=C ls *.in"), "tanks-rounds-2.in\ntanks-rounds.in\n");
}

TEST(gbench_is_an_ordinary_benchmark_program) {
    assert_shell(
        0, "\"run_name\": \"tanks/plan/total",
        "gridlab-gbench --benchmark_filter=tanks/plan --benchmark_format=json --iterations 3");
    assert_shell(0, "269529 3186",
                 "gridlab-gbench --problem firestorm --variant scanf --phase read --iterations 1 "
                 "--input \"$SOURCE/data/cases/firestorm/judge-worst.in\"");
    shell(2, "gridlab-gbench --benchmark_filter=nothing");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        shell_test(every_command_has_help_and_names_the_choices),
        shell_test(solve_keeps_its_output_clean),
        shell_test(a_baselines_trace_shows_each_stage),
        shell_test(metrics_have_their_known_values),
        shell_test(bash_completes_commands_options_and_names),
        shell_test(a_hunt_climbs_repeats_and_survives_ctrl_c),
        shell_test(a_value_outside_its_type_or_range_is_refused),
        shell_test(two_hunts_in_one_folder_are_both_saved),
        shell_test(gbench_is_an_ordinary_benchmark_program),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
