# explain from end to end. It samples each subject for a second or more, so these take a while. No
# speed is asserted: where time must lead, the other code has next to no work.
# bats file_tags=toolchains,long
load ../support/cli
load ../support/programs
load ../support/results

# The columns of explain's CSV.
INSTRUCTIONS=2 ALLOCATIONS=6 ALLOCATED_BYTES=7 PEAK_HEAP=8 PEAK_STACK=9

LOOPS='#include <pthread.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>
#include <valgrind/valgrind.h>
#define LOOP(name, n) __attribute__((noinline)) static void *name(void *p) { for (volatile int i = 0; i < n; i++) {} return p; }
LOOP(before, 100000)
LOOP(work, 2000000)
LOOP(longer, 40000000)
LOOP(brief, 1000)'

setup() {
    enter_empty_folder
    echo 4 0 1 1 1 1 >a.in
}

# write_program FILE CODE: it answers a.in after running CODE, which may call the loops.
write_program() {
    cat >"$1" <<END
$LOOPS
int main(int argc, char **argv) { $2 puts("0"); }
END
}

# write_solver FILE CODE: the same, as a solver.
write_solver() {
    cat >"$1" <<END
$LOOPS
#include "gridlab_solver.h"
int gridlab_solve_tanks(const gridlab_tanks *in, gridlab_answer *answer) { $2 answer->values[0] = 0; return 0; }
END
}

# assert_instructions_ratio FILE LOW HIGH: bounds the second subject's count over the first's.
assert_instructions_ratio() {
    local first second
    first=$(figure "$1" 1 "$INSTRUCTIONS")
    second=$(figure "$1" 2 "$INSTRUCTIONS")
    assert_between "$(awk "BEGIN { print $second / $first }")" "$2" "$3"
}

@test "counts repeat, and show a small edit" {
    need_valgrind
    gridlab gen firestorm --family large-turns --size 4 --steps 50 >a.in
    local counts
    for counts in first.csv second.csv; do
        "$FAULTY/bin/gridlab" explain firestorm same-work more-work --input a.in --format csv |
            cut -d, -f1-12 >"$counts"
    done
    diff first.csv second.csv
    # The one variant casts 51 spells for the other's 50.
    assert_instructions_ratio first.csv 1.017 1.022

    run -0 gridlab explain tanks plan plan
    assert_output --partial 'The work is identical'
}

@test "the design questions get their causes" {
    need_valgrind
    gridlab gen trees --family dense --steps 25 >a.in
    run -0 gridlab explain trees vector-insert age-buckets --input a.in
    assert_output --partial memmove
    assert_output --partial ages_sort
    assert_output --partial 'while (items[low] < pivot) {'

    gridlab gen firestorm --family solid --size 7 --steps 1 >b.in
    run -0 gridlab explain firestorm copy+bfs in-place+bfs --input b.in --phase rotate
    unwrap_output
    assert_output --partial 'chiefly in turn.'
    run -0 gridlab explain firestorm copy+dfs copy+bfs --input b.in
    unwrap_output
    assert_output --partial 'differs most is peak stack'
}

@test "a program's heap and stack are its own" {
    need_valgrind
    cat >a.c <<'END'
#include <stdlib.h>
#include <unistd.h>
int main(void) {
    volatile char deep[300000];
    deep[0] = 1;
    for (int i = 0; i < 7; i++) { char *volatile kept = malloc(100000); free(kept); }
    return write(1, "0\n", 2) != 2;
}
END
    gridlab explain tanks a.c --input a.in --format csv >out.csv
    assert_equal "$(figure out.csv 1 "$ALLOCATIONS")" 7
    assert_equal "$(figure out.csv 1 "$ALLOCATED_BYTES")" 700000
    assert_between "$(figure out.csv 1 "$PEAK_HEAP")" 100000 100100
    assert_between "$(figure out.csv 1 "$PEAK_STACK")" 299000 302000

    run -1 gridlab explain tanks a.c
    assert_output --partial 'wrong answer'
}

# assert_same_work FIRST SECOND: leaves the figures in out.csv.
assert_same_work() {
    gridlab explain tanks "$1" "$2" --input a.in --format csv >out.csv
    assert_instructions_ratio out.csv 0.98 1.02
    # The samples are followed by the hottest functions by time.
    run -0 grep --count --extended-regexp ',[0-9]+,[0-9]+,[0-9]+,"work ' out.csv
    assert_output 2
}

@test "threads are sampled and counted" {
    need_valgrind
    local alone='before(0); work(0);'
    local threaded='before(0); pthread_t t; pthread_create(&t, 0, work, 0); pthread_join(t, 0);'
    write_program alone.c "$alone"
    write_program threaded.c "$threaded"
    assert_same_work alone.c threaded.c

    write_solver alone-solver.c "$alone"
    write_solver threaded-solver.c "$threaded"
    assert_same_work alone-solver.c threaded-solver.c
    assert_between "$(figure out.csv 1 "$PEAK_STACK")" 1
    # The peak of one stack would mislead where there are several, so none is given.
    run -1 figure out.csv 2 "$PEAK_STACK"
}

@test "children are sampled and counted" {
    need_valgrind
    local forks='before(0); if (fork() == 0) { work(0); _exit(0); } wait(0);'
    write_program forks.c "$forks"
    write_solver forks-solver.c "$forks"
    assert_same_work forks.c forks-solver.c

    write_program starts.c '
        if (argc > 1) return work(0) != 0;
        if (fork() == 0) execl(argv[0], argv[0], "again", NULL);
        before(0);
        wait(0);'
    assert_same_work forks.c starts.c
}

@test "time leads, and the harness is left out" {
    need_valgrind
    write_solver a.c 'work(0); if (!RUNNING_ON_VALGRIND) longer(0);'
    run -0 --keep-empty-lines --separate-stderr gridlab explain tanks a.c --input a.in
    assert_line --index 2 --partial '0.0%  longer'
    assert_line --index 3 --partial '100.0%  work'

    # Nearly all of this run goes into loading the solver anew, and into the predictor flush.
    write_solver b.c 'brief(0); brief(0); brief(0);'
    run -0 --keep-empty-lines --separate-stderr gridlab explain tanks b.c --input a.in
    assert_line --index 2 --partial brief
    refute_output --regexp 'predictor|dl-|slice.c|serve.c|benchmark.c|counting.c'
}

@test "a solve is sampled as new" {
    need_valgrind
    write_solver a.c 'static int seen; if (seen++) longer(0); else work(0);'
    run -0 gridlab explain tanks a.c --input a.in
    assert_output --partial '%  work'
    refute_output --partial longer
}

@test "a stage is sampled alone" {
    gridlab gen firestorm --size 6 --steps 4 >a.in
    run -0 gridlab explain firestorm copy+bfs in-place+bfs --input a.in --phase rotate --asm
    assert_output --partial 'The hottest loop of copy+bfs, in turn'
    assert_output --partial 'The hottest loop of in-place+bfs, in turn'
    refute_output --partial melt
}

@test "filling memory is not counted by the byte" {
    need_valgrind
    gridlab explain tanks grid --format csv >out.csv
    # From column 12 stand the hottest functions by instructions, in quotes.
    run -0 cut -d, -f12 out.csv
    assert_output --partial '"level '
    cut -d, -f12- out.csv | cut -d'"' -f2 >hottest
    run -1 grep mem hottest
}

# Valgrind answers an instruction of AVX-512 with the same signal as this trap.
@test "what Valgrind cannot run still has times and rows" {
    need_valgrind
    write_solver a.c 'if (RUNNING_ON_VALGRIND) __builtin_trap(); work(0);'
    run -0 --separate-stderr gridlab explain tanks a.c --input a.in
    unwrap_output
    assert_output --partial 'LOOP(work'
    assert_output --partial 'a.c has no counts: it runs, but under valgrind it'

    write_example_solver b.c 'if (RUNNING_ON_VALGRIND) __builtin_trap();'
    prepend b.c '#include <valgrind/valgrind.h>'
    run -0 gridlab bench --problem tanks --input a.in --variant plan --solver b.c --counts --rounds 2 -o r.csv
    assert_output --partial 'going on without counts for b.c'
    run -0 grep --count ',kernel,total,tanks,[^,]*,b.c,.*,ok,' r.csv
    assert_output 2
}

@test "an interpreter has times and a note" {
    need_tool python3
    printf '%s\n' 'sum(range(1000000))' 'print(0)' >a.py
    run -0 gridlab explain tanks a.py --input a.in
    unwrap_output
    assert_output --partial 'samples, so a share of time'
    assert_output --partial 'would see only the interpreter'
}

@test "Valgrind is given no server" {
    need_valgrind
    write_script tools/valgrind <<END
echo "[\$DEBUGINFOD_URLS]" >>"$PWD/seen"
exit 1
END
    run -0 env DEBUGINFOD_URLS="file://$PWD" PATH="$PWD/tools:$PATH" gridlab explain tanks grid
    run -0 sort -u seen
    assert_output '[]'
}

@test "Callgrind's file is kept beside an older one" {
    need_valgrind
    echo mine >callgrind.out
    run -0 gridlab explain tanks grid --keep-callgrind
    assert_output --partial 'wrote callgrind-2.out for grid'
    assert_equal "$(<callgrind.out)" mine
    run -0 callgrind_annotate callgrind-2.out
    assert_output --partial grid.c:level
}
