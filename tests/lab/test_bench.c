/* bench: what it records, and what survives faults and breaks. Nothing here depends on a speed. */
#include "bench/support/cpu.h"
#include "tests/support/shell.h"

#define SUITE "[suite]\nformat = 1\nrounds = 2\ninputs = 1\nsample_seconds = 0.0001\n"
#define TANKS "[w]\nproblem = tanks\nsizes = 8\n"
#define FIXTURE "\"$SOURCE/tests/fixtures/format-1.suite\""
#define BENCH "gridlab bench --suite s -o r.csv"
#define FAULTY_BENCH "\"$FAULTY/bin/gridlab\" bench --suite s -o r.csv"
#define WAIT_FOR_ROWS "until [ \"$(cat r.csv 2>/dev/null | wc -l)\" -gt 5 ]; do sleep 0.01; done;"

TEST(both_timers_record_every_contestant_in_every_round) {
    write_file("s", SUITE TANKS "timers = kernel, process\nvariants = baseline, fastest\n");
    shell(0, "BENCHMARK_FILTER=nothing " BENCH " --against \"$FAULTY\"");
    assert_string_equal(
        shell(0, "awk -F, '$13 > 0 && $16 == \"ok\" { n[$4 \" \" $8]++ }"
                 "END { for (k in n) print k, n[k] }' r.csv | LC_ALL=C sort | tr '\\n' ,"),
        "kernel fastest 2,kernel fastest@against 2,kernel grid 2,kernel grid@against 2,kernel "
        "grid@control 2,"
        "process fastest 2,process fastest@against 2,process floor 2,process grid 2,process "
        "grid@against 2,process grid@control 2,");
    assert_shell(2, "r.csv exists", BENCH);
    assert_nothing_left();
}

TEST(a_floor_can_be_the_baseline) {
    write_file("s", SUITE "[w]\nproblem = firestorm\nsteps = 1\nphases = steps\nvariants = "
                          "fastest\npeers = memcpy\nbaseline = memcpy\n");
    assert_string_equal(shell(0, BENCH " > log 2>&1 && grep -c ',memcpy@control,.*,ok,' r.csv"),
                        "2\n");
}

TEST(a_wrong_variant_gets_no_time) {
    write_file("s", SUITE TANKS "timers = kernel, process\nvariants = grid, wrong\n");
    assert_shell(1, "wrong on w: wrong: gave", FAULTY_BENCH);
    assert_string_equal(shell(0, "grep ,w,wrong, r.csv | cut -d, -f13,14,16 | uniq -c | tr -d ' '"),
                        "4,,wrong\n");
}

TEST(check_names_a_faulty_variant_and_saves_the_input) {
    static const char *const cases[][3] = {
        {"", "tanks", "wrong answer. wrong (portable) differs from reference"},
        {"", "trees", "crash. crash (portable) ended by signal 6"},
        {"decline", "firestorm", "declined. on-request declines this input"},
        {"jump", "firestorm", "wrong answer. on-request (portable) differs"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_shell(1, cases[i][2], "FAULT=%s \"$FAULTY/bin/gridlab\" check %s -o %zu.in",
                     cases[i][0], cases[i][1], i);
        shell(0, "gridlab solve %s %zu.in", cases[i][1], i);
    }
}

TEST(crashes_hangs_and_declines_become_rows) {
    write_file("s", SUITE
               "[t]\nproblem = trees\nsizes = 1, 2\nsteps = 1\nvariants = deque, crash, hang\n"
               "timers = kernel, process\nbudget_seconds = 1\n"
               "[g]\nproblem = tanks\nsizes = 1028\nvariants = grid, plan\n");
    shell(1, FAULTY_BENCH);
    assert_string_equal(
        shell(0, "tail -n +2 r.csv | grep -v @control | cut -d, -f8,16 | sort -u | tr '\\n' ' '"),
        "crash,crash deque,ok floor,ok grid,declined hang,timeout plan,ok ");
    assert_string_equal(shell(0, "grep -c 't/2,hang.*at a smaller size' r.csv"), "4\n");
    assert_nothing_left();
}

static void expect_resume_to_finish(void) {
    shell(0, "head -n \"$(wc -l < r.csv)\" r.csv > before; [ $(wc -l < before) -lt 121 ]");
    assert_shell(2, "a different plan, for a change in the options or the suite\n",
                 BENCH " --rounds 60 --resume --seed 2");
    shell(0, BENCH " --rounds 60 --resume && cmp -n \"$(wc -c < before)\" before r.csv");
    assert_string_equal(shell(0, "wc -l < r.csv; cut -d, -f3,8 r.csv | sort -u | wc -l; cut -d, "
                                 "-f2 r.csv | sort -u | wc -l"),
                        "121\n121\n2\n");
    shell(0, "cp r.csv done; " BENCH " --rounds 60 --resume && cmp done r.csv");
}

TEST(each_of_a_suites_files_is_judged_by_itself) {
    write_file("s", SUITE "[w]\nproblem = tanks\nvariants = fastest\nfiles = a.in, b.in\n");
    shell(0, "gridlab gen tanks --size 8 > a.in; gridlab gen tanks --size 92 > b.in;" BENCH);
    assert_string_equal(shell(0, "grep -v control r.csv | cut -d, -f7,11 | uniq"),
                        "workload,cells\n\"w (a.in)\",8\n\"w (b.in)\",92\n");
    shell(0, "grep -q ',passed,[a-z][a-z]*,10.0000' r.csv && gridlab report r.csv");
    assert_shell(2, "for a change in the input files\n", "cp a.in b.in;" BENCH " --resume");
}

TEST(fewer_cpus_matter_to_a_resume_only_with_threads) {
    write_file("s", SUITE TANKS "variants = plan\n");
    const char *on_one = "taskset -c \"$(taskset -cp $$ | sed 's/.*[ ,-]//')\"";
    shell(0, BENCH " && %s " BENCH " --resume", on_one);
    if (cpu_count_allowed() > 1) {
        assert_shell(2, "for a change in the processor or the CPUs allowed\n",
                     "rm r.csv;" BENCH " --threads 2 && %s " BENCH " --threads 2 --resume", on_one);
    }
}

TEST(an_interrupted_run_resumes) {
    write_file("s", SUITE TANKS "variants = plan\n");
    assert_shell(130, "with --resume",
                 BENCH " --rounds 60 & " WAIT_FOR_ROWS "kill -INT $!; wait $!");
    assert_nothing_left();
    expect_resume_to_finish();
}

TEST(a_killed_run_resumes_and_has_one_writer) {
    write_file("s", SUITE TANKS "variants = plan\n");
    assert_shell(0, "another run is writing",
                 BENCH " --rounds 60 & " WAIT_FOR_ROWS "kill -STOP $!;" BENCH
                       " --rounds 60 --resume; kill -9 $!; wait; printf '1,\"cut' >> r.csv");
    expect_resume_to_finish();
}

TEST(a_full_disk_leaves_whole_rows) {
    write_file("s", SUITE TANKS "variants = plan\n");
    assert_shell(3, "cannot write r.csv", "ulimit -f 6; " BENCH " --rounds 60");
    assert_string_equal(shell(0, "tail -c 1 r.csv"), "\n");
    expect_resume_to_finish();
}

TEST(killing_the_run_ends_a_hanging_contestant) {
    write_file("s", SUITE TANKS);
    write_file("hang", "#!/bin/sh\n$DETACH sleep 1000 &\ntouch started\nsleep 1000\n");
    shell(0, "chmod +x hang; " BENCH " --problem tanks --program hang --no-sandbox --budget 1000 &"
             "until [ -e started ]; do sleep 0.01; done; kill -9 $!; rm -r tmp/*");
    assert_nothing_left();
}

TEST(shards_together_are_the_whole_suite) {
    write_file("s", SUITE "variants = fastest\nproblem = tanks\n[a]\nsizes = 4, 8\n[b]\n[c]\n");
    if (strstr(shell(0, "parallel --version 2>&1 || true"), "GNU parallel") == NULL) {
        skip();
    }
    shell(0, "TMPDIR=/tmp HOME=/tmp parallel -S 2/: gridlab bench --suite s --shard {}/4 -o "
             "part{}.csv ::: 1 2 3 4");
    assert_string_equal(shell(0, "gridlab compare part?.csv --format csv | grep ,fastest,1, | cut "
                                 "-d, -f2,11 | tr '\\n' ' '"),
                        "a/4,paired a/8,paired b,paired c,paired ");
    shell(0, "gridlab plot part?.csv && gridlab report part?.csv");
}

TEST(awkward_names_stay_text) {
    const char *name = "=a \"b\", `touch c` <i> #'나무$(touch c)";
    g_setenv("NAME", name, TRUE);
    write_file("s", SUITE "[+w `touch c` <b>]\nproblem = tanks\nsizes = 8\nvariants = plan\n");
    shell(0,
          "printf '#!/bin/sh\\nexec gridlab-solve tanks' > \"$NAME\"; chmod +x ./\"$NAME\";" BENCH
          " --problem tanks --program \"$NAME\"");
    assert_shell(0, ",\"'+w `touch c` <b>\",\"'=a \"\"b\"\", `touch c`", "cat r.csv");
    assert_shell(0, name, "gridlab compare r.csv");
    assert_shell(0, "`touch c` &lt;i> #'나무",
                 "gridlab plot r.csv && cat charts/speedup*.svg | grep touch");
    shell(0, "gridlab report r.csv && grep -q '&lt;i&gt;' report.html && ! grep '<i>' report.html "
             "&& [ ! -e c ]");
}

TEST(programs_are_checked_before_they_race) {
    write_file("s", SUITE TANKS "variants = plan\n");
    shell(1, "cp \"$SOURCE\"/tests/programs/* .;" BENCH
             " --problem tanks --program tanks.c --program 'echo 99' --program false");
    assert_string_equal(shell(0, "grep ,program, r.csv | cut -d, -f8,16 | sort -u | tr '\\n' ' '"),
                        "\"echo 99\",wrong false,crash tanks.c,ok ");
}

TEST(suites_from_windows_and_of_format_1_open) {
    shell(0, "gridlab bench --suite " FIXTURE " --rounds 1 -o - > a.csv 2> log");
    static const char *const edits[] = {"printf '\\xef\\xbb\\xbf'; sed 's/$/\\r/'",
                                        "sed 's/$/\\r/' | iconv -f UTF-8 -t UTF-16"};
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
        shell(0,
              "cp \"$SOURCE\"/tests/fixtures/*.in .; (%s) < " FIXTURE
              " > s; gridlab bench --suite s --rounds 1 > b.csv &&"
              "cut -d, -f4-12 a.csv > a && cut -d, -f4-12 b.csv | diff a -",
              edits[i]);
    }
}

TEST(a_bad_suite_is_refused_with_its_cause) {
    static const char *const suites[][2] = {
        {SUITE TANKS "colour = red\n", "[w]: unknown key 'colour'"},
        {"[suite]\nformat = 2\nnew_key = 1\n" TANKS, "has format 2"},
        {TANKS, "'format = 1'"},
        {SUITE TANKS "[w/8]\n", "cannot have '/'"},
        {SUITE TANKS TANKS, "s:9: '[w]' comes twice"},
        {SUITE TANKS "variants = grid, pln\n", "unknown variant 'pln'; choose from: grid"},
        {SUITE TANKS "variants = simd@sse\n", "unknown ending '@sse'"},
        {SUITE TANKS "steps = 1.5\n", "'steps' must be a whole number"},
        {SUITE "[w]\nproblem = tanks\nsizes = 6\n", "a multiple of 4"},
        {SUITE "[w]\nproblem = tanks\nfiles = none.in\n", "none.in: No such file"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(suites); i++) {
        write_file("s", suites[i][0]);
        assert_shell(2, suites[i][1], BENCH);
    }
    write_file("s", SUITE TANKS);
    assert_shell(3, "install the package hyperfine",
                 "PATH=\"$BUILD/bin\" " BENCH " --timer process");
    shell(0, "[ ! -e r.csv ] && PATH=\"$BUILD/bin\" " BENCH);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        shell_test(both_timers_record_every_contestant_in_every_round),
        shell_test(a_floor_can_be_the_baseline),
        shell_test(a_wrong_variant_gets_no_time),
        shell_test(check_names_a_faulty_variant_and_saves_the_input),
        shell_test(crashes_hangs_and_declines_become_rows),
        shell_test(each_of_a_suites_files_is_judged_by_itself),
        shell_test(fewer_cpus_matter_to_a_resume_only_with_threads),
        shell_test(an_interrupted_run_resumes),
        shell_test(a_killed_run_resumes_and_has_one_writer),
        shell_test(a_full_disk_leaves_whole_rows),
        shell_test(killing_the_run_ends_a_hanging_contestant),
        shell_test(shards_together_are_the_whole_suite),
        shell_test(awkward_names_stay_text),
        shell_test(programs_are_checked_before_they_race),
        shell_test(suites_from_windows_and_of_format_1_open),
        shell_test(a_bad_suite_is_refused_with_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
