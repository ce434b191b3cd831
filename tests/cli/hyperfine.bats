#!/usr/bin/env bats
# How hyperfine is called, and the versions of its JSON. Each stand-in runs the real hyperfine.

load ../support/cli.bash
load ../support/programs.bash
load ../support/results.bash

# pretend_hyperfine JSON: JSON is a format for printf, whose %s stands for the list of results. By
# those results, in version 2's form, every command took 3 s of user time and 4 s of system time.
pretend_hyperfine() {
    printf '%s' "$1" >format
    write_script tools/hyperfine <<'END'
PATH=${PATH#*:} hyperfine "$@" || exit
[ "$2" = --export-json ] || exit 0
unit=$(cat unit)
run="{\"time_wall_clock\": {\"value\": 9.0, \"unit\": \"$unit\"}, \"exit_code\": 0,
      \"time_user\": {\"value\": 3.0, \"unit\": \"$unit\"},
      \"time_system\": {\"value\": 4.0, \"unit\": \"$unit\"}}"
results=$(grep '"command"' "$3" | while read -r _; do echo ",{\"measurements\": [$run]}"; done)
printf "$(cat format)" "[${results#,}]" >"$3"
END
    echo second >unit
    PATH=$PWD/tools:$PATH
}

time_a_process() {
    printf '[suite]\nformat = 1\n[small]\nproblem = tanks\nfamily = random\nsizes = 8\nvariants = plan\ntimers = process\n' >s.suite
    gridlab bench --suite s.suite --rounds 1 -o r.csv
}

@test "the times of hyperfine 2 are read" {
    pretend_hyperfine '{"schema_version": 2, "results": %s}'
    time_a_process
    # The guard's own CPU time comes off the 7 s, and any sleep is added.
    assert_between "$(compared_columns r.csv median_ns variant=plan)" 6.95e9 7.05e9
}

@test "an unknown format is refused by its version" {
    pretend_hyperfine '{"schema_version": 3, "results": %s}'
    run -3 time_a_process
    assert_output --partial 'hyperfine writes version 3 of its JSON'
}

@test "times in an unknown unit are refused" {
    pretend_hyperfine '{"schema_version": 2, "results": %s}'
    echo millisecond >unit
    run -3 time_a_process
    assert_output --partial 'CPU time in seconds where version 2 of its JSON has it'
}

@test "a round of many runs is split over calls, since each run rewrites the whole export" {
    write_script tools/hyperfine <<'END'
[ "$2" != --export-json ] || echo $(($# - 5)) >>runs
PATH=${PATH#*:} exec hyperfine "$@"
END
    PATH=$PWD/tools:$PATH
    echo 1 | write_file p/1.in
    echo 6 >p/1.ans
    printf '[w]\nfiles = 1.in\nsample_seconds = 60\n' >p/problem.suite
    for number in {1..7}; do
        write_script "p/variants/v$number" 'echo 6'
    done
    gridlab bench --problem p --rounds 1 -o r.csv
    assert_between "$(awk '{ sum += $1 } END { print sum }' runs)" 288 1000
    assert_between "$(sort -n runs | tail -n 1)" 1 256
}
