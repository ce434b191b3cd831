# The rules of the package format: which verdicts are expected, how the time limit is derived, and
# when inputs count as valid. The problem is to double a number.
# bats file_tags=thorough
load ../support/cli
load ../support/programs
load ../support/results

RULES=submissions/submissions.yaml
DOUBLES='print(2 * int(input()))'

# write_python PATH LINE...: a submission. CPython starts sooner than PyPy does.
write_python() {
    package_file "submissions/$1" '#!/usr/bin/env cpython' "${@:2}"
}

# write_settings LINE...
write_settings() {
    package_file problem.yaml 'problem_format_version: 2025-09' "$@"
}

setup() {
    enter_empty_folder
    write_settings 'limits: {time_limit: 5}'
    package_file data/sample/1.in 1
    package_file data/sample/1.ans 2
    package_file data/secret/2.in 2
    package_file data/secret/2.ans 4
    write_python accepted/right.py "$DOUBLES"
}

@test "a glob adds to its folder's rule, and only the folder's own key replaces it" {
    write_python accepted/four.py 'print(4)'
    package_file "$RULES" "'*': {permitted: [AC, WA, TLE]}"
    run -1 gridlab check p --format csv
    assert_line --partial 'accepted/four.py,wrong answer,accepted,no,'

    package_file "$RULES" 'accepted/right.py: {permitted: [AC]}' 'accepted/: {permitted: [AC, WA]}'
    run -0 gridlab check p --format csv
    assert_line --partial 'accepted/four.py,wrong answer,partly accepted,yes,'
    assert_line --partial 'accepted/right.py,accepted,accepted,yes,'

    package_file "$RULES" 'accepted/four.py: {permitted: [WA]}'
    run -1 gridlab check p
    assert_output --partial 'no verdict can meet both the folder of accepted/four.py and its rules'
}

@test "each rule's required verdict must occur" {
    write_python rejected/both.py 'assert input() == "1"' 'print(0)'
    write_python rejected/crashes.py 'assert False'
    package_file "$RULES" "'rejected/*': {required: [WA]}" "'*/{both, crashes}.py': {required: [RTE]}"
    run -1 gridlab check p --format csv
    assert_line --partial 'rejected/both.py,wrong answer,wrong answer and crash,yes,'
    assert_line --partial 'rejected/crashes.py,crash,wrong answer and crash,no,'
}

@test "a folder with an unknown name states no verdict" {
    write_python wrong-answer/right.py "$DOUBLES"
    run -0 gridlab check p
    unwrap_output
    assert_output --partial 'the name of submissions/wrong-answer states no verdict'
    assert_output --partial '1 of 1 submission got the stated verdict, on 2 cases; none is stated for 1 more.'
    run -0 gridlab check p --format csv
    assert_line --partial 'wrong-answer/right.py,accepted,not stated,,'
}

# limit_of_check [PROGRAM]: prints the time limit in milliseconds.
limit_of_check() {
    gridlab check p "$@" --format csv | awk -F, 'NR == 2 { print $(NF - 1) / 1e6 }'
}

@test "every submission that must finish in time bounds a derived limit" {
    rm -r p/data/secret
    write_settings 'limits: {time_resolution: 0.4}'
    write_python wrong_answer/slow.py 'import time' 'while time.process_time() < 0.5: pass'
    assert_between "$(limit_of_check)" 1200
    assert_between "$(limit_of_check right.py)" 1200

    package_file "$RULES" 'wrong_answer: {use_for_time_limit: false}'
    assert_between "$(limit_of_check right.py)" 400 800

    package_file "$RULES" 'wrong_answer: {use_for_time_limit: never}'
    run -2 gridlab check p
    assert_output --partial "submissions.yaml:1: 'use_for_time_limit' takes true, false, lower or upper"

    # The legacy format goes by the accepted submissions alone.
    rm "p/$RULES"
    package_file problem.yaml 'limits: {time_resolution: 0.4, time_multiplier: 2}'
    assert_between "$(limit_of_check right.py)" 400 800
}

@test "a validator that does not build fails the check" {
    package_script input_validators/any.sh 'exit 42'
    package_script input_validators/broken/build 'echo no compiler >&2; exit 1'
    run -2 gridlab check p
    assert_output --partial 'the validator input_validators/broken does not'
    assert_output --partial 'no compiler'
}

@test "inputs are not called valid while a validator cannot run" {
    package_script input_validators/any.sh 'exit 42'
    package_file input_validators/format.ctd 'INT(1, 50) NEWLINE'
    run -0 gridlab check p
    unwrap_output
    assert_output --partial 'The inputs were only partly validated'
    refute_output --partial 'Every input is valid'
}

@test "an accepted submission that fails a case is not raced, and the report opens with it" {
    # The case that it fails is not the one that is raced, and it would win on that one.
    write_python accepted/right.py 'import time' 'n = int(input())' \
        'while time.process_time() < 0.15 * (n - 1): pass' 'print(2 * n)'
    write_python accepted/four.py 'import time' 'n = int(input())' \
        'while time.process_time() < 0.08 * (n - 1): pass' 'print(4)'
    run -1 gridlab run p -o out
    assert_output --partial 'four.py fails a case, so it is not raced'
    assert_file_contains out/results.csv ,right.py,
    refute_file_contains out/results.csv four.py
    run -0 grep --max-count 1 --only-matching '<h[23].*' out/report.html
    assert_output --partial 'accepted/four.py misses its stated verdict'

    run -0 gridlab bench --problem p --rounds 1 -o bench.csv
    refute_file_contains bench.csv four.py

    package_file data/sample/1.ans 3
    run -1 gridlab bench --problem p --rounds 1 -o -
    assert_output --partial 'every accepted submission of p fails a case'
}

@test "a glob with an unclosed brace matches nothing" {
    package_file "$RULES" "'accepted/{right': {permitted: [WA], required: [WA]}"
    run -0 gridlab check p
    refute_output --partial GLib
}
