# The figures of several inputs, of the spread of runs, of a history, and what all figures share. The
# rows are made up.
load ../support/cli
load ../support/results

# write_results COLUMNS <ROWS: writes the results `a`, with eight rounds of each row.
write_results() {
    echo "format,run,round,status,phase,cpu,$1" >a
    awk '{ for (round = 1; round <= 8; round++) print "1,r," round ",ok,total,Some Chip," $0 }' >>a
}

write_parsers() {
    write_results timer,problem,baseline,workload,input_bytes,variant,wall_ns <<'END'
kernel,json,old,small.in,1000,old,10000
kernel,json,old,small.in,1000,new,5000
kernel,json,old,wide.in,100000,old,1000000
kernel,json,old,wide.in,100000,new,125000
kernel,json,old,deep.in,4000,old,40000
kernel,json,old,deep.in,4000,new,80000
END
}

@test "variants on several files make one figure, in bytes per second, with a geometric mean each" {
    write_parsers
    gridlab plot a | assert_lines charts/inputs-json-kernel.svg
    run -0 chart_labels charts/*
    assert_output --partial '|geometric mean|new|200 MB/s|old|100 MB/s|small.in|new|5.00 µs|200 MB/s|'
    assert_output --partial '|wide.in|new|125 µs|800 MB/s|old|1.00 ms|100 MB/s|'
    assert_output --partial '|deep.in|new|80.0 µs|50.0 MB/s|'

    run_summary a
    assert_output --partial 'new wins on 2 of 3 inputs, and is 2.00× as fast as old in the geometric mean.'
    gridlab report a
    assert_file_contains report.html '<h2>new wins on 2 of 3 inputs'
}

@test "a variant that fails on one file gets no mean" {
    write_parsers
    sed -i '/deep.in,4000,new/s/,ok,/,timeout,/' a
    gridlab plot a
    run -0 chart_labels charts/*
    assert_output --partial '|geometric mean|old|100 MB/s|small.in|'
    assert_output --partial '|new|timeout|'
}

@test "every figure names its machine" {
    write_parsers
    gridlab plot a --all
    for chart in charts/*; do
        run -0 chart_labels "$chart"
        assert_output --regexp 'Measured.on.Some.Chip\.'
    done
}

@test "two humps in a command's runs show, though its rounds are all alike" {
    write_results timer,problem,workload,role,baseline,variant,wall_ns,runs_ns <<'END'
process,commands,commands,program,humps,humps,1000000,1000000 1000000 1000000 2000000 2000000
process,commands,commands,program,humps,steady,1500000,1500000 1500000
END
    gridlab plot a | assert_lines charts/{speedup,spread}-commands-process.svg
    run -0 chart_labels charts/spread-commands-process.svg
    assert_output --partial '|humps|40|1.00 ms|1.00 ms to 2.00 ms|steady|16|1.50 ms|'
    grep -c "polygon fill = " charts/spread-commands-process.svg | assert_lines 3
}

@test "a race of commands records each run" {
    gridlab bench true --rounds 2 -o r.csv
    columns r.csv slices,runs_ns | tr -d '"' | awk -F'[, ]' '{ print (NF - 1 == $1 && $2 > 1000) }' | assert_lines 1 1
}

@test "a history is a line over its commits" {
    write_results timer,problem,workload,role,baseline,variant,original,wall_ns <<'END'
kernel,p,w,solver,aaa first,aaa first,,1000
kernel,p,w,solver,aaa first,bbb tidy up,aaa first,1000
kernel,p,w,solver,aaa first,ccc check more,bbb tidy up,4000
END
    gridlab plot a | assert_lines charts/history-w-kernel.svg
    run -0 chart_labels charts/*
    assert_output --regexp '^The largest step: ccc is 0.250× as.fast.as.the.commit.before\|That commit is “ccc check more”'
    assert_output --partial '|aaa|bbb|ccc|commit|'
}

@test "long values that start alike can be told apart" {
    write_results timer,problem,series,workload,parameter_order,variant,wall_ns <<'END'
kernel,sort,s,s/1,nearly-sorted-ascending,a,1000
kernel,sort,s,s/2,nearly-sorted-descending,a,2000
END
    gridlab plot a
    run -0 chart_labels charts/sweep-s-kernel.svg
    assert_output --partial '|…ascending|…descending|'
}

@test "a built-in problem's parameters are given in plain words" {
    write_results timer,problem,question,series,workload,cells,parameter_level,parameter_density,variant,wall_ns <<'END'
kernel,firestorm,Which?,turn,turn/1,4096,1,,copy+bfs,2000
kernel,firestorm,Which?,turn,turn/1,4096,1,,in-place+bfs,1000
kernel,firestorm,Which?,turn,turn/4,4096,4,,copy+bfs,2000
kernel,firestorm,Which?,turn,turn/4,4096,4,,in-place+bfs,1000
kernel,firestorm,Which?,ice,ice/60,4096,,60,copy+bfs,2000
kernel,firestorm,Which?,ice,ice/60,4096,,60,in-place+bfs,1000
kernel,firestorm,Which?,ice,ice/90,4096,,90,copy+bfs,2000
kernel,firestorm,Which?,ice,ice/90,4096,,90,in-place+bfs,1000
END
    gridlab plot a
    run -0 chart_labels charts/question-which.svg
    assert_output --partial '|2×2 blocks|'
    assert_output --partial '|16×16 blocks|'
    assert_output --partial '|60% ice|'
    refute_output --partial '|cells|'
}

@test "each winner of a question gets its cause, and a count names its steps" {
    write_results timer,problem,question,workload,cells,steps,variant,wall_ns,instructions <<'END'
kernel,p,Which?,small,4,7,a,1000,1000
kernel,p,Which?,small,4,7,b,3000,3000
kernel,p,Which?,large,400,9,a,4000,4000
kernel,p,Which?,large,400,9,b,2000,2000
END
    run_summary a
    assert_output --partial 'Why: b does more work. On small (4 cells, 7 steps) it takes 3.00×'
    assert_output --partial 'Why: a does more work. On large (400 cells, 9 steps) it takes 2.00×'
}

@test "a report's title names its problem, and its hint runs as printed" {
    mkdir deep
    gridlab init 'deep/my pairs'
    sed -i 's/^sizes.*/sizes = 16/' 'deep/my pairs/problem.suite'
    gridlab run 'deep/my pairs' --rounds 1 -o out
    grep '<title>my pairs, .* · gridlab report</title>' out/report.html
    local hint
    hint=$(grep -o '<code>gridlab explain [^<]*' out/report.html | sed -n "1{s/<code>//; s/&apos;/'/g; s/&#39;/'/g; p}")
    run -0 sh -c "$hint"
    gridlab report out/results.csv -o out/report.html
}

@test "a best mean that changes with the machine is said to, in either order of the files" {
    write_parsers
    sed 's/^1,r,/1,s,/; s/Some Chip/Other Chip/; s/,new,\(.*\)/,new,\100/' a >b
    for files in 'a b' 'b a'; do
        # shellcheck disable=SC2086
        run_summary $files
        assert_output --partial 'The best geometric mean of the 3 inputs depends on the machine'
    done
}
