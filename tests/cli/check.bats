# check, on right, wrong and badly behaved programs.
# bats file_tags=long
load ../support/cli
load ../support/programs

CAUSE=$'wrong answer\nlikely cause: it'

# expect_caught PROBLEM MISTAKE MOST_NUMBERS VERDICT: check gives the verdict, and saves an input of at
# most that many numbers, on which the solution really fails.
expect_caught() {
    local time_factor=9 right
    # A wrong solution of tanks may never end, and a right one needs next to no time.
    [ "$1" != tanks ] || time_factor=0.2
    write_solution solution.c "$1" "$2"
    run -1 gridlab check "$1" solution.c -o small.in --force --cases 80 --time-factor "$time_factor"
    assert_output --partial "$4"
    assert_output --partial ' small.in -o '
    assert_between "$(wc -w <small.in)" 6 "$3"

    right=$(gridlab solve "$1" small.in)
    cc -w solution.c
    run --separate-stderr timeout 1 ./a.out <small.in
    refute_output "$right"
}

@test "right solutions in C pass" {
    run -0 gridlab check trees "$PROGRAMS/trees.c" --time-factor 9
    assert_output --partial 'passed: '
    run -0 gridlab check firestorm "$PROGRAMS/firestorm.c" --time-factor 9
    assert_output --partial "(judge's limit 512 MiB)"
    run -0 gridlab check tanks "$PROGRAMS/tanks.c" --time-factor 9
    refute_output --partial note

    write_solution solution.c tanks plays-a-first-round
    run -0 gridlab check tanks solution.c --time-factor 9
    assert_output --partial 'note: for tanks that are within K'
    assert_nothing_left
}

@test "the published solutions pass" {
    local published=$SOURCE/../shared/published
    [ -d "$published" ] || skip 'the published solutions are not here'
    for problem in trees firestorm tanks; do
        gridlab check "$problem" "$published/$problem.cpp" --time-factor 9
    done
}

@test "each typical mistake in trees is caught and shrunk" {
    expect_caught trees swaps-rows-and-columns 20 "$CAUSE swaps rows and columns"
    expect_caught trees assigns-in-summer 20 "$CAUSE assigns in summer"
    expect_caught trees overflows-an-array 60 'crash: ended by signal 6'
    expect_caught trees 256-ages 200 "$CAUSE loses trees that reach the age of 256"
    expect_caught trees prints-debug-lines 20 'wrong answer: the right answer is there'
}

@test "each typical mistake in firestorm is caught and shrunk" {
    expect_caught firestorm melts-cell-by-cell 20 "$CAUSE melts cell by cell"
    expect_caught firestorm melts-below-zero 20 "$CAUSE lets the ice go below zero"
    expect_caught firestorm starts-on-no-ice 20 "$CAUSE starts a blob on a cell without ice"
    expect_caught firestorm misses-lone-cells 20 "$CAUSE counts a lone cell"
    expect_caught firestorm skips-level-zero 20 "$CAUSE skips the melt when L is 0"
    expect_caught firestorm moves-quadrants-unturned 20 "$CAUSE follows CodeTree's rule"
}

@test "each typical mistake in tanks is caught and shrunk" {
    expect_caught tanks minimum-changes 20 'likely cause: it lets the minimum change'
    expect_caught tanks folds-eight-tanks 20 "$CAUSE has a fold that is right only for N = 8"
    expect_caught tanks rolls-one-too-few 20 "$CAUSE stops the roll one move early"
    expect_caught tanks rolls-one-too-many 20 "$CAUSE stops the roll one move late"
}

@test "bad behaviour gets its verdict, and leaves nothing" {
    echo 'int main(void) { for (;;) {} }' >loop.c
    run -1 gridlab check trees loop.c
    assert_output --partial 'does not end'

    run -1 gridlab check tanks yes
    assert_output --partial 'wrong answer: stopped at the limit on output'

    cat >hog.c <<'END'
#include <stdlib.h>
int main(void) {
    for (;;) *(volatile char *)malloc(2000) = 1;
}
END
    run -1 gridlab check trees hog.c --time-factor 9
    assert_output --partial 'out of memory: stopped at'

    run -1 gridlab check tanks true
    assert_output --partial $'actual output:\n  (nothing)'

    run -0 gridlab check tanks "sh -c '$DETACH sleep 1000 & gridlab-solve tanks'" --cases 3
    assert_output --partial 'left a child process'

    write_edited late.c trees.c 'if (years == 960) while (clock() < 0.35 * CLOCKS_PER_SEC) {}'
    sed -i '1i #include <time.h>' late.c
    run -0 gridlab check trees late.c --cases 0 --time-factor 9
    assert_output --partial 'warning: that time is over'
    assert_nothing_left
}

@test "what cannot be run or saved is named, and leaves nothing" {
    echo 'int main( {' >bad.cpp
    run -1 gridlab check tanks bad.cpp
    assert_output --partial 'does not compile'

    run -2 gridlab check tanks missing.cpp
    assert_output --partial 'neither a file nor a command'

    printf '#!/bin/sh\r\n' >from-windows
    chmod +x from-windows
    run -2 gridlab check tanks from-windows
    assert_output --partial 'Windows line endings'

    run -2 gridlab check tanks true -o bad.cpp
    assert_output --partial 'bad.cpp exists'
    assert_nothing_left
}
