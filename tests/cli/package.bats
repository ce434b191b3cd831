# check, run and hunt on contest packages. The problem is to double a number.
# bats file_tags=thorough,long
load ../support/cli
load ../support/programs
load ../support/results

GENERATORS=generators/generators.yaml
NEW_FORMAT='problem_format_version: 2025-09'
DOUBLES='printf("%ld\n", 2 * n);'
SPINS='for (volatile int spin = 1; spin;) {}'
# This takes about n milliseconds of CPU time on any machine.
TAKES_N_MS='while (clock() < n * (CLOCKS_PER_SEC / 1000)) {}'

# write_program PATH CODE: a program that reads n, and runs CODE at its line 5.
write_program() {
    write_file "$1" <<END
#include <stdio.h>
#include <time.h>
int main(void) {
long n; scanf("%ld", &n);
$2
}
END
}

# write_submission PATH CODE
write_submission() {
    write_program "p/submissions/$1" "$2"
}

# write_doubling [LINE...]: the package p. The lines are those of its problem.yaml.
write_doubling() {
    package_file problem.yaml "$@" </dev/null
    package_file data/sample/1.in 1
    package_file data/sample/1.ans 2
    package_script generators/echo.sh <<'END'
echo $2
END
    package_file "$GENERATORS" <<'END'
solution: /submissions/accepted/right.c
data:
  secret:
    data:
      - small: echo.sh --n 5
      - large: echo.sh --n 20
END
    package_script input_validators/range.sh <<'END'
read n
[ $n -ge 1 ] && [ $n -le ${1:-50} ] && exit 42
echo "$n is out of range" >&2
exit 43
END
    write_submission accepted/right.c "$DOUBLES"
}

# write_agreeing LINE FIRST SECOND: a package with two accepted submissions, whose cases have neither
# an answer nor a solution.
write_agreeing() {
    write_doubling "$1"
    sed -i /^solution/d "p/$GENERATORS"
    rm -r p/data p/submissions
    write_submission accepted/first.c "$2"
    write_submission accepted/second.c "$3"
}

@test "a legacy package holds each submission to its folder" {
    write_doubling 'limits: {memory: 64}'
    package_file .timelimit 0.2
    write_submission wrong_answer/off.c 'printf("%ld", n == 5 ? 0 : 2 * n);'
    write_submission time_limit_exceeded/slow.c "if (n == 20) $SPINS $DOUBLES"
    write_submission run_time_error/greedy.c \
        'static volatile char big[1 << 28]; for (int i = 0; i < 1 << 28; i += 999) big[i] = 1;'
    package_file submissions/accepted/a.hs 'main = pure ()'
    package_file submissions/accepted/old.py '#!/usr/bin/env python2' 'print 2'
    touch p/submissions/accepted/.gitkeep
    find p -printf '%p %T@\n' >before
    run -0 gridlab check p
    unwrap_output
    assert_output --partial '4 of 4 submissions got the stated verdict, on 3 cases; 2 more cannot'
    assert_output --partial 'Skipped: accepted/a.hs is in no language that gridlab has.'
    assert_output --partial 'Skipped: accepted/old.py is in Python 2'
    assert_output --partial 'The time limit is 0.2 s, as the package states. Limits from '
    assert_output --partial 'Every input is valid.'
    find p -printf '%p %T@\n' | diff before -

    mv p/submissions/wrong_answer/off.c p/submissions/accepted
    cp p/submissions/accepted/right.c p/submissions/time_limit_exceeded
    run -1 gridlab check p --format csv
    assert_output --partial \
        "accepted/off.c,wrong answer,accepted,no,\"gave '0' where the answer is '10', on secret/1-small\""
    assert_output --partial 'time_limit_exceeded/right.c,accepted,too slow,no,'
    assert_output --partial \
        'time_limit_exceeded/slow.c,too slow,too slow,yes,"takes over 400 ms on secret/2-large",400000000,yes,'

    sed -i /^solution/d "p/$GENERATORS"
    run -1 gridlab check p
    assert_output --partial 'disagree, and no reference says which is right: on secret/1-small'
    assert_nothing_left
}

@test "a submission stops once it is too slow on three cases" {
    write_doubling 'limits: {time_limit: 0.01, time_safety_margin: 100}'
    package_file "$GENERATORS" "data: {secret: {data: {n: {generate: 'echo.sh --n {count}0', count: 2..=5}}}}"
    write_submission time_limit_exceeded/slow.c "$TAKES_N_MS $DOUBLES"
    run -0 gridlab check p p/submissions/time_limit_exceeded/slow.c --format csv
    assert_output --partial ,yes,secret/n-4,10000000,

    write_submission accepted/slow.c "$TAKES_N_MS $DOUBLES"
    write_submission time_limit_exceeded/slow.c "n *= 2; if (n == 100) $TAKES_N_MS n /= 2; $DOUBLES"
    run -1 gridlab check p
    unwrap_output
    assert_output --partial 'No range of limits is known, since accepted/slow.c takes over '
}

@test "a new package has its own checker, groups and rules" {
    write_doubling "$NEW_FORMAT" 'constants: {factor: 2}' 'limits: {time_resolution: 0.25}'
    package_script output_validator/run <<'END'
read got
read wanted <"$2"
[ -s "$1" ] || exit 1
[ $got -ge $wanted ] && [ $got -le $((wanted + ${4:-0})) ] && exit 42
echo "$got is too far" >"$3judgemessage.txt"
exit 43
END
    package_file data/secret/test_group.yaml <<'END'
output_validator_args: ['1']
input_validator_args: {range: ['{{factor}}0']}
END
    package_file include/c/twice.h 'long twice(long n);'
    write_submission accepted/parts/main.c '#include "twice.h"
        printf("%ld\n", twice(n) + (n > 1));'
    package_file submissions/accepted/parts/twice.c 'long twice(long n) { return {{factor}} * n; }'
    rm p/submissions/accepted/right.c
    package_file generators/answer.py 'print(2 * int(input()))'
    sed -i 's|/submissions/.*|/generators/answer.py|' "p/$GENERATORS"
    write_submission other/plus.c 'printf("%ld\n", 2 * n + 1);'
    package_file submissions/submissions.yaml "'other/{plus,minus}*': {permitted: [AC, WA], required: [WA]}"
    run -0 gridlab check p --format csv
    assert_output --partial accepted/parts,accepted,accepted,yes,
    assert_output --partial \
        'wrong answer,wrong answer,yes,"was refused by the checker: 3 is too far, on sample/1"'
    assert_output --partial ,250000000,

    package_file data/secret/2-large.yaml "input_validator_args: ['19']"
    package_file data/secret/1-small.in 6
    run -1 gridlab check p
    unwrap_output
    assert_output --partial 'Invalid, and so not run: secret/2-large.'
    assert_output --partial '20 is out of range'
    assert_output --partial 'data/secret/1-small.in is not what generators.yaml makes'
    assert_output --partial '2 of 2 submissions got the stated verdict'
}

@test "accepted submissions agree within the package's tolerance" {
    write_agreeing 'validator_flags: float_tolerance 0.01' \
        'printf("Yes %ld\n", 2 * n);' 'printf("YES %ld.001\n", 2 * n);'
    run -0 gridlab check p
    unwrap_output
    assert_output --partial '2 of 2 submissions got the stated verdict'

    package_file problem.yaml 'validator_flags: float_tolerance 0.00001'
    run -1 gridlab check p
    unwrap_output
    assert_output --partial 'the variants disagree'
}

@test "an agreement is found again when the checker changes" {
    write_agreeing 'validation: custom' 'printf("%ld\n", 2 * n + 1);' "$DOUBLES"
    package_script output_validators/check.sh 'exit 42'
    run -0 gridlab check p
    unwrap_output
    assert_output --partial '2 of 2 submissions got the stated verdict'

    package_script output_validators/check.sh <<'END'
read got
read wanted <"$2"
[ $((got % 2)) = 0 ] && [ $got = $wanted ] && exit 42
exit 43
END
    run -1 gridlab check p --format csv
    assert_output --partial 'accepted/first.c,wrong answer,'
    assert_output --partial accepted/second.c,accepted,
}

# assert_checker_is_blamed BODY MESSAGE
assert_checker_is_blamed() {
    package_script output_validators/check.sh "$1"
    run -2 gridlab check p
    assert_output --partial 'the checker output_validators/check.sh failed on sample/1'
    assert_output --partial "$2"
    refute_output --partial right.c
}

@test "a checker or a generator that fails blames no submission" {
    write_doubling 'validation: custom'
    assert_checker_is_blamed 'kill -SEGV $$' 'ended by signal 11'
    assert_checker_is_blamed 'echo oops >&2; exit 1' $'exit status 1. It said:\noops'
    assert_checker_is_blamed 'exit 0' 'exit status 0, and not 42 or 43'

    package_script generators/echo.sh 'exit 5'
    run -2 gridlab check p
    assert_output --partial 'the generator generators/echo.sh failed on secret/'
    assert_nothing_left
}

@test "a subject is judged, and the sanitizers only warn" {
    write_doubling "$NEW_FORMAT" 'limits: {time_limit: 1}'
    rm -r p/input_validators
    package_file input_validators/format.ctd 'INT(1, 50) NEWLINE'
    write_program overflows.c "volatile int most = 2147483647; most = most + (int)n; $DOUBLES"
    run -0 gridlab check p overflows.c
    unwrap_output
    assert_output --partial 'warning: undefined behaviour at overflows.c:5'
    assert_output --partial 'The inputs were not'

    write_program peeks.c "if (fopen(\"$PWD/p/data/sample/1.ans\", \"r\")) $DOUBLES"
    run -1 gridlab check p peeks.c
    assert_output --partial 'the input of sample/1 is saved in p-failing.in'
    cmp p/data/sample/1.in p-failing.in
    run -0 gridlab check p peeks.c --no-sandbox

    # The name is that of a submission until a file has it.
    run -0 gridlab check p right.c
    echo x >right.c
    run -1 gridlab check p right.c
    assert_output --partial 'Differs: ./right.c does not compile'
}

# check_and_assert_builds COUNT: whatever is compiled gets a new entry in the cache.
check_and_assert_builds() {
    run -0 gridlab check p
    assert_equal "$(find "$XDG_CACHE_HOME" -name layout-0 | wc -l)" "$1"
}

@test "only an edited submission is built again" {
    write_doubling "$NEW_FORMAT" 'limits: {time_limit: 1}'
    write_submission accepted/second.c 'printf("%ld\n", n + n);'
    check_and_assert_builds 2
    check_and_assert_builds 2
    write_submission accepted/second.c 'printf("%ld\n", n << 1);'
    check_and_assert_builds 3
}

@test "run opens with the limits, and races the hardest case" {
    write_doubling "$NEW_FORMAT" 'limits: {time_limit: 0.1}'
    write_submission 'accepted/<b>.c' "$TAKES_N_MS $DOUBLES"
    write_submission time_limit_exceeded/slow.c "$SPINS"
    run -0 gridlab run p
    unwrap_output
    assert_output --partial 'ms to over 300 ms separate'
    assert [ -s p-results/verdicts.csv ]
    assert [ -s p-results/charts/time-limit.svg ]
    assert_equal "$(grep -o 'secret/[0-9]-[a-z]*' p-results/results.csv | sort | tail -n 1)" secret/2-large
    run -0 grep --max-count 1 class=question p-results/report.html
    assert_output --partial 'Which time limit suits p?'
    run -0 grep --after-context 12 'Expected: accepted' p-results/report.html
    assert_output --partial '<td>&lt;b&gt;.c'

    cp p-results/results.csv before
    run -0 gridlab run p -o p-results --resume
    cmp before p-results/results.csv

    write_submission time_limit_exceeded/slow.c "$DOUBLES"
    run -1 gridlab check p
    unwrap_output
    assert_output --partial 'No limit separates the accepted from the too slow'
}

# write_growth_suite LINE...
write_growth_suite() {
    printf '%s\n' '[growth]' "$@" >growth.suite
}

@test "a generator's size is swept" {
    write_doubling
    write_growth_suite 'generate = echo.sh --n {size}' 'sizes = 2, 50'
    run -0 gridlab bench --problem p --suite growth.suite --rounds 1 -o growth.csv
    grep --quiet --fixed-strings ,growth/50,right.c, growth.csv

    write_growth_suite 'generate = echo.sh --n {size}' 'sizes = 51'
    run -2 gridlab bench --problem p --suite growth.suite
    assert_output --partial "the input of 'echo.sh --n 51' is not valid"

    echo 1 >private
    write_growth_suite 'generate = cat private'
    run -2 gridlab bench --problem p --suite growth.suite
    assert_output --partial "'cat' is neither"
}

@test "a hunt finds a slower valid input, and the line that makes it" {
    write_doubling "$NEW_FORMAT" 'limits: {time_limit: 1}'
    package_file data/secret/test_group.yaml "input_validator_args: ['30']"
    # The line must keep the quotes of an argument.
    sed -i 's/--n [0-9]*/& "two words"/' "p/$GENERATORS"
    package_script generators/echo.sh <<'END'
[ "$3" = 'two words' ] && echo $2
END
    write_submission accepted/right.c "$TAKES_N_MS $DOUBLES"
    run -0 --separate-stderr gridlab hunt p --program p/submissions/accepted/right.c --tries 40 -o slow.in
    assert_output --partial 'Add this to generators.yaml, in the group of secret/'
    assert [ "$(<slow.in)" -gt 20 ]
    assert [ "$(<slow.in)" -le 30 ]
    echo "      ${lines[-1]}" >>"p/$GENERATORS"
    gridlab gen p --family secret/3-hunted | cmp - slow.in

    rm -r p/input_validators
    run -2 gridlab hunt p --program right.c
    assert_output --partial 'no case of p has a generator with a seed to change'
}
