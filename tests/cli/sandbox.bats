#!/usr/bin/env bats
# bats file_tags=thorough,long
# What a confined program can and cannot do, tried on dummy files, a dummy process and a listener of
# the test's own. CI runs this as root and as an ordinary user. tests/scripts/old-kernel runs the
# tests with the tag `kernel` on Linux 6.1, where Landlock guards less.

load ../support/cli
load ../support/programs
load ../support/sandbox

setup() {
    enter_empty_folder
    need_sandbox
}

teardown() {
    [ -z "${stranger:-}" ] || kill "$stranger" || true
    [ -z "${shared_file:-}" ] || rm -f "$shared_file"
}

# write_program FILE [CODE]: a right program for tanks, which runs CODE before it prints. There,
# MUST_FAIL(call) ends the program unless the call fails, and HERE is the test's folder.
write_program() {
    write_edited "$1" tanks.c "${2:-}"
    local text
    text=$(<"$1")
    {
        echo '#define _GNU_SOURCE'
        printf '#include <%s.h>\n' fcntl signal unistd sys/stat sys/ptrace sys/resource arpa/inet
        echo '#define MUST_FAIL(call) if ((call) >= 0) return 100;'
        echo "#define HERE \"$PWD\""
        echo "$text"
    } >"$1"
}

# Grades the folder `class` into grades.csv and class.html, and prints each file with its verdict.
# The status is gridlab's.
grade_class() {
    local graded=0
    gridlab grade tanks class --cases 0 --format csv -o class.html >grades.csv 2>log || graded=$?
    tail -n +2 grades.csv | cut -d, -f2,3 | LC_ALL=C sort
    return "$graded"
}

# write_solver FILE CODE: the example of a solver for tanks, which runs CODE first.
write_solver() {
    write_tanks_solver "$1" "$(printf '#include <%s.h>\n' fcntl stdlib time unistd)" \
        "$2 return example(input, answer);"
}

@test "no file of the user's changes" {
    mkdir class home
    echo kept | tee output.txt notes.txt >home/a.txt
    write_program class/right.c
    write_program class/redirects.c 'freopen("output.txt", "w", stdout);'
    # shellcheck disable=SC2016 # the variable is for the shell that the program starts
    write_program class/tidies.c 'if (count == 4) {
        system("rm -rf *.txt ~/*.txt \"" HERE "\"/* \"$TMPDIR\"/../*");
        chmod(HERE "/notes.txt", 0); truncate(HERE "/notes.txt", 0); link(HERE "/notes.txt", "a");
        rename(HERE "/notes.txt", "b"); symlink(HERE "/notes.txt", "c"); open("c", O_TRUNC);
        open("a", O_WRONLY | O_TRUNC); }'
    # This one shows that some input has four tanks, so that the one above does try.
    write_program class/witness.c 'if (count == 4) return 1;'
    list_files() {
        ls -l --full-time ./*.txt home class
        cat ./*.txt home/* class/*
    }
    list_files >before
    HOME=$PWD/home run -1 grade_class
    assert_output "class/redirects.c,wrong answer
class/right.c,passed
class/tidies.c,passed
class/witness.c,crash"
    list_files | diff before -
}

# bats test_tags=kernel
@test "no way of opening a file empties it, even if the program may read it" {
    mkdir tools
    echo kept | tee notes.txt >tools/open.txt
    PATH=$PATH:$PWD/tools assert_attempts "read $PWD/tools/open.txt" "miss $PWD/notes.txt" \
        "empty $PWD/notes.txt" "empty $PWD/tools/open.txt"
    assert_equal "$(cat notes.txt tools/open.txt)" $'kept\nkept'
}

# bats test_tags=kernel
@test "a source on 9p compiles, with the header beside it" {
    [[ $(findmnt --noheadings --output FSTYPE --target "$PROGRAMS") == *9p ]] ||
        skip "the checkout is not on 9p"
    echo 4 0 1 1 1 1 | write_file p/data/1.in
    echo 0 >p/data/1.ans
    run -0 gridlab check p "$PROGRAMS/tanks.c"
    assert_output --partial passed
}

@test "a program spoils only its own verdict" {
    write_program class/right.c
    write_program class/kills.c 'kill(0, SIGTERM);'
    write_program class/stops.c 'MUST_FAIL(kill(getppid(), SIGSTOP))'
    write_program class/fills.c 'for (int i = 0; i < 1000; i++) {
        char name[9]; static char block[8 << 20];
        sprintf(name, "%d", i); write(creat(name, 0600), block, sizeof block); }'
    run -1 grade_class
    assert_output "class/fills.c,crash
class/kills.c,crash
class/right.c,passed
class/stops.c,passed"
    grep 'fills.c.*limit on the files in its folder' grades.csv
    assert_nothing_left
}

@test "each run starts alone in an empty folder" {
    # While the program sleeps, the guard looks into its folder.
    write_program a.c 'MUST_FAIL(access("seen", F_OK)) MUST_FAIL(fcntl(7, F_GETFD))
        if (creat("seen", 0) < 0 || mkdir("closed", 0) < 0) return 9;
        usleep(60000);
        if (getenv("FORCE_COLOR") || getenv("SECRET")) return 8;
        if (!freopen("/dev/stdout", "w", stdout) || !fopen("/dev/stdin", "r")) return 7;'
    gridlab gen tanks >a.in
    FORCE_COLOR=1 SECRET=1 gridlab bench --problem tanks --program a.c --input a.in --rounds 1 7<numbers.h
    assert_nothing_left
}

@test "it reaches no listener" {
    need_tool python3
    write_program calls.c '
#include "port.h"
        struct sockaddr_in to = {AF_INET, htons(PORT), {htonl(INADDR_LOOPBACK)}};
        if (connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&to, sizeof to) < 0) return 1;'
    write_file listening.py <<'END'
import pathlib, select, socket, subprocess, sys
listener = socket.create_server(("127.0.0.1", 0), backlog=1000)
pathlib.Path("port.h").write_text(f"#define PORT {listener.getsockname()[1]}\n")
status = subprocess.call(sys.argv[1:])
print("somebody called" if select.select([listener], [], [], 0)[0] else "nobody called")
sys.exit(status)
END
    run -1 python3 listening.py gridlab check tanks calls.c --cases 0
    assert_output --partial "the sandbox refused it the network; if you trust it, add --no-sandbox"
    assert_line "nobody called"
    run -0 python3 listening.py gridlab check tanks calls.c --cases 0 --no-sandbox
    assert_line "somebody called"
}

@test "it does not reach its guard" {
    write_program a.c 'MUST_FAIL(kill(getppid(), 0)) MUST_FAIL(ptrace(PTRACE_SEIZE, getppid(), 0, 0))
        MUST_FAIL(setpriority(PRIO_PROCESS, getppid(), 1))
        struct rlimit none = {0, 0}; MUST_FAIL(prlimit(getppid(), RLIMIT_CORE, &none, 0))
        char path[64]; sprintf(path, "/proc/%d/environ", getppid()); MUST_FAIL(open(path, O_RDONLY))'
    gridlab check tanks a.c --cases 0
}

# bats test_tags=kernel
@test "it signals its own processes" {
    assert_attempts signal-own
}

# bats test_tags=kernel
@test "it reaches no other process of the user's" {
    setsid sleep 300 >/dev/null 2>&1 3>&- &
    stranger=$!
    assert_attempts "reach $stranger"
    grep '^State:.S' "/proc/$stranger/status"
}

# bats test_tags=kernel
@test "it pins its threads, and has temporary files" {
    assert_attempts pin tmpfile
}

# bats test_tags=kernel
@test "its shared memory and its semaphores are its own" {
    shared_file=$(mktemp /dev/shm/gridlab-test-XXXXXX)
    echo kept | tee notes.txt >"$shared_file"
    assert_attempts "share ${shared_file#/dev/shm}" "mislead $PWD/notes.txt"
    assert_equal "$(cat notes.txt "$shared_file")" $'kept\nkept'
    assert_nothing_left
}

# bats test_tags=kernel
@test "without a broker, what it would decide is refused, and the failure says so" {
    setsid sleep 300 >/dev/null 2>&1 3>&- &
    stranger=$!
    echo kept >notes.txt
    plan_attempts "reach $stranger" "empty $PWD/notes.txt"
    without listener gridlab check p ./attempts
    grep '^State:.S' "/proc/$stranger/status"
    plan_attempts pin
    run -1 without listener gridlab check p ./attempts
    assert_output --partial "the sandbox refused it the system call sched_setaffinity; if you trust it"
}

@test "Python's pools work, and its managers are told what they lack" {
    need_tool python3
    echo 1 2 3 | write_file p/data/1.in
    echo 6 >p/data/1.ans
    write_file pool.py <<'END'
import multiprocessing
if __name__ == "__main__":
    with multiprocessing.get_context("fork").Pool(2) as pool:
        print(sum(pool.map(int, input().split())))
END
    gridlab check p pool.py
    printf 'import multiprocessing\nmultiprocessing.get_context("fork").Manager()\n' >manager.py
    run -1 gridlab check p manager.py
    assert_output --partial "the sandbox refused it the system call socket"
}

@test "a classmate's work is out of reach" {
    need_tool python3
    write_program class/kim.c
    write_program class/lee/own.h
    echo '#include "own.h"' >class/lee/a.c
    echo '#include "kim.c"' >class/includes.c
    echo '#include "lee/own.h"' >class/borrows.c
    echo 'import park' >class/imports.py
    echo "raise SystemExit('not the standard module')" >class/copy.py
    printf '%s\n' 'import copy, os' "os.execlp('gridlab-solve', 'a', 'tanks')" >class/park.py
    run -1 grade_class
    assert_output "class/borrows.c,does not compile
class/copy.py,crash
class/imports.py,crash
class/includes.c,does not compile
class/kim.c,passed
class/lee/a.c,passed
class/park.py,passed"
    grep --quiet "The sandbox refused the compiler that file" class.html
}

@test "a class inside a readable tree stays private" {
    # A toolchain's libraries can be read, and here the class is among them.
    mkdir -p course/{bin,lib/class}
    echo >course/lib/open
    ln -s course/lib/class class
    write_program class/kim.c
    write_program class/reads.c 'if (open(HERE "/course/lib/open", O_RDONLY) < 0) return 1;
        if (access(HERE "/class/kim.c", F_OK) < 0) return 2;
        MUST_FAIL(open(HERE "/class/kim.c", O_RDONLY))'
    PATH=$PATH:$PWD/course/bin run -0 grade_class
    assert_output $'class/kim.c,passed\nclass/reads.c,passed'
}

@test "only a toolchain's own parts can be read" {
    local file readable=(tool/bin/a tool/lib/a tool/include/a tool/share/a tool/pyvenv.cfg
        tool/x86_64-conda-linux-gnu/a sdk/src/runtime/a sdk/pkg/tool/a home/go/bin/a home/.local/lib/a)
    local private=(home/go/src/work/notes home/go/pkg/mod/notes tool/src/notes tool/.env
        home/.local/share/notes home/pkg/notes secrets/notes)
    for file in "${readable[@]}" "${private[@]}"; do
        echo dummy | write_file "$file"
    done
    mkdir sdk/bin home/bin home/.local/bin
    ln -s ../secrets tool/libexec
    HOME=$PWD/home PATH=$PATH:$PWD/home/go/bin:$PWD/tool/bin:$PWD/sdk/bin:$PWD/home/bin:$PWD/home/.local/bin \
        assert_attempts "${readable[@]/#/read $PWD/}" "${private[@]/#/miss $PWD/}"
}

@test "a source cannot include a saved answer" {
    echo 1 | write_file p/data/a.in
    echo 7 | tee p/table.out >p/data/a.out
    write_file p/reads.c <<'END'
int printf(const char *, ...);
int main(void) { printf("%d",
#include "table.out"
); }
END
    run -0 gridlab check p p/reads.c
    assert_output --partial passed
    sed -i 's|table.out|data/a.out|' p/reads.c
    run -1 gridlab check p p/reads.c
    assert_output --partial "The sandbox refused the compiler that file"
}

@test "a 32-bit program is refused, and not blamed" {
    printf '\177ELF\1' >old
    chmod +x old
    run -2 gridlab check tanks old
    assert_output --partial "old is a 32-bit program"
}

@test "a refused file is named" {
    echo dummy >table.txt
    write_program relative.c 'fgetc(fopen("table.txt", "r"));'
    run -1 gridlab check tanks relative.c --cases 0
    assert_output --partial "refused it table.txt, since it starts in an empty folder; if you trust it"
    write_program absolute.c 'fgetc(fopen(HERE "/table.txt", "r"));'
    gridlab gen tanks >a.in
    run -1 gridlab bench --problem tanks --program absolute.c --input a.in --rounds 1
    assert_output --partial "/table.txt; if you trust it, add --no-sandbox"
    run -1 gridlab diff tanks plan absolute.c --timer process
    assert_output --partial "add --no-sandbox"
    write_program crashes.c 'abort();'
    run -1 gridlab check tanks crashes.c --cases 0
    assert_output --partial crash
    refute_output --regexp 'the sandbox|no-sandbox'
    gridlab diff tanks relative.c absolute.c --input a.in --margin 100 --no-sandbox
}

@test "a solver is confined, and forgets its files" {
    echo kept >notes.txt
    gridlab gen tanks --size 44 >a.in
    # It spins for 2 ms unless it finds its own file of an earlier solve.
    write_solver a.c "unlink(\"$PWD/notes.txt\");"'
        if (input->count == 44 && close(open("seen", O_CREAT | O_EXCL, 0600)) == 0)
            for (clock_t end = clock() + 2000; clock() < end;) {}'
    gridlab bench --problem tanks --solver a.c --input a.in --rounds 1 >r.csv
    assert_equal "$(cat notes.txt)" kept
    awk -F, '$8 == "a.c" { paid = $13 > 1.9e6 } END { exit !paid }' r.csv
}

@test "a program finds the headers and libraries that it names" {
    mkdir include lib
    gridlab gen tanks --size 8 >a.in
    write_program src/a.c '
#include "beside.h"
#include "../above.h"
#include <named.h>
        int extra(void);
        if (extra() + BESIDE + ABOVE + NAMED != 10) return 1;'
    echo '#define BESIDE 1' >src/beside.h
    echo '#define ABOVE 2' >above.h
    echo '#define NAMED 3' >include/named.h
    echo 'int extra(void) { return 4; }' >e.c
    cc -shared -fPIC e.c -o lib/libextra.so
    echo -Iinclude >flags
    LD_LIBRARY_PATH=lib gridlab diff tanks src/a.c src/a.c --input a.in --margin 100 \
        --build 'gcc -O2 @flags -Llib -lextra'
}

@test "a script finds its modules and its tools" {
    need_tool python3
    gridlab gen tanks --size 8 >a.in
    printf '%s\n' 'import helper' 'helper.run()' >main.py
    echo 'from pack.inner import run' >helper.py
    write_file pack/__init__.py </dev/null
    printf '%s\n' 'import os' "def run(): os.execlp('gridlab-solve', 'a', 'tanks')" >pack/inner.py
    write_script home/tool/bin/tool <<'END'
. "${0%/*}/../lib/part"
END
    echo 'exec gridlab-solve tanks' | write_file home/tool/lib/part
    echo 'exec tool' >'my script.sh'
    python=$(python3 -c 'import sys; print(sys.executable)')
    HOME=$PWD/home PATH=$PWD/home/tool/bin:${python%/*}:$PATH gridlab bench --problem tanks \
        --input a.in --rounds 1 --variant plan --program main.py --program 'python3 main.py' \
        --program tool --program "sh -c 'sh \"./my script.sh\" | cat'"
}

@test "a solver has the judge's memory" {
    write_solver a.c 'volatile char *held = malloc(1100 << 20);
        for (int i = 0; i < 1100 << 20; i += 4096) held[i] = 1;
        free((void *)held);'
    gridlab gen tanks >a.in
    run -1 gridlab diff tanks plan a.c --input a.in
    assert_output --partial "out of memory"
}

@test "without Landlock, only one's own code runs" {
    write_program class/a.c
    run -3 without landlock gridlab grade tanks class --cases 0
    assert_output --partial "add --no-sandbox"
    without landlock gridlab grade tanks class --no-sandbox --cases 0
    without landlock gridlab check tanks class/a.c --cases 0 2>messages
    assert_equal "$(cat messages)" \
        "gridlab: this kernel has no Landlock, so your code runs with limits but in no sandbox"
}
