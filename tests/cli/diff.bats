# Users' solvers, and diff. The two sides differ tenfold or not at all, and the margin is wide, so
# that no verdict here depends on a quiet machine.
# bats file_tags=long
load ../support/cli
load ../support/programs

EXAMPLES=$SOURCE/examples/solvers
WIDE=(--input a.in --margin 100 --max-seconds 100)
ENDLESS_ON_THE_INPUT='while (input->count == 40) { __asm__ volatile(""); }'

setup() {
    enter_empty_folder
    gridlab gen tanks --size 40 >a.in
}

# write_solver PATH [HEAD] [CODE]: the example solver of tanks, which runs CODE first and solves
# REPEATS times.
write_solver() {
    write_tanks_solver "$1" "${2:-}" "${3:-}
#ifndef REPEATS
#define REPEATS 1
#endif
    for (int i = 0; i < REPEATS; i++) {
        *(volatile uint64_t *)answer->values = 0;
        example(input, answer);
    }
    return 0;"
}

@test "the example solvers pass" {
    local example name
    for example in "$EXAMPLES"/*; do
        name=${example##*/}
        run -0 gridlab check "${name%.*}" "$example" --cases 20 --time-factor 100
        assert_output --partial passed
    done
}

@test "a solver that prints races in a suite, with the suite's build" {
    write_solver a.c '#include <stdio.h>' 'puts("a debug print");'
    cat >s <<'END'
[suite]
format = 1
rounds = 1
[w]
problem = tanks
variants = plan
solvers = a.c
builds = cc -O1
END
    gridlab bench --suite s >r.csv
    gridlab plot r.csv
    grep --quiet --fixed-strings 'a.c [cc -O1]' charts/speedup*
    run -0 grep ,solver, r.csv
    assert_regex "${lines[-1]}" "'-O1"
}

@test "a solver may be a library that is compiled already" {
    write_solver a.c '#include <stdio.h>' 'puts("a debug print");'
    cc -shared -fPIC -I"$BUILD/share/gridlab/include" a.c -o a.so
    run -0 --separate-stderr gridlab bench --problem tanks --input a.in --solver a.so --rounds 1
    assert_line --regexp 'kernel.*,a\.so,.*,ok,'
    run -0 gridlab diff tanks a.so a.c "${WIDE[@]}"
    assert_output --partial 'cannot tell an edit from a change of layout'
}

# assert_fault_is_named MESSAGE HEAD CODE: only that solver goes without a time.
assert_fault_is_named() {
    write_solver a.c "$2" "$3"
    run -1 with_output_in r.csv gridlab bench --problem tanks --input a.in --solver a.c --rounds 1
    assert_output --partial "$1"
    grep --quiet ',grid,.*,ok,' r.csv
    run -1 grep ',a.c,.*,ok,' r.csv
}

@test "a faulty solver is named, and the rest go on" {
    assert_fault_is_named 'ended by signal 6' '' '__builtin_abort();'
    assert_fault_is_named 'returned 7, not 0' '' 'return 7;'
    assert_fault_is_named 'undefined symbol: absent' 'void absent(void);' 'absent();'
    assert_fault_is_named 'version 9 of gridlab_solver.h' '#define GRIDLAB_SOLVER_TYPES_ONLY
        __attribute__((visibility("default"))) int gridlab_solver_version = 9;' ''
    assert_fault_is_named 'keeps state between calls' '' 'static int calls; if (calls++ > 0) { return 0; }'
    assert_fault_is_named "gave '1'" '' 'answer->values[0] = 1; return 0;'
    assert_fault_is_named 'does not compile' '#error on purpose' ''
    run -1 gridlab check trees "$EXAMPLES/tanks.c"
    assert_output --partial 'does not define gridlab_solve_trees'
    assert_nothing_left
}

@test "a solver that runs out of time is slower" {
    write_solver a.c '' "$ENDLESS_ON_THE_INPUT"
    run -4 gridlab diff tanks plan a.c --input a.in --budget 0.1 --fail-if-slower 5
    assert_output --partial 'has the status timeout'
    assert_output --partial 'slower: a.c runs out of time where plan does not.'
    assert_nothing_left
}

@test "diff gives one verdict, and gates new against old" {
    write_solver quick.c
    write_solver slow.c '#define REPEATS 10'
    run -0 gridlab diff tanks slow.c quick.c --fail-if-slower 5 "${WIDE[@]}"
    assert_output --partial 'faster: quick.c is '
    assert_line --regexp 'gridlab explain tanks slow\.c quick\.c --input a\.in$'
    refute_output --partial binary

    run -4 gridlab diff tanks quick.c slow.c --fail-if-slower 5 --format markdown "${WIDE[@]}"
    assert_output --partial '| a.in | '

    gridlab diff tanks quick.c quick.c --format csv "${WIDE[@]}" | tail -n +2 | cut -d, -f5,9 >verdicts
    run -0 env LC_ALL=C sort verdicts
    assert_output - <<'END'
"quick.c (again)",same
quick.c,baseline
END

    run -0 gridlab diff tanks quick.c --build 'cc -O2 -DREPEATS=10' -o r.csv "${WIDE[@]}"
    assert_output --partial 'slower: quick.c [cc -O2 -DREPEATS=10]'
    assert_equal "$(echo ./*.csv)" ./r.csv

    run -2 gridlab diff tanks quick.c true
    assert_output --partial 'has only the process timer'
    run -3 gridlab diff tanks quick.c slow.c --build 'no-such-cc -O2'
    assert_output --partial 'no-such-cc is needed'
}

@test "a gate needs no time to fail" {
    write_solver quick.c
    write_solver slow.c '#define REPEATS 200'
    run -4 gridlab diff tanks quick.c slow.c --input a.in --fail-if-slower 5 --max-seconds 0.001 -o r.csv
    assert_output --partial 'slower: slow.c takes '
    run -0 grep --count ,slow.c, r.csv
    assert_output 3
    run -4 gridlab compare r.csv --fail-if-slower 5
    refute_output --partial 'Too few'
}

@test "a gate does not pass two sides that run out of time" {
    write_solver endless.c '' "$ENDLESS_ON_THE_INPUT"
    run -5 gridlab diff tanks endless.c endless.c --input a.in --budget 0.001 --fail-if-slower 5
    assert_output --partial 'cannot judge endless.c (again)'
}

@test "diff gives both sides the threads" {
    gridlab diff tanks plan simd --input a.in --threads 2 --max-seconds 0.001 -o r.csv
    assert_equal "$(cut -d, -f10 r.csv | uniq)" $'threads\n2'
}

# inputs_and_slices FILE: prints each different `INPUTS,SLICES` of the rows. A quoted field may have
# commas, so it is emptied first.
inputs_and_slices() {
    sed 's/"[^"]*"//g' "$1" | awk -F, '
        NR == 1 { for (i = 1; i <= NF; i++) { at[$i] = i } }
        NR > 1 { print $at["inputs"] "," $at["slices"] }' | sort -u
}

@test "a far slower solver takes three solves of each workload" {
    # It is slow on the default inputs, and on few of those that check it first.
    write_solver slow.c '#include <unistd.h>' \
        'if (input->tolerance == 0 && (input->count == 12 || input->count == 100)) { usleep(25000); }'
    run -0 gridlab diff tanks simd slow.c --max-seconds 0.01 -o r.csv
    assert_output --partial 'slower: slow.c takes '
    run -0 grep --count ,slow.c, r.csv
    assert_output 9
    run -0 inputs_and_slices r.csv
    assert_output 1,1
}

@test "to a gate, too slow for the check is slower and not wrong" {
    cat >a.c <<'END'
#include "gridlab_solver.h"
int gridlab_solve_trees(const gridlab_trees *input, gridlab_answer *answer) {
    for (;;) { __asm__ volatile(""); }
}
END
    run -4 gridlab diff trees simd a.c --fail-if-slower 5
    assert_output --partial 'a.c: '
}

@test "a verdict that differs between inputs is mixed" {
    write_solver a.c '#define REPEATS (input->count == 40 ? 10 : 1)'
    write_solver b.c '#define REPEATS (input->count == 40 ? 1 : 10)'
    gridlab gen tanks --size 44 >b.in
    run -0 gridlab diff tanks a.c b.c --input b.in "${WIDE[@]}"
    assert_output --regexp '^mixed: b\.c takes '
    assert_output --partial ' longer than a.c on 1 of 2 inputs, and is faster on 1.'
}

# diff_and_assert_compilations COUNT: the compiler has run that often since the test began.
diff_and_assert_compilations() {
    run -0 gridlab diff tanks plan a.c --input a.in --max-seconds 0.001 --build ./counted --no-sandbox
    assert_equal "$(wc -l <compiled)" "$1"
}

@test "an unchanged side is not built again" {
    write_solver a.c '#include "a.h"'
    touch a.h
    write_script counted <<'END'
case " $* " in *' -S '*) echo >>compiled ;; esac
exec cc "$@"
END
    diff_and_assert_compilations 1
    diff_and_assert_compilations 1
    echo '#define REPEATS 2' >a.h
    diff_and_assert_compilations 2
}

@test "a revision needs a repository" {
    write_solver a.c
    run -2 env GIT_CEILING_DIRECTORIES="$PWD/.." gridlab diff tanks a.c --against HEAD
    assert_output --partial 'is not in a git repository'
}

@test "old comes from git, with its headers" {
    local solver="\$(touch b) 풀이.c"
    write_solver "내 코드/src/$solver" '#include "../include/a.h"'
    cp a.in '내 코드/src'
    cd '내 코드'
    git init --quiet
    write_file include/a.h <<<'#define REPEATS 10'
    commit first
    echo >include/a.h
    cp .git/index ../index
    cd src

    run -0 gridlab diff tanks "$solver" --against HEAD -o ../../r.csv "${WIDE[@]}"
    assert_output --partial "faster: $solver is"
    cmp ../.git/index ../../index
    assert [ ! -e b ]
    grep --quiet "$(git rev-parse --short=12 HEAD)-dirty" ../../r.csv

    run -2 gridlab diff tanks "$solver" --against=--nonsense
    assert_output --partial "has no revision '--nonsense'"
    cp "$solver" new.c
    run -2 gridlab diff tanks new.c --against HEAD
    assert_output --partial 'the revision HEAD has no file new.c'
}

# commit_solver MESSAGE HEAD
commit_solver() {
    write_solver a.c "$2"
    commit "$1"
}

@test "a history names the commits that changed the speed" {
    git init --quiet
    echo cache >.gitignore
    commit_solver slow '#define REPEATS 10'
    commit_solver unbuilt '#error'
    commit_solver mistaken '#define REPEATS 0'
    commit_solver quick ''
    commit_solver comment '/* the same */'
    run -0 --separate-stderr gridlab diff tanks a.c --history HEAD "${WIDE[@]}"
    assert_line --regexp 'unbuilt.*does not compile'
    assert_line --regexp 'mistaken.*wrong'
    assert_line --regexp 'comment.*same'
    assert_line --regexp "^The speed changed at $(git rev-parse --short HEAD~) \(faster, [0-9.]+×\)\.$"
    grep --quiet 'That commit is.*quick' history.svg
}

@test "a hunt for time finds what is slow" {
    write_solver a.c \
        '#define REPEATS (input->fish[0] > 5000 && input->fish[5] < 5000 && input->fish[7] > 5000 ? 100 : 1)'
    run -0 gridlab hunt tanks --maximize time --solver a.c --size 8 --tries 600 -o slow.in
    local fish
    read -ra fish < <(tail -n 1 slow.in)
    assert [ "${fish[0]}" -gt 5000 ]
    assert [ "${fish[5]}" -lt 5000 ]
    assert [ "${fish[7]}" -gt 5000 ]

    run -0 gridlab hunt tanks --maximize time --variant simd --tries 50
    assert_output --partial 'saved in tanks-time.in'
    run -1 gridlab hunt tanks --maximize time --program 'echo 99'
    assert_output --partial "wrong answer: gave '99'"
    run -2 gridlab hunt tanks --maximize time
    assert_output --partial 'needs one of --variant'
    assert_nothing_left
}

@test "a hunt for time judges every output of a solver" {
    # A solver is loaded anew for each pass, but the environment stays.
    write_solver a.c $'#include <stdio.h>\n#include <stdlib.h>' '
        char seen[40];
        sprintf(seen, "%d-%d", input->fish[0], input->fish[7]);
        if (getenv(seen)) { answer->values[0] = 99; return 0; }
        setenv(seen, "", 1);'
    run -1 gridlab hunt tanks --maximize time --solver a.c --size 8 --tries 1
    assert_output --partial "its output on one input changes, and once it gave '99'"
}

@test "a hunt for time judges every output of a program" {
    cat >again.sh <<'END'
cat >in
sum=$(cksum <in | tr -d ' ')
[ -e seen-$sum ] && [ ! -e lied ] && touch lied && echo 99 && exit
touch seen-$sum
gridlab-solve tanks <in
END
    run -1 gridlab hunt tanks --maximize time --program 'sh again.sh' --no-sandbox --size 8 --tries 100
    assert_output --partial "its output on one input changes, and once it gave '99'"
}
