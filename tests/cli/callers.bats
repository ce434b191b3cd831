#!/usr/bin/env bats
# A project's own program with its arguments, and the callers that `explain` names in it.
# shellcheck disable=SC2016 # the commands are for the shell that gridlab starts
# bats file_tags=thorough

load ../support/cli
load ../support/programs
load ../support/results

# A program that spends its time in the C library, three times as much for `heavy` as for `light`.
write_formatter() {
    write_file format.c <<'END'
#include <stdio.h>
#include <stdlib.h>
char text[64];
__attribute__((noipa)) void format(int count) {
    for (int i = 0; i < count; i++) snprintf(text, sizeof text, "%.17g", i / 7.0);
}
__attribute__((noipa)) int heavy(int count, int depth) {
    if (depth == 0) format(3 * count); else text[63] = heavy(count, depth - 1);
    return text[0];
}
__attribute__((noipa)) int light(int count) { format(count); return text[0]; }
int main(int argc, char **argv) { return heavy(atoi(argv[1]), 40) + light(atoi(argv[1])) == 0; }
END
}

# share_of FUNCTION COLUMN: from the table of callers in the file `explained`.
share_of() {
    awk -v name="$1" -v column="$2" '/with all calls/ { table = 1 } table && $3 == name { print $column + 0 }' explained
}

@test "explain gives each of the user's functions the time of all that it calls" {
    write_formatter
    cc -O2 -g -fomit-frame-pointer format.c -o format
    gridlab explain './format 200000' --folded stacks >explained
    assert_between "$(share_of main 1)" 90 100
    assert_between "$(share_of heavy 1)" 60 90
    assert_between "$(share_of light 1)" 10 40
    assert_between "$(share_of heavy 2)" 0 5
    assert_between "$(share_of format 2)" 90 100
    assert_equal "$(share_of snprintf 1)" ''

    run ! grep -vE '^[^;].* [1-9][0-9]*$' stacks
    grep -E '^main(;heavy){41};format;snprintf;' stacks
    grep '^main;light;format;snprintf;' stacks
    run -2 gridlab explain './format 1' --folded stacks
    assert_output --partial 'stacks exists'
}

@test "the C library within a static program is no caller, and two subjects are two roots" {
    write_formatter
    sed -i 's/atoi(argv\[1\])/5000/g' format.c
    gridlab explain format.c 'sleep 0.01' --name 'a;b' --folded stacks >explained
    assert_between "$(share_of format 2)" 80 100
    assert_equal "$(share_of snprintf 1)" ''
    grep '^a:b;main;light;format;' stacks
    grep '^sleep 0.01;(waiting) ' stacks
}

# A repository whose program `bin/pause` logs its revision and its arguments, and sleeps for the
# seconds of that revision. The work tree also has an old build that must never run.
make_project() {
    git init --quiet project
    cd project || return
    echo bin >.gitignore
    local seconds
    for seconds in "$@"; do
        write_script pause.sh "echo $seconds \"\$@\" >>../log; sleep $seconds"
        commit "Sleep $seconds"
    done
    write_script bin/pause 'echo stale >>../log'
    echo text >'an input'
}

MAKE='mkdir -p bin && cp pause.sh bin/pause'

@test "each side runs what it built, with the arguments, in the working folder" {
    make_project 0.001 0.05
    run -4 gridlab diff 'bin/pause -{level} {input} && ./bin/pause again' --set level=9 --input 'an input' \
        --make "$MAKE" --against HEAD~ --fail-if-slower 5
    assert_output --partial "--make '$MAKE'"
    sort -u ../log | assert_lines "0.001 -9 $PWD/an input" '0.001 again' "0.05 -9 $PWD/an input" '0.05 again'
}

@test "a history takes the arguments too, with --make and without" {
    make_project 0.001 0.0010 0.05
    run -0 gridlab diff 'bin/pause -x' --make "$MAKE" --history HEAD~2..HEAD --max-seconds 0.1 --margin 50 --any-output
    assert_output --partial "The speed changed at $(git rev-parse --short HEAD) (slower"
    assert_output --partial 'Nothing was checked.'
    run -0 gridlab diff './pause.sh -y' --history HEAD~..HEAD --max-seconds 0.1
    sort -u ../log | assert_lines '0.001 -x' '0.0010 -x' '0.0010 -y' '0.05 -x' '0.05 -y'
}

@test "explain takes --make" {
    git init --quiet
    write_formatter
    printf '%s\n' tmp cache >.gitignore
    commit Start
    gridlab explain 'format 200000' --make 'cc -O2 -g format.c -o format' >explained
    assert_between "$(share_of heavy 1)" 60 90
    [ ! -e format ]
}
