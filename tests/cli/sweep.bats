# Sweeps: from a suite's lists to the columns of the results.
load ../support/cli
load ../support/results

NOISE=('[w]' 'problem = firestorm' 'family = noise' 'variants = copy+bfs')

# write_one_round_suite LINE...: the first LINE is line 6 of the suite.
write_one_round_suite() {
    write_suite 'rounds = 1' 'inputs = 1' 'sample_seconds = 0.0001' "$@"
}

@test "lists are crossed, and reach the inputs" {
    write_one_round_suite "${NOISE[@]}" 'sizes = 2, 3' 'density = 0, 100' 'level = 1' 'steps = 1, 2'
    bench
    # A cell without ice takes two bytes, and one with ice four.
    columns r.csv workload,size,parameter_density,parameter_level,steps,input_bytes | uniq | assert_lines \
        w/2/density=0/steps=1,2,0,1,1,38 \
        w/2/density=0/steps=2,2,0,1,2,40 \
        w/2/density=100/steps=1,2,100,1,1,70 \
        w/2/density=100/steps=2,2,100,1,2,72 \
        w/3/density=0/steps=1,3,0,1,1,134 \
        w/3/density=0/steps=2,3,0,1,2,136 \
        w/3/density=100/steps=1,3,100,1,1,262 \
        w/3/density=100/steps=2,3,100,1,2,264
}

@test "threads are swept for variants and solvers" {
    write_one_round_suite '[w]' 'problem = tanks' 'sizes = 8' 'variants = plan' 'threads = 1, 2' \
        'solvers = tanks.c'
    cp "$SOURCE/examples/solvers/tanks.c" .
    bench
    columns r.csv parameter_threads,variant,threads role!=control | uniq |
        assert_lines 1,plan,1 1,tanks.c,1 2,plan,2 2,tanks.c,2
}

@test "a sweep resumes, unless a value changed" {
    write_one_round_suite "${NOISE[@]}" 'sizes = 2' 'steps = 1' 'density = 10, 20' 'level = 1'
    bench
    sed -i '4,$d' r.csv
    bench --resume
    columns r.csv parameter_density,sitting | uniq | assert_lines 10,1 20,2

    for edit in 's/level = 1/level = 2/' /level/d; do
        sed -i "$edit" s
        run -2 bench --resume
        assert_output --partial 'a change in the options or the suite'
    done
}

@test "shards have one header, and the report's download joins files with any" {
    write_one_round_suite 'sizes = 2' 'steps = 1' "${NOISE[@]}" 'density = 10' \
        '[x]' 'problem = firestorm' 'variants = copy+bfs' 'level = 2'
    gridlab bench --suite s --shard 1/2 -o 1.csv
    gridlab bench --suite s --shard 2/2 -o 2.csv
    tail -n +2 2.csv | cat 1.csv - >merged
    columns merged workload,parameter_density,parameter_level | uniq | assert_lines w,10, x,,2

    # Each shard loses the column of the other's parameter. Those are the last two.
    sed 's/,[^,]*$//' 1.csv >joined
    sed 's/,[^,]*\(,[^,]*\)$/\1/' 2.csv >>joined
    gridlab report joined
    sed -n 's/.*<template id="rows">\([^<]*\).*/\1/p' report.html | base64 -d | gunzip | cmp - merged
}

@test "a timeout spares only the larger sizes of the same values" {
    write_one_round_suite '[t]' 'problem = trees' 'sizes = 1, 2' 'steps = 1' 'density = 1, 2' \
        'variants = deque, hang' 'budget_seconds = 0.05'
    faulty_bench
    columns r.csv workload,note variant=hang | grep 'at a smaller size' | cut -d, -f1 | uniq |
        assert_lines t/2/density=1 t/2/density=2
}

@test "a parameter can put an input beyond a program" {
    write_one_round_suite '[t]' 'problem = trees' 'steps = 1' 'density = 1, 2' 'variants = deque'
    run -0 bench --problem trees --program 'gridlab-solve trees'
    assert_output --partial "t/density=2 leaves out gridlab-solve trees: it is beyond the judge's limits"
    columns r.csv workload role=program | assert_lines t/density=1
}

@test "a mistake is named with its line" {
    expect_refusal() {
        run -2 --keep-empty-lines bench
        assert_output --partial "$1"
    }
    write_one_round_suite "${NOISE[@]}" 'density = 10, 101'
    expect_refusal "s:10: [w]: 'density' must be a whole number from 0 to 100"
    write_one_round_suite "${NOISE[@]}" 'density = 10 20'
    expect_refusal "s:10: [w]: 'density' must be a number, or several with commas"
    write_one_round_suite 'level = 4' "${NOISE[@]}" 'sizes = 3, 6'
    expect_refusal "s:6: [w]: 'level' must be a whole number from 0 to 3 at size 3"
    write_one_round_suite "${NOISE[@]}" 'densty = 1'
    expect_refusal $'threads, compiler, density, level\n'
    write_one_round_suite "${NOISE[@]}" 'threads = 1, 0'
    expect_refusal "s:10: [w]: 'threads' must be a whole number from 1"
    write_one_round_suite "${NOISE[@]}" 'density 10'
    expect_refusal "s:10: a line must be '[NAME]', 'KEY = VALUE'"
    write_one_round_suite '[w]' 'problem = firestorm' 'family = solid' 'density = 1'
    expect_refusal "s:9: [w]: the family solid has no parameter 'density'; choose from: level"
    write_one_round_suite '[w]' 'problem = trees' 'files = a' 'density = 1'
    expect_refusal "s:9: [w]: 'density' is for generated inputs"
    write_one_round_suite "${NOISE[@]}" "density = $(seq -s, 100)" "steps = $(seq -s, 100000)"
    expect_refusal "s:6: [w]: its lists bring the suite's sweeps to 10000000 cases, and the limit is 2000"
}

@test "gen sets a parameter, and list shows it" {
    gridlab gen firestorm --family thin-noise >thin.in
    gridlab gen firestorm --family noise --set density=30 | cmp - thin.in
    gridlab gen firestorm --steps 4 --set level=3 2>&1 | tail -n 1 | assert_lines '3 3 3 3'
    gridlab gen trees --family dense --set density=7 2>&1 | sed -n 1p | assert_lines '10 700 1000'

    run -2 gridlab gen trees --set density
    assert_output --partial -- '--set takes NAME=NUMBER'
    run -2 gridlab gen trees --set density=1 --set density=2
    assert_output --partial "'density' is given twice"
    run -2 gridlab gen tanks --set density=1
    assert_output --partial 'takes no parameters'
    run -0 gridlab list trees
    assert_line --regexp 'for dense, random$'
}
