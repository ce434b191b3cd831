# `diff --history` on commits that change the output or fail, and under a gate. The programs differ
# manyfold or not at all, and the limits are wide, so no verdict needs a quiet machine.
# bats file_tags=thorough

load ../support/cli
load ../support/programs

setup() {
    enter_empty_folder
    echo 1 >input
    git init --quiet project
    cd project || return
}

# commit_script SUBJECT BODY: commits the program `prog`, which needs no compiler.
commit_script() {
    write_script prog "$2 # $1"
    commit "$1"
}

hash_of() {
    git log --format=%h --grep="^$1\$"
}

# Prints the paragraphs each on one line, and exits as gridlab does.
history_of() {
    gridlab diff "$@" --history HEAD --input ../input --margin 100 --chart ../chart.svg |
        awk 'BEGIN { RS = "" } { gsub(/\n/, " "); print }'
}

@test "commits after a change of output are raced, and the last line names the rest" {
    write_program() {
        printf '#include <stdio.h>\n#include <unistd.h>\nint main(void) { %s }\n' "$2" >a.c
        commit "$1"
    }
    write_program start 'puts("ok");'
    write_program broken 'oops'
    write_program label 'puts("result: ok");'
    commit notes
    write_program slower 'usleep(50000); puts("result: ok");'
    write_program exits 'return 3;'

    run -0 --separate-stderr history_of a.c
    assert_line --regexp "^The speed changed at .*$(hash_of slower) \(slower, [0-9.]+×\)\."
    assert_line --regexp "^The output changed at $(hash_of label)\."
    assert_output --regexp 'broken +does not compile'
    assert_equal "${lines[-1]}" "Not raced: $(hash_of broken) (does not compile), $(hash_of notes) \
(no change to the build), $(hash_of exits) (crash)."
}

@test "a first commit that fails is marked, and so is an output that never repeats" {
    commit_script stub 'exit 1'
    commit_script works 'echo ok'
    commit_script random 'od -N8 -tx8 /dev/urandom'
    run -0 --separate-stderr history_of prog --make true
    assert_equal "${lines[-1]}" "Not raced: $(hash_of stub) (crash), $(hash_of random) (wrong)."
}

@test "a history in which every commit fails is no success" {
    commit_script one 'exit 1'
    commit_script two 'exit 2'
    run -1 history_of prog --make true
    assert_output --partial 'no commit can be timed'
}

@test "a gate holds each commit to the one before, and to the base" {
    commit_script slow 'sleep 0.06'
    commit_script quick 'true'
    run -0 history_of prog --make true --fail-if-slower 200
    rm ../chart.svg
    commit_script again 'sleep 0.06'
    run -4 history_of prog --make true --fail-if-slower 200
    assert_output --regexp 'again takes at least [0-9.,]+% longer than [0-9a-f]+ quick'
}

@test "a gate passes neither another output nor a commit that fails" {
    commit_script start 'echo ok'
    commit_script label 'echo result: ok'
    run -5 history_of prog --make true --fail-if-slower 200
    assert_output --regexp 'cannot judge [0-9a-f]+ label .* output differs'
    rm ../chart.svg
    commit_script exits 'exit 1'
    run -1 history_of prog --make true --fail-if-slower 200
}

@test "a gate races a commit that changes only a file that the assembler reads" {
    cat >a.c <<'END'
#include <stdlib.h>
#include <unistd.h>
__asm__(".section .rodata\ndelay: .incbin \"delay.txt\"\n.byte 0\n.text");
extern const char delay[];
int main(void) { return usleep(atoi(delay)); }
END
    echo 0 >delay.txt
    commit quick
    echo 60000 >delay.txt
    commit slow
    run -4 history_of a.c --build 'gcc -O2 -I.' --fail-if-slower 200
    assert_output --partial 'slow takes at least'
}

@test "a gate builds all of a long range, where a search names what it left out" {
    for number in {0..20}; do
        commit_script "c$number" "$([ "$number" -ne 2 ] || echo sleep 0.04)"
    done
    run -0 --separate-stderr history_of prog --make true --max-seconds 1
    assert_line --partial "Not raced: the 4 commits from $(hash_of c1) to $(hash_of c4) (not built), "
    rm ../chart.svg
    run -4 history_of prog --make true --fail-if-slower 200 --max-seconds 1
    assert_output --regexp 'c2 takes at least'
}
