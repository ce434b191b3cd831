# What a package's programs get when they run: their own files, and all of the memory that the
# package allows. The problem is to double a number.
# bats file_tags=thorough
load ../support/cli
load ../support/programs
load ../support/results

# write_limits LIMITS
write_limits() {
    package_file problem.yaml 'problem_format_version: 2025-09' "limits: {time_limit: 30, $1}"
}

setup() {
    enter_empty_folder
    write_limits 'memory: 256'
    package_file data/secret/1.in 2
    package_file data/secret/1.ans 4
}

write_right() {
    package_file submissions/accepted/right.py '#!/usr/bin/env cpython' 'print(2 * int(input()))'
}

@test "a submission finds its own and the included files in its working folder" {
    package_file include/default/factor.txt 2
    package_file submissions/accepted/included.py 'print(int(open("factor.txt").read()) * int(input()))'
    package_file submissions/accepted/own/tables/answers.txt 4
    package_file submissions/accepted/own/main.c <<'END'
#include <stdio.h>
int main(void) {
    putchar(fgetc(fopen("tables/answers.txt", "r")));
    return fopen("notes.txt", "w") == NULL;
}
END
    run -0 gridlab check p
    unwrap_output
    assert_output --partial '2 of 2 submissions got the stated verdict'
    refute_output --partial warning
    run -0 gridlab check p included.py --no-sandbox
    assert_nothing_left
}

@test "a validator and a checker find their own files" {
    write_right
    package_file input_validators/range/most.txt 50
    package_script input_validators/range/run <<'END'
[ "$(cat)" -le "$(cat most.txt)" ] && exit 42
END
    package_file output_validator/status.txt 42
    package_script output_validator/run <<'END'
exit "$(cat status.txt)"
END
    run -0 gridlab check p
    unwrap_output
    assert_output --partial 'Every input is valid.'
}

@test "a generator finds its modules and its data, and no neighbour hides a standard module" {
    package_file generators/generators.yaml 'data: {secret: {data: {lone: lone.py, whole: whole}}}'
    package_file generators/lone.py 'import random, shared' 'print(random.randint(shared.N, shared.N))'
    package_file generators/shared.py 'from deeper import N'
    package_file generators/deeper.py 'N = 7'
    package_file generators/random.py 'print("another generator")'
    gridlab gen p --family secret/lone | assert_lines 7
    gridlab gen p --family secret/lone --no-sandbox | assert_lines 7
    package_file generators/deeper.py 'N = 8'
    gridlab gen p --family secret/lone | assert_lines 8

    package_file generators/whole/words.txt beside
    package_file generators/whole/main.py 'import os' \
        'print(open(os.path.join(os.path.dirname(__file__), "words.txt")).read(), end="")'
    gridlab gen p --family secret/whole | assert_lines beside
}

@test "a build script may record its folder, and runs again only after a change of compiler" {
    package_file generators/generators.yaml 'data: {secret: {data: {a: made 1, b: made 2}}}'
    package_script generators/made/build <<'END'
date +%s%N >built.txt
printf '#!/bin/sh\ncat "%s/built.txt"\n' "$PWD" >run
chmod +x run
END
    gridlab gen p --family secret/a >first
    assert [ -s first ]
    gridlab gen p --family secret/b | diff first -

    write_script newer/cc 'exit 1'
    PATH=$PWD/newer:$PATH gridlab gen p --family secret/a >second
    run -1 cmp first second
}

@test "a build script may make run a link, but only to one of its own files" {
    write_right
    package_script input_validators/linked/refuse.sh 'echo refused >&2; exit 43'
    package_script input_validators/linked/build 'ln -s refuse.sh run'
    run -2 gridlab check p
    assert_output --partial 'no input of p is valid'
    assert_output --partial refused

    write_script outside.sh 'exit 42'
    package_script input_validators/linked/build "ln -s \"$PWD/outside.sh\" run"
    run -2 gridlab check p
    assert_output --partial "its build script made no file 'run'"
}

@test "a recursion may take more than half of the memory" {
    package_file submissions/accepted/deep.c <<'END'
#include <stdio.h>
static int descend(int levels) {
    volatile char page[4000];
    page[0] = page[3999] = 0;
    return levels > 0 ? descend(levels - 1) + page[0] : 0;
}
int main(void) { printf("%d\n", 4 + descend(40000)); }
END
    run -0 gridlab check p --format csv
    assert_line --partial accepted/deep.c,accepted,
}

@test "threads start under a limit on memory that is more than the machine has" {
    write_limits 'memory: 1048576'
    package_file submissions/accepted/threads.c <<'END'
#include <pthread.h>
#include <stdio.h>
static void *answer(void *unused) { puts("4"); return unused; }
int main(void) {
    pthread_t thread;
    return pthread_create(&thread, NULL, answer, NULL) == 0 ? pthread_join(thread, NULL) : 0;
}
END
    run -0 gridlab check p --format csv
    assert_line --partial accepted/threads.c,accepted,
}

@test "the limit on memory holds Java's live objects, and not its garbage" {
    need_tool javac
    # The first case keeps 100 MiB alive among 800, and the second is one array of 200 MiB.
    package_file data/secret/1.in 100
    package_file data/secret/2.in 200
    package_file data/secret/2.ans 4
    package_file submissions/accepted/Main.java <<'END'
public class Main {
    public static void main(String[] arguments) {
        int megabytes = new java.util.Scanner(System.in).nextInt();
        int pieces = megabytes == 100 ? 100 : 1;
        byte[][] alive = new byte[pieces][];
        for (int i = 0; i < (pieces > 1 ? 800 : 1); i++) alive[i % pieces] = new byte[megabytes / pieces << 20];
        System.out.println(4 + alive[0][5]);
    }
}
END
    run -0 gridlab check p --format csv
    assert_line --partial accepted/Main.java,accepted,

    package_file data/secret/2.in 300
    run -1 gridlab check p --format csv
    assert_line --regexp '^accepted/Main.java,crash,.*on secret/2'
}
