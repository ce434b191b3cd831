# How many rounds a workload gets: by its own key, by the heading's, or by --rounds.

load ../support/cli
load ../support/results

# Prints each workload with its last round and its way of stopping.
last_rounds() {
    columns "$1" workload,round,stopping | awk -F, '{ last[$1] = $0 } END { for (name in last) print last[name] }' | distinct
}

write_folder() {
    write_file p/variants/copy <<<$'#!/bin/sh\nexec cat'
    chmod +x p/variants/copy
    echo 1 >p/a.in
    printf '%s\n' '[w]' 'files = a.in' "$@" >p/problem.suite
}

@test "a workload's rounds win over the heading's, and --rounds over both" {
    write_short_suite 'problem = tanks' 'sizes = 4' 'variants = plan' '[own]' 'rounds = 3' '[inherited]'
    bench
    last_rounds r.csv | assert_lines inherited,2,fixed own,3,fixed
    gridlab run --suite s --rounds 1 -o out
    last_rounds out/results.csv | assert_lines inherited,1,fixed own,1,fixed
}

@test "a workload's rounds set aside the heading's decide, and do not go with its own" {
    write_short_suite 'decide = yes' '[w]' 'problem = tanks' 'sizes = 4' 'variants = plan' 'rounds = 3'
    bench
    last_rounds r.csv | assert_lines w,3,fixed
    echo 'decide = yes' >>s
    run -2 gridlab bench --suite s
    assert_output --partial "give 'rounds' or 'decide = yes', not both"
}

@test "a folder is raced for the rounds of its workload, or of run --rounds" {
    write_folder 'rounds = 2'
    gridlab bench --problem p -o r.csv
    last_rounds r.csv | assert_lines w,2,fixed
    write_folder
    gridlab run p --rounds 1 -o out
    last_rounds out/results.csv | assert_lines w,1,fixed
}
