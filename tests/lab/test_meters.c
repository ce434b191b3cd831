/* The meters measure, survive their workers, and never blame a contestant for the machine. */
#include <stdlib.h>

#include "tests/support/shell.h"

#define SUITE "[suite]\nformat = 1\nrounds = 2\ninputs = 1\nsample_seconds = 0.0001\n"
#define TANKS "[w]\nproblem = tanks\nsizes = 8\n"
#define BENCH "gridlab bench --suite s -o r.csv"
#define FAULTY_BENCH "\"$FAULTY\"/bin/" BENCH
#define STATUSES "tail -n +2 r.csv | grep -v ,control, | cut -d, -f8,16 | LC_ALL=C sort -u | xargs"

/* A build whose worker runs the shell's code `before`, and then the real worker. */
static void write_build(const char *before) {
    g_autofree char *script = g_strdup_printf(
        "#!/bin/bash\nreal=\"$FAULTY/bin/gridlab-gbench\"\n%s\nexec \"$real\" \"$@\"\n", before);
    shell(0, "mkdir -p old/bin; cp \"$FAULTY/bin/gridlab-solve\" old/bin");
    write_file("old/bin/gridlab-gbench", script);
    shell(0, "chmod +x old/bin/gridlab-gbench");
}

static double least_time(const char *timer, const char *workload) {
    return strtod(
        shell(0, "grep ,%s,.*,%s,spin, r.csv | cut -d, -f13 | sort -g | head -1", timer, workload),
        NULL);
}

/* `spin` takes a millisecond for each cast of CPU time, so no machine can make it quicker. */
TEST(each_timer_measures_a_known_time) {
    write_file(
        "s", "[suite]\nformat = 1\nrounds = 5\ninputs = 1\nproblem = firestorm\nsizes = 1\n"
             "variants = spin\ntimers = kernel, process\n[short]\nsteps = 2\n[long]\nsteps = 60\n");
    shell(0, "FAULT_SPIN=1 " FAULTY_BENCH);
    for (const char *const *timer = (const char *const[]){"kernel", "process", NULL};
         *timer != NULL; timer++) {
        assert_in_range(least_time(*timer, "short"), 2000000, 59000000);
        assert_in_range(least_time(*timer, "long"), 60000000, 1800000000);
    }
}

TEST(a_worker_that_fails_in_mid_slice_becomes_a_row) {
    shell(0, "gridlab gen firestorm --size 2 --steps 1 > a.in");
    write_file("s", "[suite]\nformat = 1\nrounds = 2\nbudget_seconds = 0.2\n"
                    "[w]\nproblem = firestorm\nfiles = a.in\nvariants = copy+bfs, on-request\n");
    static const struct {
        const char *fault;
        int status;
        const char *row;
    } cases[] = {{"kill", 1, "crash,\"ended by signal 9"},
                 {"exit", 1, "crash,\"called exit"},
                 {"hang", 0, "timeout,"},
                 {"change", 1, "wrong,\"was right at first"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        shell(cases[i].status, "rm -f r.csv started; FAULT=%s FAULT_IN_PROCESS=3 " FAULTY_BENCH,
              cases[i].fault);
        assert_shell(0, cases[i].row, "grep ,on-request, r.csv | tail -1");
        assert_string_equal(shell(0, "grep -c ',copy+bfs,.*,ok,.*,variant,' r.csv"), "2\n");
        assert_nothing_left();
    }
}

TEST(a_held_up_calibration_does_not_set_the_iterations) {
    write_file("s", "[suite]\nformat = 1\nrounds = 1\ninputs = 1\n"
                    "[w]\nproblem = firestorm\nsizes = 2\nsteps = 1\nvariants = on-request\n");
    for (uint32_t process = 1; process <= 2; process++) {
        shell(0, "rm -f r.csv started; FAULT=pause FAULT_IN_PROCESS=%u " FAULTY_BENCH, process);
        assert_true(strtod(shell(0, "tail -1 r.csv | cut -d, -f22"), NULL) > 50);
    }
}

TEST(a_build_with_another_protocol_is_refused_by_name) {
    write_file("s", SUITE TANKS "variants = plan\n");
    write_build("\"$real\" --describe | sed s/protocol=.*/protocol=1/; exit");
    assert_shell(2, "old/bin/gridlab-gbench cannot race here: it speaks version 1",
                 BENCH " --against old");
    shell(0, "[ ! -e r.csv ]");
}

TEST(a_build_that_refuses_a_flag_is_an_error) {
    write_file("s", SUITE TANKS "variants = plan\n");
    write_build("[ $1 = --describe ] || { echo 'gridlab: unknown option' >&2; exit 2; }");
    assert_shell(3, "unknown option", BENCH " --against old");
    write_build("");
    assert_shell(
        3, "unknown option",
        "printf '#!/bin/sh\\necho gridlab: unknown option >&2; exit 2' > old/bin/gridlab-solve;"
        "rm r.csv;" BENCH " --against old --timer process");
}

TEST(a_changed_script_or_worker_is_not_resumed) {
    write_file("s", SUITE TANKS "variants = plan\n");
    write_file("sol.sh", "exec gridlab-solve tanks\n");
    write_build("");
    const char *command = BENCH " --problem tanks --program 'sh sol.sh' --against old --resume";
    shell(0, "%s && %s", command, command);
    assert_shell(2, "different plan, for a change in the programs\n",
                 "cp sol.sh kept; echo >> sol.sh; %s", command);
    assert_shell(2, "different plan, for a change in the build\n",
                 "cp kept sol.sh; echo >> old/bin/gridlab-gbench; %s", command);
}

TEST(an_unaffordable_reference_checks_as_far_as_it_gets) {
    write_file("s", "[suite]\nformat = 1\nrounds = 1\ninputs = 1\n[w]\nproblem = firestorm\n"
                    "family = thin-noise\nsizes = 10\nsteps = 100000\nvariants = copy+bfs\n");
    assert_shell(0, "working out the right answer, for at most 2 s", BENCH " --budget 0.1");
    assert_shell(0, "reference up to cast ", "cat r.csv");
}

TEST(threads_get_every_core_whatever_openmp_is_told) {
    write_file("s", SUITE TANKS "variants = plan\n");
    write_build("OMP_NUM_THREADS= nproc >> cores");
    shell(0, "OMP_PROC_BIND=true " BENCH " --against old --threads 2");
    shell(0, "[ \"$(sort -u cores)\" = \"$(OMP_NUM_THREADS= nproc)\" ]");
    assert_string_equal(shell(0, "rm r.csv;" BENCH " --against old > log 2>&1; tail -1 cores"),
                        "1\n");
}

/* What watches a program's memory wakes up every 25 ms, and must not while it is timed. */
TEST(nothing_watches_a_program_while_it_is_timed) {
    write_file("s", SUITE TANKS "variants = plan\n");
    write_file("hyperfine", "#!/bin/sh\ncat tmp/*/file-* | tr '\\0' '\\n' >> orders\n"
                            "PATH=${PATH#*:} exec hyperfine \"$@\"\n");
    /* A sanitizer looks for leaks in a second thread, and a program with threads is sampled. */
    shell(0, "chmod +x hyperfine; ASAN_OPTIONS=detect_leaks=0 PATH=$PWD:$PATH " BENCH
             " --problem tanks --program \"$SOURCE\"/tests/programs/tanks.c");
    assert_string_equal(shell(0, "grep -E '^(memory|cpu_ns|samples)=' orders | sort -u"),
                        "cpu_ns=0\nmemory=0\n");
}

TEST(a_hyperfine_that_needs_a_shell_works) {
    write_file("s", SUITE TANKS "variants = plan\ntimers = process\n");
    write_file("hyperfine", "#!/bin/sh\ncase $* in *--shell=none*|*--runs=1*) exit 1;; esac\n"
                            "PATH=${PATH#*:} exec hyperfine \"$@\"\n");
    assert_shell(0, "has no --shell=none",
                 "chmod +x hyperfine; PATH=$PWD:$PATH " BENCH " --rounds 1");
    assert_string_equal(shell(0, STATUSES), "floor,ok plan,ok\n");
    write_file("hyperfine", "#!/bin/sh\necho broken >&2; exit 1\n");
    assert_shell(3, "hyperfine failed: it ended with exit status 1, and said: broken",
                 "rm r.csv; chmod +x hyperfine; PATH=$PWD:$PATH " BENCH);
}

TEST(a_program_that_fails_only_while_timed_is_named) {
    write_file("s", SUITE TANKS "variants = plan\n");
    /* Only a timed run's output goes to a file. */
    write_file("crashes", "#!/bin/sh\n[ -f /dev/stdout ] && exit 7; exec gridlab-solve tanks\n");
    write_file("hangs", "#!/bin/sh\n[ -f /dev/stdout ] && sleep 1000; exec gridlab-solve tanks\n");
    write_file("lies", "#!/bin/sh\n[ -f /dev/stdout ] && exec echo -1; exec gridlab-solve tanks\n");
    assert_shell(1, "crash: ended with exit status 7",
                 "chmod +x crashes hangs lies;" BENCH
                 " --problem tanks --program crashes --program hangs --program lies --budget 0.5");
    assert_string_equal(shell(0, STATUSES),
                        "crashes,crash floor,ok hangs,timeout lies,wrong plan,ok\n");
    assert_nothing_left();
}

TEST(names_need_not_be_utf8) {
    shell(0,
          "d=$'\\xb3\\xaa'; mkdir -p $d/bin; cp \"$BUILD\"/bin/gridlab* $d/bin; cp -r "
          "\"$BUILD\"/{libexec,share} $d;"
          "gridlab gen tanks > $'\\xb3'; gridlab gen tanks --size 8 > $'\\xb4'; mkdir $d/tmp;"
          "for timer in kernel process; do TMPDIR=$PWD/$d/tmp $d/bin/gridlab bench --problem tanks "
          "--variant plan "
          "--input $'\\xb3' --input $'\\xb4' --rounds 1 --timer $timer > $timer.csv || exit; done");
    assert_string_equal(shell(0, "cat *.csv | grep ^2, | cut -d, -f7,16 | sort -u"),
                        "\\xB3,ok\n\\xB4,ok\n");
    shell(0, "GNUTERM=qt gridlab plot kernel.csv");
}

TEST(a_killed_runs_files_go_with_the_next_run) {
    write_file("s", SUITE TANKS "variants = plan\n");
    write_file("gcc", "#!/bin/sh\ntouch \"$TMPDIR/cc.s\" started; sleep 1000\n");
    const char *compiling = "chmod +x gcc; rm -f started; touch a.c; PATH=$PWD:$PATH gridlab check "
                            "tanks a.c --no-sandbox &"
                            "until [ -e started ]; do sleep 0.01; done;";
    shell(130, "%s kill -INT $!; wait $!", compiling);
    assert_nothing_left();
    shell(0, "%s " BENCH " && [ -n \"$(ls tmp)\" ] && kill -9 $!; wait; rm r.csv; " BENCH,
          compiling);
    assert_nothing_left();
}

TEST(a_full_temporary_disk_is_nobodys_fault) {
    if (strstr(shell(0, "unshare -rm mount -t tmpfs none tmp && echo mounted; true"), "mounted") ==
        NULL) {
        skip();
    }
    write_file("s", SUITE TANKS "variants = plan\ntimers = kernel, process\n");
    shell(0, BENCH "; cp r.csv whole.csv; cp \"$SOURCE\"/tests/programs/* .");
    static const char *const commands[][2] = {{"4k", "gridlab bench --suite s -o full.csv"},
                                              {"4k", "gridlab plot whole.csv"},
                                              {"4k", "gridlab check tanks 'gridlab-solve tanks'"},
                                              {"300k", "gridlab check tanks tanks.c"}};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        assert_shell(
            3, "No space left",
            "unshare -rm sh -c \"mount -t tmpfs -o size=%s none tmp; echo > tmp/filler; %s\"",
            commands[i][0], commands[i][1]);
    }
    shell(0, "[ ! -e charts ] && [ ! -e report.html ] && [ $(wc -l < full.csv) = 1 ]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        shell_test(each_timer_measures_a_known_time),
        shell_test(a_worker_that_fails_in_mid_slice_becomes_a_row),
        shell_test(a_held_up_calibration_does_not_set_the_iterations),
        shell_test(a_build_with_another_protocol_is_refused_by_name),
        shell_test(a_build_that_refuses_a_flag_is_an_error),
        shell_test(a_changed_script_or_worker_is_not_resumed),
        shell_test(an_unaffordable_reference_checks_as_far_as_it_gets),
        shell_test(threads_get_every_core_whatever_openmp_is_told),
        shell_test(nothing_watches_a_program_while_it_is_timed),
        shell_test(a_hyperfine_that_needs_a_shell_works),
        shell_test(a_program_that_fails_only_while_timed_is_named),
        shell_test(names_need_not_be_utf8),
        shell_test(a_killed_runs_files_go_with_the_next_run),
        shell_test(a_full_temporary_disk_is_nobodys_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
