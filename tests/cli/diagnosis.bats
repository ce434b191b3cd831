# What check says of a failure: its cause, its line, and whether it is one of time.
# bats file_tags=thorough,long
load ../support/cli
load ../support/programs

FEW=(--cases 30)
# This counts the cells of the trees' field that are planted.
COUNTS_CELLS='int cells = 0; for (int i = 0; i < 144; i++) cells += oldest[i / 12][i % 12] > 0;'

# check STATUS ARGUMENT...: runs gridlab check, and keeps the last line's end in the output.
check() {
    run "-$1" --keep-empty-lines gridlab check "${@:2}"
}

# check_tanks_with STATUS CODE: checks a solution that runs CODE before it prints its answer.
check_tanks_with() {
    write_edited a.c tanks.c "$2"
    check "$1" tanks a.c "${FEW[@]}"
}

# write_trees CODE [MISTAKE]: a.c, a solution of trees that runs CODE.
write_trees() {
    write_edited a.c trees.c "$1"
    prepend a.c "#define MISTAKE \"${2:-}\"" '#include <time.h>' '#include <unistd.h>'
}

# burn SECONDS: prints code that takes that much CPU time.
burn() {
    echo "for (clock_t end = clock() + $1 * CLOCKS_PER_SEC; clock() < end;) {}"
}

# assert_habit EDIT CAUSE: sed makes the EDIT in a right solution.
assert_habit() {
    write_edited a.c tanks.c
    sed -i "$1" a.c
    check 1 tanks a.c "${FEW[@]}"
    assert_output --partial $'\n'"likely cause: it $2"
}

@test "a habit of input or output is named" {
    assert_habit 's/count = next_number()/freopen("input.txt", "r", stdin); &/' 'never reads standard input'
    assert_habit 's/count = next_number()/next_number(); &/' 'reads a count of tests first.'
    assert_habit 's/count = next_number()/next_number(); &/; s/printf("/&#1 /' \
        'reads a count of tests first, and prints #1'
    assert_habit 's/printf("/&#1 /' 'prints #1 before the answer'
    assert_habit 's/return 0/return 1/' 'ends with an exit status other than 0'
    assert_habit /printf/d 'never prints.'
}

@test "a failed import is no habit" {
    need_tool python3
    echo 'import absent' >a.py
    check 1 tanks a.py "${FEW[@]}"
    refute_output --partial 'likely cause'
}

@test "characters that cannot be seen are shown and named" {
    check_tanks_with 1 'putchar(0);'
    assert_output --partial 'wrong answer: its output has a null byte (\x00)
likely cause: it prints characters that cannot be seen.'
    assert_output --partial $'actual output:\n  \\x000\n'
    check_tanks_with 1 'fputs("\uFEFF", stdout);'
    assert_output --partial $'its output has a byte-order mark (\\uFEFF)\n'
}

@test "silence on some inputs is no habit" {
    check_tanks_with 1 'if (count > 4) return 0;'
    assert_output --partial $'wrong answer: it printed nothing\n'
    refute_output --partial 'never prints'
}

@test "silence after an exception is no habit" {
    need_tool python3
    cat >a.py <<'END'
import threading
def main():
    input()
    [][1]
threading.Thread(target=main).start()
END
    check 1 tanks a.py --cases 0
    assert_output --partial $'wrong answer: it printed nothing\na.py:4: IndexError: list index'
}

@test "no cause is named unless it accounts for every output" {
    check_tanks_with 1 'rounds += count == 8;'
    refute_output --partial 'likely cause'
    check_tanks_with 1 'rounds++;'
    assert_output --partial 'likely cause: it counts one round too many'
    # This is the same mistake, but for the last inputs to be tried.
    check_tanks_with 1 'rounds += count < 100;'
    refute_output --partial 'likely cause'
}

# assert_needs_codetree ARGUMENT...: that command of gridlab passes only under Codetree's rules.
assert_needs_codetree() {
    run -1 gridlab "$@"
    run -0 gridlab "$@" --rules codetree
}

@test "Codetree's rules hold wherever a program is judged" {
    write_solution tree.c firestorm moves-quadrants-unturned
    write_solution boj.c firestorm
    check 1 firestorm tree.c "${FEW[@]}"
    assert_output --partial 'add --rules codetree'
    check 0 firestorm tree.c --rules codetree "${FEW[@]}"
    assert_output --partial passed
    check 1 firestorm boj.c --rules codetree "${FEW[@]}"
    assert_output --partial "likely cause: it follows BOJ's rule"

    echo 2 1 0 0 0 0 1 1 1 0 0 1 0 0 0 0 0 0 2 >a.in
    assert_needs_codetree bench --problem firestorm --program tree.c --input a.in --rounds 2
    assert_needs_codetree diff firestorm tree.c tree.c --input a.in --max-seconds 0.1
    assert_needs_codetree explain firestorm tree.c --input a.in

    # A hunt that is over after one run checks that run's input, which is the saved case of this
    # shape. The two rules differ on it.
    local hunt=(gridlab hunt firestorm --maximize time --size 4 --steps 7 --seconds 0.001
        --program "sh -c 'sleep 0.01; exec ./tree'")
    cc -w tree.c -o tree
    run -1 "${hunt[@]}"
    assert_output --partial 'wrong answer'
    run -0 "${hunt[@]}" --rules codetree

    check 2 firestorm --rules codetree
    assert_output --partial "the variants follow BOJ's"
}

# assert_fault FILE CODE VERDICT MESSAGE: the message stands with the number and the text of the line.
assert_fault() {
    write_edited "$1" tanks.c "$2"
    check 1 tanks "$1" --time-factor 0.2 "${FEW[@]}"
    assert_output --regexp "^$3"
    assert_output --partial $'\n'"$1:$(line_of_edit tanks.c): $4"$'\n'"    $2"$'\n'
}

@test "a bad access fails with its line" {
    assert_fault a.c 'static int spare[9][7]; spare[0][count > 8 ? 7 : 0] = 1;' \
        'undefined behaviour' "index 7 out of bounds for type 'int [7]'"
    assert_equal "$(head -n 1 tanks-failing.in)" '12 0'
    assert_fault a.c '*(volatile int *)(size_t)count = 1;' crash 'access through a bad pointer or index'
}

@test "a missing return fails with its line" {
    write_edited a.c tanks.c 'rounds = same(rounds) > 99 ? 99 : rounds;'
    prepend a.c 'static int same(int a) { a = a; }'
    check 1 tanks a.c "${FEW[@]}"
    assert_output --partial $'luck\na.c:1: the function ends here without a return'

    # The optimizer takes the one return for certain, so the answers stay right.
    assert_fault a.cpp \
        'struct A { static int f(int a) { if (a < 0) return 1; } }; volatile int n = count; A::f(n);' \
        'undefined behaviour' 'this function can end without a return'
}

@test "a solver runs under the sanitizers too" {
    write_example_solver a.c 'static int a[2][9]; a[0][input->count > 8 ? 9 : 0] = 1;'
    check 1 tanks a.c "${FEW[@]}"
    assert_output --partial 'index 9 out of bounds'
}

@test "a harmless missing return or inline hides nothing" {
    write_edited a.c tanks.c 'unused(); volatile int most = 2147483647; most += twice(count);'
    prepend a.c 'int unused(void) {} inline int twice(int a) { return 2 * a; }'
    check 0 tanks a.c "${FEW[@]}"
    assert_output --partial ': signed integer overflow'
}

@test "what is no fault passes" {
    check_tanks_with 0 \
        'int unused(void) { fish[0]++; } unused(); volatile void *leak = malloc(9); int none[count / 999];'
    refute_output --partial return

    check_tanks_with 0 'volatile int most = 2147483647; most += count;'
    assert_output --partial ': signed integer overflow'

    write_edited a.cpp tanks.c 'static int a[4][4]; std::fill(&a[0][0], &a[4][0], 1);'
    prepend a.cpp '#include <algorithm>'
    check 0 tanks a.cpp "${FEW[@]}"

    check_tanks_with 0 'for (int i = 0; count == 100 && i < 20; i++) fprintf(stderr, "%1048576d", i);'
    assert_output --partial 'note: it writes up to 20.0 MiB on standard error'
}

@test "shared memory counts once" {
    cat >share.c <<'END'
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
int main(void) {
    volatile char *held = malloc(300 << 20);
    memset((char *)held, 1, 300 << 20);
    for (int i = 0; i < 3; i++)
        if (fork() == 0) { usleep(300000); _exit(held[i] - 1); }
    while (wait(0) > 0) {}
    execlp("gridlab-solve", "gridlab-solve", "trees", (char *)0);
}
END
    gridlab gen trees --size 2 >a.in
    run -0 gridlab bench --problem trees --program share.c --input a.in --rounds 1
    assert_line --regexp ',share\.c,.*,ok,'
}

@test "waiting is not slowness" {
    write_trees 'if (years == 960) usleep(1200000);'
    check 0 trees a.c --cases 0
    assert_output --partial passed
}

# Only the family `dense` plants all hundred cells. The other inputs of a thousand years come to over
# three seconds before it.
@test "every input is played whole, however long the others took" {
    write_trees "$COUNTS_CELLS
        if (cells == 100 && years > 100) abort();
        if (side > 1 && cells < 100 && years == 1000) $(burn 0.25)"
    check 1 trees a.c --cases 0 --time-factor 9
    assert_output --partial 'Found on gridlab gen trees --family dense --size 10'
}

@test "Python too plays every input whole" {
    need_tool python3
    local checksum
    checksum=$(gridlab gen firestorm --family snake --size 6 | cksum)
    cat >a.py <<END
import subprocess, sys
def run(*command): return subprocess.check_output(command, input=text, text=True)
text = sys.stdin.read()
is_snake = run('cksum').startswith('${checksum% *} ')
print('1 1' if is_snake else run('$BUILD/bin/gridlab-solve', 'firestorm'))
END
    check 1 firestorm a.py --cases 0 --no-sandbox
    assert_output --partial 'Found on gridlab gen firestorm --family snake --size 6'
}

# The read past an array changes no answer, and comes only on a full field after a hundred years.
@test "on request, the sanitizers too play inputs whole" {
    write_trees "$COUNTS_CELLS
        volatile int few[4] = {0}, past = 4;
        if (cells == 100 && years > 100) past = few[past];"
    check 0 trees a.c --cases 0 --time-factor 9
    assert_output --partial passed
    check 1 trees a.c --cases 0 --time-factor 9 --whole-inputs
    assert_output --partial 'undefined behaviour'
}

@test "a slow solver is not said to keep state" {
    write_example_solver a.c "if (input->count == 100) $(burn 0.06)"
    prepend a.c '#include <time.h>'
    check 0 tanks a.c --cases 0 --time-factor 0.1
    assert_output --partial passed
}

@test "wrong comes before slow" {
    write_trees "if (side * side * years > 20000) $(burn 100)" swaps-rows-and-columns
    check 1 trees a.c
    assert_line --index 0 'wrong answer'
    assert_line --index 1 --regexp '^likely cause: it swaps rows and columns'
}

@test "a slow program learns how far over it is, and where" {
    write_trees "if (side == 10) $(burn 'years / 2000.0')"
    check 1 trees a.c --time-factor 1 --cases 0
    assert_line --index 0 --regexp \
        "^too slow: it takes [0-9]+ ms of CPU time, [0-9]\.[0-9] times the judge's limit of 300 ms$"
    assert_line --index 1 --regexp '^It was right on all [0-9]{2} other inputs'
    assert_output --partial $'% of the time\n    if (side == 10) for (clock_t'
    refute_output --partial -- --trace
}

@test "an endless loop is shrunk, even if only large inputs show it" {
    write_trees 'for (volatile int stuck = side > 7; stuck;) {}'
    check 1 trees a.c --cases 0
    assert_output --regexp '^does not end: '
    assert_output --partial $'% of the time\n    for (volatile int stuck'
    assert_output --partial $'smallest failing input:\n  8 1 1\n'
}

@test "the tiny input tells slow from endless" {
    write_trees 'while (side == 10 && years > 9) {}'
    check 1 trees a.c --cases 0 --time-factor 0.3
    assert_output --partial 'does not end: '
    write_trees 'while (side == 10 && years > 10) {}'
    check 1 trees a.c --cases 0 --time-factor 0.3
    assert_output --partial 'too slow: it takes over'
}

@test "Python gets the statement's limit, and the end of its trace" {
    need_tool python3
    echo 'import os; os.execlp("gridlab-solve", "a", "trees")' >a.py
    check 0 trees a.py --cases 0
    assert_output --partial "(judge's limit 1.30 s)"

    cat >deep.py <<'END'
input()
def down(): up()
def up(): down()
down()
END
    check 1 tanks deep.py --cases 0
    assert_output --partial $'  RecursionError: maximum recursion depth exceeded\n\n'
}

@test "the end of a long output is shown" {
    check_tanks_with 1 'for (int i = 0; i < 40; i++) puts("debug"); rounds += 70;'
    assert_output --partial $'  debug\n  70\n'
}
