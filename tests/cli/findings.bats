# The findings claim what the rows show, and no more. The rows here are made up.
load ../support/cli
load ../support/results

setup() {
    enter_empty_folder
    echo format,run,round,timer,phase,problem,workload,variant,wall_ns,status,cells,steps,series,\
question,description,original,note,skipped_steps >a
}

# add SERIES CELLS VARIANT TIME REST: adds twelve rounds to the file `a`. REST is the columns from
# `question` on. A time of 0 is a declined input. Rounds wobble by 1%, in a way that depends on the name.
add() {
    awk -v series="$1" -v cells="$2" -v variant="$3" -v time="$4" -v rest="$5" 'BEGIN {
        for (round = 1; round <= 12; round++) {
            wobble = (round + length(variant)) % 2 == 0 ? 1.01 : 0.99
            printf "1,r,%d,kernel,total,firestorm,%s/%d,%s,%.2f,%s,%d,1,%s,%s\n", round, series, cells,
                variant, time * wobble, (time > 0 ? "ok" : "declined"), cells, series, rest
        }
    }' >>a
}

@test "too few rounds are no tie" {
    add w 100 copy+dfs 9000 'Which?,solid ice,,,'
    add w 100 copy+bfs 900 'Which?,solid ice,,,'
    awk -F, 'NR == 1 || $3 < 4' a >three-rounds
    run_summary three-rounds
    assert_output --partial 'The rounds are too few for a verdict on solid ice (100 cells).'
    refute_output --partial ' tie'

    sed -i 's/Which?//' three-rounds
    run_summary three-rounds
    assert_output --partial 'the rounds are too few for a verdict: copy+bfs takes 891 ns'
}

@test "the fastest comes with the workload that it loses" {
    add large 900 copy+dfs 1000 ',solid ice,,,'
    add large 900 copy+bfs 2000 ',solid ice,,,'
    add agrees 100 copy+dfs 100 ',a snake,,,'
    add agrees 100 copy+bfs 900 ',a snake,,,'
    run_summary a
    refute_output --partial 'But on'

    add differs 100 copy+dfs 500 ',noise,,,'
    add differs 100 copy+bfs 100 ',noise,,,'
    run_summary a
    assert_output --partial 'On solid ice (900 cells), copy+dfs wins'
    assert_output --partial 'But on noise (100 cells), copy+bfs wins'
}

@test "code that is wrong on one workload is flagged on all" {
    add w 100 copy+dfs 9000 ',solid ice,,,'
    add w 100 right 900 ',solid ice,,,'
    add w 100 hasty 90 ',solid ice,,,'
    add v 100 copy+dfs 9000 ',ragged ice,,,'
    add v 100 hasty 0 ',ragged ice,,,'
    sed -i s/declined/wrong/ a
    run_summary a
    assert_output --partial 'right wins'
    refute_output --partial 'hasty wins'

    run -0 gridlab compare a
    assert_line --regexp 'hasty .* ns .*wrong on v/100'
    run -0 gridlab compare a --format csv
    assert_line --regexp 'w/100.*hasty.*wrong on v/100'
    gridlab plot a -o charts
    grep -r 'hasty (wrong on v/100)' charts
}

@test "a winner must beat the runner-up" {
    add w 100 copy+dfs 9000 ',solid ice,,,'
    add w 100 odd 100 ',solid ice,,,'
    add w 100 even 100.5 ',solid ice,,,'
    run_summary a
    assert_output --partial 'On solid ice (100 cells), there is no clear winner among odd and even'
    run_summary a --margin 5
    assert_output --partial 'On solid ice (100 cells), odd and even tie'

    run -0 gridlab report a
    refute_output --partial ' wins'
    refute_file_contains report.html ' wins'
    assert_file_contains report.html 'There is no clear winner among odd and even'
}

@test "an answer says where each side wins, and where they cross" {
    add solid 10 copy+dfs 100 'Which?,solid ice,,,'
    add solid 10 copy+bfs 200 'Which?,solid ice,,,'
    add solid 100 copy+dfs 1000 'Which?,solid ice,,,'
    add solid 100 copy+bfs 1000 'Which?,solid ice,,,'
    add solid 1000 copy+dfs 30000 'Which?,solid ice,,,'
    add solid 1000 copy+bfs 10000 'Which?,solid ice,,,'
    add thin 10 copy+dfs 100 'Which?,thin ice,,,'
    add thin 10 copy+bfs 50 'Which?,thin ice,,,'
    run_summary a
    assert_output --partial 'cells of solid ice. The winner is unclear on solid ice (100 cells).'
    run_summary a --margin 1
    assert_output --partial "Which? copy+bfs wins on solid ice at 1,000 cells (3.00×) and on thin ice (2.00×). \
copy+dfs wins on solid ice at 10 cells (2.00×). The lines cross between 10 and 1,000 cells of solid ice. \
copy+bfs and copy+dfs tie on solid ice (100 cells)."
}

@test "a lead at one size is no rule" {
    for cells in 10 100 1000; do
        add s "$cells" copy+dfs "$cells" ,,,,
        add s "$cells" copy+bfs $((cells == 100 ? 50 : cells)) ,,,,
    done
    gridlab report a
    assert_file_contains report.html \
        'copy+bfs is clearly ahead at 1 of the 3 sizes, and the others have no clear winner'
}

@test "a side that declines gets its reason, and the other no bar" {
    add s 10 copy+dfs 100 'Which?,,,,'
    add s 10 copy+bfs 50 'Which?,,,,'
    add s 99 copy+dfs 0 'Which?,,,too deep,'
    add s 99 copy+bfs 500 'Which?,,,,'
    run_summary a
    assert_output --partial 'copy+dfs has no time (declined: too deep)'

    gridlab plot a --all
    run -0 cat charts/speedup*
    assert_output --partial 'declined, too deep'
    refute_output --partial '500 ns'
}

@test "no exponent comes from fixed costs or skipped steps" {
    for cells in 1 10 100; do
        add s "$cells" edges $((cells == 1 ? 1 : 50 * cells)) ,,,,0
        add s "$cells" fixed $((10000 + cells)) ,,,,0
        add s "$cells" skips $((50 * cells)) ,,,,5
    done
    compared_columns a variant,exponent | distinct | assert_lines edges,1 fixed, skips,
    run -0 gridlab compare a
    assert_output --partial 'skips steps'
}

@test "a floor is a line and no contestant" {
    add w 100 copy+dfs 900 ,,,,
    add w 100 floor 100 ,,,,
    compared_columns a variant,verdict | assert_lines copy+dfs,baseline floor,
    run -0 gridlab compare a
    assert_output --partial 'reference line'
    gridlab plot a
    grep 'the dashed line' charts/speedup*
}

@test "a ladder shows what each rung gains" {
    add w 100 copy+dfs 1200 'Habits?,,,,'
    add w 100 second 600 'Habits?,,copy+dfs,,'
    add w 100 broken 0 'Habits?,,second,,'
    add w 100 fourth 200 'Habits?,,broken,,'
    run_summary a
    assert_output --partial 'each step over the one before: second 2.00×, broken declined, fourth 3.00×.'
    gridlab plot a
    grep -F '3.00×' charts/ladder*
}
