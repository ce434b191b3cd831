# A user's own problem: bare files, and folders. The programs are shell scripts, which need no
# compiler.
# shellcheck disable=SC2016 # The variables in single quotes belong to those scripts.
load ../support/cli
load ../support/programs

SUM="awk '{ s += \$1 } END { print s + 0 }'"
SUM_BUT_SEVEN="awk '\$1 != 7 { s += \$1 } END { print s + 0 }'"
REFERENCE=('[problem]' 'reference = right')
COUNTING=('[counting]' 'generate = gen.sh {size} {from}' 'sizes = 5, 50' 'from = -1')
BENCH=(gridlab bench --rounds 1 --problem p)

# write_suite LINE...
write_suite() {
    printf '%s\n' "$@" >p/problem.suite
}

# write_sums LINE...: the folder p, which sums `size` numbers. The lines are those of its suite.
write_sums() {
    write_script p/gen.sh 'seq "$2" $(($1 + $2 - 1))'
    write_script p/variants/right.sh "$SUM"
    write_suite "$@"
}

@test "diff needs no problem" {
    printf 'a\0b -1' >in
    write_script old 'cat'
    write_script same 'cat; echo'
    write_script other 'tr b c'
    write_script broken 'echo no luck >&2; exit 3'

    run -0 gridlab diff old same --input in --max-seconds 0.1 --margin 50
    assert_output --partial 'gridlab explain old same --input in'
    run -1 gridlab diff old other --input in
    assert_output --partial "gave 'a\x00c -1' where OLD's output is 'a\x00b -1'"
    run -1 gridlab diff broken old --input in
    assert_output --partial "broken: ended with exit status 3, and said 'no luck'"
    run -1 gridlab explain old other --input in
    assert_output --partial 'other: wrong answer'
    run -2 gridlab diff old same
    assert_output --partial "'old' reads the terminal, so it cannot be timed. Give it a file with --input"
    assert_nothing_left
}

@test "check gives each variant a row, and a wrong one a small input" {
    write_sums "${REFERENCE[@]}" "${COUNTING[@]}"
    write_script p/variants/seven/main.sh "$SUM_BUT_SEVEN"
    echo 'no program' >p/variants/notes.txt

    run -1 gridlab check p --format csv
    assert_output --partial 'program,verdict,expected,'
    assert_output --partial 'right,passed,passed,'
    assert_output --partial \
        "seven,wrong answer,passed,\"gave '20' where the answer is '27', on the input of 'gen.sh 9 -1'"
    run -0 xargs <seven-failing.in
    assert_output -- '-1 0 1 2 3 4 5 6 7'

    run -0 gridlab check p right
    assert_output --partial 'passed: 2 inputs'
    echo 1 >one
    run -0 gridlab check p --input one
    assert_output --partial '2 of 2 passed, on 1 input.'
}

@test "check inside the folder saves the failing input elsewhere" {
    write_sums "${REFERENCE[@]}" "${COUNTING[@]}"
    write_script p/variants/seven/main.sh "$SUM_BUT_SEVEN"
    mkdir kept
    find p | sort >before
    run -1 env --chdir p TMPDIR="$PWD/kept" gridlab check .
    find p | sort | diff before -
    assert test -s kept/*/seven-failing.in
}

@test "a wrong variant is never timed" {
    write_sums "${REFERENCE[@]}" 'unit = numbers' "${COUNTING[@]}"
    write_script p/variants/seven.sh "$SUM_BUT_SEVEN"
    run -1 "${BENCH[@]}" -o r.csv
    assert_output --partial 'seven on counting/50: wrong'
    run -0 gridlab compare r.csv
    assert_output --partial '50 numbers'
    refute_output --partial cell
    refute_output --partial step
    run -0 grep counting/50,seven, r.csv
    assert_equal "${#lines[@]}" 1
    assert_output --partial ,wrong,
}

@test "variants that disagree are not blamed" {
    write_sums "${COUNTING[@]}"
    write_script p/variants/a-seven.sh "$SUM_BUT_SEVEN"
    run -1 gridlab check p
    assert_output --partial "on the input of 'gen.sh 9 -1', right gave '27' where that of a-seven is '20'"
    refute_output --partial wrong
    run -1 --separate-stderr gridlab check p --format csv
    run -0 grep --count ,disagreement, <<<"$output"
    assert_output 2
    run -1 "${BENCH[@]}" -o r.csv
    assert_output --partial 'the variants disagree'
    run -1 grep counting/50 r.csv
}

@test "saved pairs are workloads, and stay secret" {
    local folder='내 문제'
    write_script "$folder/variants/copy.sh" 'cat'
    mkdir "$folder/data" "$folder/test"
    printf '\0 -1' | tee "$folder/data/a.in" >"$folder/data/a.out"
    echo 2 | tee "$folder/test/b.in" >"$folder/test/b.ans"
    echo 3 | tee "$folder/c.in" >"$folder/c.out"
    run -0 gridlab check "$folder"
    assert_output --partial 'on 3 inputs'
    run -0 gridlab bench --problem "$folder" --rounds 1 -o r.csv
    assert_output --partial test/b.in

    write_script peek "cat \"$PWD/$folder/c.out\""
    run -1 gridlab check "$folder" peek --input "$folder/c.in"
    assert_output --partial 'the sandbox refused it'
    run -0 gridlab check "$folder" peek --input "$folder/c.in" --no-sandbox
    assert_output --partial passed

    echo 5 >"$folder/test/b.ans"
    run -1 gridlab check "$folder"
    assert_output --partial "gave '2' where the answer is '5'"
}

@test "a tolerance or a checker decides" {
    write_script p/variants/near.sh 'echo 1000.0005'
    echo >p/a.in
    echo 1e3 >p/a.out
    run -1 gridlab check p
    write_suite '[problem]' 'tolerance = 1e-6'
    run -0 gridlab check p
    write_suite '[problem]' 'tolerance = 1e-7'
    run -1 gridlab check p

    write_suite '[problem]' 'checker = check.sh'
    write_script p/check.sh 'test -f "$1" && grep -q 0005 "$2" && grep -q 1e3 "$3"'
    run -0 gridlab check p
    write_script p/check.sh 'cmp -s "$2" "$3" && exit; echo too far >&2; exit 1'
    run -1 gridlab check p
    assert_output --partial 'refused by the checker: too far'
    write_script p/check.sh 'exit 3'
    run -2 gridlab check p
    assert_output --partial 'the checker check.sh failed on p/a.in'
    write_script p/check.sh "echo 'Traceback (most recent call last):' >&2; exit 1"
    run -2 gridlab check p
    assert_output --partial 'the checker check.sh failed'
}

@test "a reference or a generator that fails is named" {
    write_sums "${REFERENCE[@]}" "${COUNTING[@]}"
    write_script p/variants/right.sh 'exit 4'
    run -2 "${BENCH[@]}"
    assert_output --partial "the reference right failed on the input of 'gen.sh 5 -1'"
    write_script p/gen.sh 'exit 5'
    run -2 gridlab gen p
    assert_output --partial "the generator gen.sh failed on the input of 'gen.sh 50 -1'"
}

@test "the limits on time and output stop a variant" {
    write_sums "${REFERENCE[@]}" 'time_limit = 0.2' "${COUNTING[@]}"
    write_script endless 'while :; do :; done'
    run -1 gridlab check p endless
    assert_output --partial 'times the limit of 200 ms'
    write_suite "${REFERENCE[@]}" "${COUNTING[@]}"
    run -1 gridlab check p yes
    assert_output --partial 'limit on output, which is 256'
}

# check_and_assert_cached COUNT: that many inputs and answers are then in the cache.
check_and_assert_cached() {
    run -0 gridlab check p mine
    assert_equal "$(find cache/gridlab -name output | wc -l)" "$1"
}

# Making an entry, even one that is there already, changes the time of the cache's folder.
@test "nothing is generated twice" {
    write_sums "${REFERENCE[@]}" "${COUNTING[@]}"
    write_script p/gen.sh 'seq $1'
    write_script mine "$SUM"
    check_and_assert_cached 4
    local changed
    changed=$(stat -c %y cache/gridlab)
    check_and_assert_cached 4
    assert_equal "$(stat -c %y cache/gridlab)" "$changed"
    write_script p/gen.sh 'seq 1 $1'
    check_and_assert_cached 6
}

# assert_mistake MESSAGE LINE...: a suite of those lines is refused with that message.
assert_mistake() {
    write_suite "${@:2}"
    run -2 gridlab list p
    assert_output --partial "$1"
}

@test "a mistake in the suite is named with its line" {
    write_sums
    assert_mistake "p/problem.suite:2: [problem]: 'reference' must be a variant or a file" \
        '[problem]' 'reference = rihgt'
    assert_mistake "p/problem.suite:3: [problem]: unknown key 'timelimit'; choose from: reference, time_limit" \
        '[problem]' '' 'timelimit = 2'
    assert_mistake "p/problem.suite:2: [w]: 'generate' has {n}, so a line must give" \
        '[w]' 'generate = gen.sh {n}'
    assert_mistake "p/problem.suite:3: [w]: 'sizes' needs {size}" \
        '[w]' 'generate = gen.sh' 'sizes = 3'
    assert_mistake "p/problem.suite:2: [w]: 'generate' must start with a file in p" \
        '[w]' 'generate = gne.sh'
    assert_mistake "p/problem.suite:2: [w]: 'generate' has a '|', but no shell" \
        '[w]' 'generate = gen.sh | sort'
    assert_mistake "p/problem.suite:1: [w]: a workload needs 'generate" \
        '[w]' 'sizes = 3'
    assert_mistake "p/problem.suite:5: [counting]: unknown variant 'left'; choose from: right" \
        "${COUNTING[@]}" 'variants = left'
    assert_mistake "A parameter must stand in braces in 'generate'" \
        '[w]' 'generate = gen.sh' 'n = 3'
}

@test "gen, list and suites take a folder" {
    write_sums "${REFERENCE[@]}" "${COUNTING[@]}" '[echo]' 'generate = printf %s/ {word}' 'word = $(id); *'
    run -0 --keep-empty-lines gridlab gen p --size 2 --set from=8
    assert_output $'8\n9\n'
    run -0 --keep-empty-lines gridlab gen p --family echo
    assert_output '$(id); */'
    run -2 gridlab gen p --set to=1
    assert_output --partial 'it takes: size, from'
    run -0 gridlab list p
    assert_output --partial 'sizes = 5, 50'

    cat >s <<'END'
[suite]
format = 1
rounds = 1
[w]
problem = p
sizes = 3
from = 1, 2
END
    run -0 gridlab bench --suite s -o r.csv
    assert_output --partial w/from=2

    mv p trees
    run -0 gridlab list ./trees --names
    assert_output right
    run -0 gridlab list trees --names
    assert_output --partial age-buckets
}

@test "hunt searches the parameters" {
    write_script p/variants/nap.sh 'read -r seconds _; sleep "$seconds"'
    write_suite '[w]' 'generate = echo {nap} {seed}' 'nap = 0, 0.1, 0.001'
    run -0 gridlab hunt p --maximize time --variant nap --tries 3 -o worst
    grep '^0\.1 ' worst
}

@test "grade keeps the variants from the class" {
    write_sums '[problem]' 'reference = real' "${COUNTING[@]}" '[more]' 'generate = gen.c'
    cat >p/variants/real.c <<'END'
#include <stdio.h>
int main(void) {
    long sum = 0, number;
    while (scanf("%ld", &number) == 1) sum += number;
    printf("%ld\n", sum);
}
END
    echo '#include "shared.c"' >p/gen.c
    cat >p/shared.c <<'END'
#include <stdio.h>
int main(void) { puts("4"); }
END
    write_file class/thief.c <<<'#include "../p/variants/real.c"'
    write_script honest "$SUM"
    run -1 gridlab grade p class honest --format csv
    assert_output --partial 1,honest,passed
    assert_output --partial 'class/thief.c,does not compile'
}

@test "the timer follows the variants" {
    write_file p/variants/sum.c <<<'int twice(int n) { return n + n; }'
    echo 21 >p/a.in
    echo 42 >p/a.out
    cat >p/harness.c <<'END'
#include <stdio.h>
#include <stdlib.h>
int twice(int);
void *gridlab_prepare(const char *input, size_t size) {
    int *n = malloc(sizeof *n);
    *n = atoi(input);
    return n;
}
void gridlab_work(void *n) { *(int *)n = twice(*(int *)n); }
void gridlab_finish(void *n, FILE *out) {
    fprintf(out, "%d", *(int *)n);
    free(n);
}
END
    run -0 "${BENCH[@]}"
    assert_output --partial ,kernel,
    write_script p/variants/whole.sh 'echo 42'
    run -0 "${BENCH[@]}"
    assert_output --partial ,process,
}
