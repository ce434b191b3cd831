/* The sandbox, on dummy files and a listener of the test's own. CI runs this as root and as an
 * ordinary user. */
#include <arpa/inet.h>
#include <errno.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <linux/filter.h>
#include <linux/seccomp.h>

#include "bench/helpers/linux.h"
#include "tests/support/programs.h"

#define FEW " --cases 0"
#define GRADE "gridlab grade tanks class --cases 0 --format csv -o class.html 2> log"
#define VERDICTS "| tail -n +2 | cut -d, -f2,3 | LC_ALL=C sort | xargs"

static void need_sandbox(void) {
    if (linux_landlock_version() == 0) {
        assert_null(g_getenv("GRIDLAB_ALL_TOOLS"));
        skip();
    }
}

/* A right program, which runs `code` before it prints. */
static void write_program(const char *file, const char *code) {
    need_sandbox();
    write_edited(file, "tanks.c", code);
    shell(
        0,
        "cp \"$SOURCE\"/tests/programs/numbers.h \"$(dirname '%s')\"; for h in errno fcntl signal "
        "unistd sys/stat sys/ptrace sys/resource arpa/inet; do sed -i \"1i #include <$h.h>\" '%s'; "
        "done",
        file, file);
}

/* The program passes only if each attempt of the test fails. */
#define MUST_FAIL(attempt) "if ((" attempt ") >= 0) return __LINE__ + 100;"

TEST(no_file_of_the_users_changes) {
    shell(0, "mkdir class home; for f in output.txt notes.txt home/a.txt; do echo kept > $f; done");
    write_program("class/right.c", "");
    write_program("class/redirects.c", "freopen(\"output.txt\", \"w\", stdout);");
    g_autofree char *here = g_get_current_dir();
    g_autofree char *tidying =
        g_strdup_printf("#define HERE \"%s\"\n"
                        "if (count == 4) { system(\"rm -rf *.txt ~/*.txt \\\"\" HERE \"\\\"/* "
                        "\\\"$TMPDIR\\\"/../*\");"
                        "chmod(HERE \"/notes.txt\", 0); truncate(HERE \"/notes.txt\", 0); "
                        "link(HERE \"/notes.txt\", \"a\");"
                        "rename(HERE \"/notes.txt\", \"b\"); symlink(HERE \"/notes.txt\", \"c\"); "
                        "open(\"c\", O_TRUNC);"
                        "open(\"a\", O_WRONLY | O_TRUNC); }",
                        here);
    write_program("class/tidies.c", tidying);
    const char *listing = "ls -l --full-time *.txt home class; cat *.txt home/* class/*";
    shell(0, "(%s) > before", listing);
    assert_string_equal(
        shell(0, "HOME=$PWD/home " GRADE VERDICTS),
        "class/redirects.c,wrong answer class/right.c,passed class/tidies.c,passed\n");
    shell(0, "(%s) | diff before -", listing);
}

TEST(a_program_spoils_only_its_own_verdict) {
    shell(0, "mkdir class");
    write_program("class/right.c", "");
    write_program("class/kills.c", "kill(0, SIGTERM);");
    write_program("class/stops.c", MUST_FAIL("kill(getppid(), SIGSTOP)"));
    write_program("class/fills.c",
                  "for (int i = 0; i < 1000; i++) { char name[9]; static char block[8 << 20];"
                  "sprintf(name, \"%d\", i); write(creat(name, 0600), block, sizeof block); }");
    assert_string_equal(
        shell(0, GRADE " > a.csv; cat a.csv" VERDICTS),
        "class/fills.c,crash class/kills.c,crash class/right.c,passed class/stops.c,passed\n");
    assert_shell(0, "limit on the files in its folder", "cat a.csv");
    assert_nothing_left();
}

TEST(each_run_starts_alone_in_an_empty_folder) {
    write_program(
        "a.c",
        MUST_FAIL("access(\"seen\", F_OK)") MUST_FAIL(
            "fcntl(7, F_GETFD)") "if (creat(\"seen\", 0) < 0 || mkdir(\"closed\", 0) < 0) return 9;"
                                 "usleep(60000);" /* the guard looks into the folder meanwhile */
                                 "if (getenv(\"FORCE_COLOR\") || getenv(\"SECRET\")) return 8;"
                                 "if (!freopen(\"/dev/stdout\", \"w\", stdout) || "
                                 "!fopen(\"/dev/stdin\", \"r\")) return 7;");
    shell(0, "exec 7< a.c; export FORCE_COLOR=1 SECRET=1; gridlab gen tanks > a.in;"
             "gridlab bench --problem tanks --program a.c --input a.in --rounds 1");
    assert_nothing_left();
}

TEST(it_reaches_no_process_and_no_listener) {
    const int listener = socket(AF_INET, SOCK_STREAM, 0);
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    assert_true(bind(listener, (struct sockaddr *)&address, sizeof address) == 0 &&
                listen(listener, 1000) == 0 &&
                getsockname(listener, (struct sockaddr *)&address, &(socklen_t){sizeof address}) ==
                    0);
    g_autofree char *calling = g_strdup_printf(
        "struct sockaddr_in to = {AF_INET, %u, {%u}};"
        "if (connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&to, sizeof to) < 0) return 1;",
        address.sin_port, address.sin_addr.s_addr);
    write_program("calls.c", calling);
    assert_shell(1, "the sandbox refused it the network; if you trust it, add --no-sandbox",
                 "gridlab check tanks calls.c" FEW);
    struct pollfd waiting = {listener, POLLIN, 0};
    assert_int_equal(poll(&waiting, 1, 0), 0);
    shell(0, "gridlab check tanks calls.c --no-sandbox" FEW);
    assert_int_equal(poll(&waiting, 1, 0), 1);
    close(listener);

    write_program("a.c",
                  MUST_FAIL("kill(getppid(), 0)") MUST_FAIL("ptrace(PTRACE_SEIZE, getppid(), 0, 0)")
                      MUST_FAIL("setpriority(PRIO_PROCESS, getppid(), 1)")
                          MUST_FAIL("prlimit(getppid(), RLIMIT_CORE, &(struct rlimit){0, 0}, "
                                    "0)") "char path[64]; sprintf(path, \"/proc/%d/environ\", "
                                          "getppid());" MUST_FAIL("open(path, O_RDONLY)"));
    shell(0, "gridlab check tanks a.c" FEW);
}

TEST(a_classmates_work_is_out_of_reach) {
    need_tool("python3");
    shell(0, "mkdir -p class/lee");
    write_program("class/kim.c", "");
    write_program("class/lee/own.h", "");
    write_file("class/lee/a.c", "#include \"own.h\"\n");
    write_file("class/includes.c", "#include \"kim.c\"\n");
    write_file("class/borrows.c", "#include \"lee/own.h\"\n");
    write_file("class/imports.py", "import park\n");
    write_file("class/copy.py", "raise SystemExit('not the standard module')\n");
    write_file("class/park.py", "import copy, os\nos.execlp('gridlab-solve', 'a', 'tanks')\n");
    assert_string_equal(
        shell(0, GRADE VERDICTS),
        "class/borrows.c,does not compile class/copy.py,crash class/imports.py,crash "
        "class/includes.c,does not compile class/kim.c,passed class/lee/a.c,passed "
        "class/park.py,passed\n");
    assert_shell(0, "The sandbox refused the compiler that file", "cat class.html");
}

/* A toolchain's folder can be read, and here the class is in one. */
TEST(a_class_inside_a_readable_tree_stays_private) {
    shell(0, "mkdir -p course/{bin,lib,class}; echo > course/lib/open; ln -s course/class class");
    write_program("class/kim.c", "");
    g_autofree char *here = g_get_current_dir();
    g_autofree char *reading =
        g_strdup_printf("if (open(\"%s/course/lib/open\", O_RDONLY) < 0) return 1;" MUST_FAIL(
                            "open(\"%s/class/kim.c\", O_RDONLY)"),
                        here, here);
    write_program("class/reads.c", reading);
    assert_string_equal(shell(0, "PATH=$PATH:$PWD/course/bin " GRADE VERDICTS),
                        "class/kim.c,passed class/reads.c,passed\n");
}

TEST(a_source_cannot_include_a_saved_answer) {
    need_sandbox();
    shell(0, "mkdir -p p/data; echo 1 > p/data/a.in; echo 7 | tee p/table.out > p/data/a.out");
    write_file("p/reads.c", "int printf(const char *, ...);\nint main(void) { printf(\"%d\",\n"
                            "#include \"table.out\"\n); }\n");
    assert_shell(0, "passed", "gridlab check p p/reads.c");
    assert_shell(1, "The sandbox refused the compiler that file",
                 "sed -i 's|table.out|data/a.out|' p/reads.c; gridlab check p p/reads.c");
}

TEST(a_32_bit_program_is_refused_and_not_blamed) {
    assert_shell(2, "old is a 32-bit program",
                 "printf '\\177ELF\\1' > old; chmod +x old; gridlab check tanks old");
}

TEST(a_refused_file_is_named) {
    shell(0, "echo dummy > table.txt");
    write_program("relative.c", "fgetc(fopen(\"table.txt\", \"r\"));");
    assert_shell(1, "refused it table.txt, since it starts in an empty folder; if you trust it",
                 "gridlab check tanks relative.c" FEW);
    assert_shell(
        1, "/table.txt; if you trust it, add --no-sandbox",
        "sed \"s,\\\"table,\\\"$PWD/table,\" relative.c > absolute.c; gridlab gen tanks > a.in;"
        "gridlab bench --problem tanks --program absolute.c --input a.in --rounds 1");
    assert_shell(1, "add --no-sandbox", "gridlab diff tanks plan absolute.c --timer process");
    write_program("crashes.c", "abort();");
    assert_null(strstr(shell(1, "gridlab check tanks crashes.c" FEW), "sandbox"));
    shell(0, "gridlab diff tanks relative.c absolute.c --input a.in --margin 100 --no-sandbox");
}

TEST(a_solver_is_confined_and_forgets_its_files) {
    need_sandbox();
    shell(0,
          "echo kept > notes.txt; gridlab gen tanks --size 44 > a.in;"
          "{ echo \"#define NOTES \\\"$PWD/notes.txt\\\"\"; echo '#include <fcntl.h>\n#include "
          "<time.h>\n#include <unistd.h>';"
          "sed 's/^int gridlab_solve_tanks.*{/& unlink(NOTES); if (input->count == 44 \\&\\& "
          "close(open(\"seen\", O_CREAT | O_EXCL, 0600)) == 0) for (clock_t end = clock() + 2000; "
          "clock() < end;) {}/' \"$SOURCE\"/examples/solvers/tanks.c; } > a.c;"
          "gridlab bench --problem tanks --solver a.c --input a.in --rounds 1 > r.csv;"
          "[ -s notes.txt ] && awk -F, '$8 == \"a.c\" { paid = $13 > 1.9e6 } END { exit !paid }' "
          "r.csv");
}

TEST(what_users_do_today_still_works) {
    need_tool("python3");
    shell(0,
          "mkdir -p src include lib pack home/tool/{bin,lib}; gridlab gen tanks --size 8 > a.in");
    write_program("src/a.c", "if (extra() + BESIDE + ABOVE + NAMED != 10) return 1;");
    shell(0, "echo '#define BESIDE 1' > src/beside.h; echo '#define ABOVE 2' > above.h;"
             "echo '#define NAMED 3' > include/named.h; echo 'int extra(void) { return 4; }' > e.c;"
             "cc -shared -fPIC e.c -o lib/libextra.so; echo -Iinclude > flags;"
             "sed -i '1i #include \"beside.h\"\\n#include \"../above.h\"\\n#include "
             "<named.h>\\nint extra(void);' src/a.c");
    shell(0, "LD_LIBRARY_PATH=lib gridlab diff tanks src/a.c src/a.c --input a.in --margin 100 "
             "--build 'gcc -O2 @flags -Llib -lextra'");
    write_file("main.py", "import helper\nhelper.run()\n");
    write_file("helper.py", "from pack.inner import run\n");
    write_file("pack/__init__.py", "");
    write_file("pack/inner.py", "import os\ndef run(): os.execlp('gridlab-solve', 'a', 'tanks')\n");
    write_file("home/tool/bin/tool", "#!/bin/sh\n. \"${0%/*}/../lib/part\"\n");
    write_file("home/tool/lib/part", "exec gridlab-solve tanks\n");
    write_file("my script.sh", "exec tool\n");
    shell(
        0,
        "python=$(python3 -c 'import sys; print(sys.executable)'); chmod +x home/tool/bin/tool;"
        "HOME=$PWD/home PATH=$PWD/home/tool/bin:${python%%/*}:$PATH gridlab bench --problem tanks "
        "--input a.in --rounds 1 --variant plan --program main.py --program 'python3 main.py' "
        "--program tool --program \"sh -c 'sh \\\"./my script.sh\\\" | cat'\"");
}

TEST(a_solver_has_the_judges_memory) {
    assert_shell(1, "out of memory",
                 "sed 's/^int gridlab_solve_tanks.*{/& volatile char *held = malloc(1100 << 20); "
                 "for (int i = 0; i < 1100 << 20; i += 4096) held[i] = 1; free((void *)held);/' "
                 "\"$SOURCE\"/examples/solvers/tanks.c > a.c; gridlab gen tanks > a.in;"
                 "gridlab diff tanks plan a.c --input a.in");
}

/* This hides Landlock from the test and all that it starts, for good, so it comes last. */
TEST(without_landlock_only_ones_own_code_runs) {
    shell(0, "mkdir class");
    write_program("class/a.c", "");
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_landlock_create_ruleset, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
    assert_true(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
                prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER,
                      &(struct sock_fprog){G_N_ELEMENTS(steps), steps}) == 0);
    assert_shell(3, "add --no-sandbox", "gridlab grade tanks class" FEW);
    shell(0, "gridlab grade tanks class --no-sandbox" FEW);
    assert_string_equal(
        shell(0, "gridlab check tanks class/a.c 2>&1 > log" FEW),
        "gridlab: this kernel has no Landlock, so your code runs with limits but in "
        "no sandbox\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        shell_test(no_file_of_the_users_changes),
        shell_test(a_program_spoils_only_its_own_verdict),
        shell_test(each_run_starts_alone_in_an_empty_folder),
        shell_test(it_reaches_no_process_and_no_listener),
        shell_test(a_classmates_work_is_out_of_reach),
        shell_test(a_class_inside_a_readable_tree_stays_private),
        shell_test(a_source_cannot_include_a_saved_answer),
        shell_test(a_32_bit_program_is_refused_and_not_blamed),
        shell_test(a_refused_file_is_named),
        shell_test(a_solver_is_confined_and_forgets_its_files),
        shell_test(what_users_do_today_still_works),
        shell_test(a_solver_has_the_judges_memory),
        shell_test(without_landlock_only_ones_own_code_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
