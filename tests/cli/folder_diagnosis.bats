# What check finds out about a program of a folder or a package: it is judged as one of a built-in
# problem is. The problem is to double a number.
# bats file_tags=thorough
load ../support/cli
load ../support/programs

DOUBLES='printf("%ld\n", 2 * n);'

# write_program PATH CODE: a right program that runs CODE at its line 7.
write_program() {
    write_file "$1" <<END
#include <pthread.h>
#include <stdio.h>
#include <time.h>
static void *burn(void *ms) { while (clock() < (long)ms * (CLOCKS_PER_SEC / 1000)) {} return 0; }
int main(void) {
long n; scanf("%ld", &n);
$2
$DOUBLES
}
END
}

# write_folder [LINE...]: the folder p, with those lines under [problem].
write_folder() {
    printf '%s\n' '[problem]' "$@" | write_file p/problem.suite
    echo 4 >p/a.in
    echo 8 >p/a.out
}

# write_package SECONDS
write_package() {
    package_file problem.yaml 'name: Doubling'
    package_file .timelimit "$1"
    package_file data/secret/1.in 4
    package_file data/secret/1.ans 8
}

@test "a bad access in a folder fails with its line, also when the finding is cached" {
    write_folder
    write_program a.c 'static volatile int few[4][4]; few[0][n] = 1;'
    for _ in first cached; do
        run -1 gridlab check p a.c
        assert_line --index 0 'undefined behaviour: the answers are right here, but only by luck, on p/a.in'
        assert_line --index 1 --partial 'a.c:7: index 4 out of bounds'
    done
    write_program a.c 'static volatile int few[4][5]; few[0][n] = 1;'
    run -0 gridlab check p a.c
    assert_line --index 0 'passed: 1 input, and 1 of them again under the sanitizers'
    assert_nothing_left
}

@test "a crash in a folder has its line and its cause" {
    need_tool python3
    write_folder
    printf 'n = int(input())\nprint([n][n])\n' >a.py
    run -1 gridlab check p a.py --format csv
    assert_line --partial 'a.py,crash,passed,"a.py:2: IndexError: list index out of range"'
    write_program a.c '*(volatile int *)n = 1;'
    run -1 gridlab check p a.c
    assert_line 'a.c:7: access through a bad pointer or index'
}

# The program leaves a file to remember its first run, so it needs --no-sandbox.
@test "one slow run does not fail a program of a folder" {
    write_folder 'time_limit = 0.2'
    write_program a.c "if (fopen(\"$PWD/ran\", \"wx\")) burn((void *)260);"
    run -0 gridlab check p a.c --no-sandbox
    assert [ -e ran ]
}

@test "a slow program of a folder learns the line that calls the library" {
    write_folder 'time_limit = 0.05'
    write_program a.c 'for (char text[99];;) snprintf(text, sizeof text, "%.60f", 1.0 / (double)n++);'
    run -1 gridlab check p a.c
    assert_line --index 0 \
        'too slow: it takes over 150 ms of CPU time, over 3.0 times the limit of 50.0 ms, on p/a.in'
    assert_line --regexp '^  a\.c:7: (9[0-9]|100)% of the time$'
    assert_nothing_left
}

@test "a failing input is never made smaller than the suite lists" {
    write_file p/problem.suite <<'END'
[problem]
reference = right
[w]
generate = gen.sh {size} {first}
sizes = 2, 50
first = 3, 8
END
    # shellcheck disable=SC2016
    write_script p/gen.sh 'seq "$2" $(($1 + $2 - 1))'
    write_script p/variants/right.sh 'tail -n 1'
    write_script wrong 'echo 0'
    run -1 gridlab check p wrong -o small.in
    assert_lines 3 4 <small.in

    # This one is right on the listed inputs of size 2, and wrong on any of size 1.
    write_script wrong 'sed -n 2p'
    run -1 gridlab check p wrong -o small.in --force
    assert_lines 3 4 5 <small.in
}

# clock() counts all threads, so the program takes 300 ms of CPU time however many CPUs it gets.
@test "a threaded submission's time is the CPU time of all its threads" {
    [ "$(count_allowed_cpus)" -gt 1 ] || skip 'one CPU cannot run two threads at once'
    write_package 5
    write_program p/submissions/accepted/a.c 'pthread_t t[16]; '\
'for (int i = 0; i < 16; i++) pthread_create(&t[i], 0, burn, (void *)300); '\
'for (int i = 0; i < 16; i++) pthread_join(t[i], 0);'
    run -0 with_output_in verdicts.csv gridlab check p --format csv
    assert_between "$(grep -o ',[0-9]*,no,secret/1' verdicts.csv | cut -d, -f2)" 290000000
}

@test "a cached finding of the sanitizers does not outlast the comparison that gave it" {
    write_folder
    write_program a.c $'#ifdef __SANITIZE_ADDRESS__\nn++;\n#endif'
    run -0 gridlab check p a.c
    assert_output --partial 'built with other flags, it gave a wrong answer'
    write_folder 'tolerance = 0.5'
    run -0 gridlab check p a.c
    refute_output --partial 'wrong answer'
}

@test "a sanitizer's report is found after many other messages" {
    write_package 5
    write_program p/submissions/accepted/a.c \
        'fprintf(stderr, "%200000d\n", 1); volatile int most = 2147483647; most += (int)n;'
    for _ in first cached; do
        run -0 gridlab check p
        assert_output --regexp 'undefined behaviour at [^ ]*a\.c:7, on secret/1: signed integer overflow'
    done
}

@test "a submission that is slow or crashes against its stated verdict gets its line" {
    write_package 0.05
    write_program p/submissions/accepted/slow.c 'for (volatile int spin = 1; spin;) {}'
    write_program p/submissions/accepted/crashes.c '*(volatile int *)n = 1;'
    run -1 gridlab check p
    assert_line --regexp 'slow\.c:7: [0-9]+% of the time: for \(volatile int spin'
    assert_line --partial 'crashes.c:7: access through a bad pointer or index'
}
