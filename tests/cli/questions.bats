# A question's sides, its cause and its control. Except in the last two tests, the rows are made up.
load ../support/cli
load ../support/results

# write_race COUNTS: BFS takes 100 µs, and DFS and its control three times that. COUNTS are those of
# DFS, in the order of `names`.
write_race() {
    local names=instructions,l1_misses,last_level_misses,branch_misses,page_faults,peak_bytes
    local round start
    echo "format,run,round,timer,phase,problem,workload,status,question,description,l3_bytes,\
variant,wall_ns,side_name,drawback,$names" >a
    for round in {1..9}; do
        start="1,r,$round,kernel,total,firestorm,w,ok,Which?,solid ice,8388608"
        echo "$start,copy+bfs,100000,BFS,queues,1000000,1000,1000,1000,0,4096"
        echo "$start,copy+dfs,300000,DFS,goes deep,$1"
        echo "$start,copy+dfs@control,303000,,,,,,,,"
    done >>a
}

write_question_suite() {
    write_suite 'rounds = 1' '[w]' 'problem = tanks' 'sizes = 4' 'question = Which?' "$@"
}

@test "a cause starts in plain words, and names the count that accounts for the gap" {
    # expect_cause COUNTS WORDS FIGURES
    expect_cause() {
        write_race "$1"
        run_summary a
        assert_output --partial "Why: DFS goes deep, so it $2 On solid ice it takes 3.00× as long as BFS, $3"
    }
    expect_cause 2900000,1000,1000,1000,0,4096 'does more work.' 'and runs 2.90× the instructions.'
    expect_cause 1200000,60000,1000,1000,0,2097152 'waits longer for memory.' \
        'and has 60.0× the simulated L1 cache misses, in 2.00 MiB of memory against 4.00 KiB.'
    expect_cause 1000000,1000,1000,50000,0,4096 'makes the processor guess wrong more often.' \
        'and has 50.0× the simulated branch misses.'
    expect_cause 1000000,1000,1000,1000,700,4096 'waits for fresh memory from the system.' \
        'and has 700 page faults against none.'
    expect_cause 1000000,11000,11000,1000,0,16777216 'outgrows the caches.' \
        'and has 11.0× the simulated last-level cache misses, in 16.0 MiB'
    expect_cause 1800000,1000,1000,16000,0,4096 \
        'does more work and makes the processor guess wrong more often.' \
        'runs 1.80× the instructions, and has 16.0× the simulated branch misses.'
}

@test "no count is offered for a gap that it cannot account for" {
    expect_no_cause() {
        write_race "$1"
        run_summary a
        assert_output --partial 'The counts do not show why. On solid ice, DFS takes 3.00× as long'
        refute_output --partial 'goes deep'
    }
    # DFS runs only a fifth more instructions.
    expect_no_cause 1220000,1000,1000,1000,0,4096
    # The ratios have no bound, but the counts are next to nothing.
    expect_no_cause 1000000,1000,1000,1000,3,4194304
    # Only a first solve has these misses.
    expect_no_cause 1000000,11000,11000,1000,0,1048576

    # Both sides sleep for most of their time.
    write_race 3000000,1000,1000,1000,0,4096
    sed -E -i 's/(,30[03]000|bfs,100000),/\1000,/' a
    run_summary a
    assert_output --partial 'The counts do not show why'
}

@test "the sides have their plain names everywhere" {
    write_race 2900000,1000,1000,1000,0,4096
    run_summary a
    assert_output --partial 'Which? BFS wins on solid ice (3.00×). DFS wins on none'

    gridlab plot a --all
    run -0 chart_labels charts/*
    assert_output --partial 'BFS wins, by 3.00×|'
    assert_output --partial 'DFS takes 3.00× as long as BFS: it does more work|'
    refute_output --partial copy+

    gridlab report a
    assert_file_contains report.html 'BFS wins, by 3.00×'
    run -0 gridlab compare a
    assert_output --partial 'BFS (copy+bfs)'
    run -0 gridlab compare a --format csv
    assert_output --partial ,copy+bfs,3,
}

@test "the control is in the line on noise, and in no table" {
    write_race ,,,,,
    gridlab compare a &>table.txt
    gridlab compare a --format markdown &>table.md
    gridlab compare a --baseline copy+bfs &>other-baseline.txt
    gridlab report a -o r.html &>report.txt
    cat r.html >>report.txt
    for file in table.txt table.md other-baseline.txt report.txt; do
        assert_file_contains "$file" 'The two differ by 1.0%'
        refute_file_contains "$file" @control
    done

    run -0 gridlab compare a --format csv
    assert_output --partial copy+dfs@control
    sed -i /@control/s/,ok,/,crash,/ a
    run -0 gridlab compare a
    assert_output --partial copy+dfs@control
}

@test "a suite gives the names and the drawbacks" {
    write_question_suite 'variants = plan, grid' 'side_names = by plan, on a grid' \
        'drawbacks = thinks ahead, walks each cell'
    gridlab bench --suite s >r.csv
    grep ',total,tanks,w,plan,.*by plan.*thinks ahead' r.csv
    grep ',total,tanks,w,grid,.*on a grid.*walks each cell' r.csv
}

@test "each variant needs its name" {
    write_question_suite 'variants = plan, grid' 'side_names = one'
    run -2 gridlab bench --suite s
    assert_output --partial "'side_names' needs one item for each name in 'variants'"
    write_question_suite 'drawbacks = one'
    run -2 gridlab bench --suite s
    assert_output --partial "'drawbacks' needs one item for each name in 'variants'"
}
