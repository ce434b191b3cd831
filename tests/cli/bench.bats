# bench: what it records, and what survives faults and breaks. Nothing here depends on a speed.
load ../support/cli
load ../support/programs
load ../support/results

TANKS=('[w]' 'problem = tanks' 'sizes = 8')

has_some_rows() {
    [ -e r.csv ] || return
    [ "$(wc -l <r.csv)" -gt 5 ]
}

start_sixty_rounds() {
    start_in_background gridlab bench --suite s -o r.csv --rounds 60
    wait_until has_some_rows
}

# r.csv holds a part of 60 rounds of a variant and its control, which make 121 lines with the header.
expect_resume_to_finish() {
    local whole_lines
    whole_lines=$(wc -l <r.csv)
    assert_between "$whole_lines" 2 120
    head -n "$whole_lines" r.csv >before

    run -2 --keep-empty-lines bench --rounds 60 --resume --seed 2
    assert_output --partial $'a different plan, for a change in the options or the suite\n'

    bench --rounds 60 --resume
    head -n "$whole_lines" r.csv | cmp before -
    wc -l <r.csv | assert_lines 121
    columns r.csv round,variant | distinct | wc -l | assert_lines 120
    columns r.csv run | distinct | wc -l | assert_lines 1

    cp r.csv finished.csv
    bench --rounds 60 --resume
    cmp finished.csv r.csv
}

@test "both timers record every contestant in every round" {
    write_short_suite "${TANKS[@]}" 'timers = kernel, process' 'variants = baseline, fastest'
    BENCHMARK_FILTER=nothing bench --against "$FAULTY"
    assert_between "$(columns r.csv wall_ns | least)" 1
    columns r.csv timer,variant status=ok | LC_ALL=C sort | uniq -c | sed 's/^ *//' |
        assert_lines '2 kernel,'{fastest,fastest@against,grid,grid@against,grid@control} \
            '2 process,'{fastest,fastest@against,floor,grid,grid@against,grid@control}

    # Scripts find these columns by their places.
    head -n 1 r.csv | cut -d, -f1-22 | tr , '\n' |
        assert_lines format run round timer phase problem workload variant isa threads cells steps \
            wall_ns cpu_ns peak_bytes status note role baseline series question iterations

    run -2 bench
    assert_output --partial 'r.csv exists'
    assert_nothing_left
}

@test "a floor can be the baseline" {
    write_short_suite '[w]' 'problem = firestorm' 'steps = 1' 'phases = steps' 'variants = fastest' \
        'peers = memcpy' 'baseline = memcpy'
    bench
    columns r.csv status variant=memcpy@control | assert_lines ok ok
}

@test "a wrong variant gets no time" {
    write_short_suite "${TANKS[@]}" 'timers = kernel, process' 'variants = grid, wrong'
    run -1 faulty_bench
    assert_output --partial 'wrong on w: wrong: gave'
    columns r.csv wall_ns,cpu_ns,status variant=wrong | assert_lines ,,wrong ,,wrong ,,wrong ,,wrong
}

@test "check names a faulty variant, and saves the input" {
    # expect_finding FAULT PROBLEM MESSAGE
    expect_finding() {
        rm -f failing.in
        FAULT=$1 run -1 "$FAULTY/bin/gridlab" check "$2" -o failing.in
        assert_output --partial "$3"
        gridlab solve "$2" failing.in
    }
    expect_finding '' tanks 'wrong answer. wrong (portable) differs from reference'
    expect_finding '' trees 'crash. crash (portable) ended by signal 6'
    expect_finding decline firestorm 'declined. on-request declines this input'
    expect_finding jump firestorm 'wrong answer. on-request (portable) differs'
}

@test "crashes, hangs and declines become rows" {
    write_short_suite \
        '[t]' 'problem = trees' 'sizes = 1, 2' 'steps = 1' 'variants = deque, crash, hang' \
        'timers = kernel, process' 'budget_seconds = 1' \
        '[g]' 'problem = tanks' 'sizes = 1028' 'variants = grid, plan'
    run -1 faulty_bench
    columns r.csv variant,status role!=control | distinct |
        assert_lines crash,crash deque,ok floor,ok grid,declined hang,timeout plan,ok
    grep -c 't/2,hang.*at a smaller size' r.csv | assert_lines 4
    assert_nothing_left
}

@test "each of a suite's files is judged by itself" {
    write_short_suite '[w]' 'problem = tanks' 'variants = fastest' 'files = a.in, b.in'
    gridlab gen tanks --size 8 >a.in
    gridlab gen tanks --size 92 >b.in
    bench
    columns r.csv workload,cells role!=control | uniq | assert_lines '"w (a.in)",8' '"w (b.in)",92'
    grep ',passed,[a-z][a-z]*,10.0000' r.csv
    gridlab report r.csv

    cp a.in b.in
    run -2 bench --resume
    assert_line --regexp 'for a change in the input files$'
}

@test "fewer CPUs matter to a resume only with threads" {
    write_short_suite "${TANKS[@]}" 'variants = plan'
    local cpu
    cpu=$(last_allowed_cpu)
    bench
    taskset -c "$cpu" gridlab bench --suite s -o r.csv --resume

    if [ "$(count_allowed_cpus)" != 1 ]; then
        rm r.csv
        bench --threads 2
        run -2 taskset -c "$cpu" gridlab bench --suite s -o r.csv --threads 2 --resume
        assert_line --regexp 'for a change in the processor or the CPUs allowed$'
    fi
}

@test "an interrupted run resumes" {
    write_short_suite "${TANKS[@]}" 'variants = plan'
    start_sixty_rounds
    end_background INT 130
    assert_file_contains background.log 'with --resume'
    assert_nothing_left
    expect_resume_to_finish
}

@test "a killed run resumes, and has one writer" {
    write_short_suite "${TANKS[@]}" 'variants = plan'
    start_sixty_rounds
    kill -s STOP "${background:?}"
    run -2 bench --rounds 60 --resume
    assert_output --partial 'another run is writing'
    end_background KILL 137
    printf '1,"cut' >>r.csv
    expect_resume_to_finish
}

@test "a full disk leaves whole rows" {
    bench_into_six_kibibytes() {
        ulimit -f 6
        bench --rounds 60
    }
    write_short_suite "${TANKS[@]}" 'variants = plan'
    run -3 bench_into_six_kibibytes
    assert_output --partial 'cannot write r.csv'
    tail -c 1 r.csv | assert_lines ''
    expect_resume_to_finish
}

@test "killing the run ends a hanging contestant" {
    write_short_suite "${TANKS[@]}"
    write_script hang <<'END'
$DETACH sleep 1000 &
touch started
sleep 1000
END
    start_in_background gridlab bench --suite s -o r.csv --problem tanks --program hang --no-sandbox \
        --budget 1000
    wait_until test -e started
    end_background KILL 137
    # A killed run cannot remove its files, so only its processes count here.
    rm -r tmp/*
    assert_nothing_left
}

@test "the shards together are the whole suite" {
    [[ $(parallel --version 2>&1) == *'GNU parallel'* ]] || skip_for_want_of 'GNU parallel'
    write_short_suite 'variants = fastest' 'problem = tanks' '[a]' 'sizes = 4, 8' '[b]' '[c]'
    # GNU parallel cannot keep its own files in a folder whose name has a quotation mark.
    TMPDIR=$BATS_TEST_TMPDIR HOME=$BATS_TEST_TMPDIR \
        parallel -S 2/: gridlab bench --suite s --shard '{}/4' -o 'part{}.csv' ::: 1 2 3 4
    gridlab compare part?.csv --format csv 2>&1 | columns - workload,pairing variant=fastest speedup=1 |
        assert_lines a/4,paired a/8,paired b,paired c,paired
    gridlab plot part?.csv
    gridlab report part?.csv
}

# shellcheck disable=SC2016 # These names must stay as they are written.
@test "awkward names stay text" {
    local name='=a "b", `touch c` <i> #'\''나무$(touch c)'
    write_short_suite '[+w `touch c` <b>]' 'problem = tanks' 'sizes = 8' 'variants = plan'
    write_script "./$name" 'exec gridlab-solve tanks'
    bench --problem tanks --program "$name"
    assert_file_contains r.csv ',"'\''+w `touch c` <b>","'\''=a ""b"", `touch c`'

    run -0 gridlab compare r.csv
    assert_output --partial "$name"
    gridlab plot r.csv
    grep -F '`touch c` &lt;i> #'\''나무' charts/speedup*.svg
    gridlab report r.csv
    assert_file_contains report.html '&lt;i&gt;'
    refute_file_contains report.html '<i>'
    assert [ ! -e c ]
}

@test "programs are checked before they race" {
    write_short_suite "${TANKS[@]}" 'variants = plan'
    cp "$PROGRAMS"/* .
    run -1 bench --problem tanks --program tanks.c --program 'echo 99' --program false
    columns r.csv variant,status role=program | distinct |
        assert_lines '"echo 99",wrong' false,crash tanks.c,ok
}

@test "suites from Windows and of format 1 open" {
    local fixture=$SOURCE/tests/fixtures/format-1.suite
    local names=timer,phase,problem,workload,variant,isa,threads,cells,steps
    gridlab bench --suite "$fixture" --rounds 1 -o - | columns - "$names" >expected

    cp "$SOURCE"/tests/fixtures/*.in .
    sed '1s/^/\xef\xbb\xbf/; s/$/\r/' "$fixture" >utf-8.suite
    sed 's/$/\r/' "$fixture" | iconv -f UTF-8 -t UTF-16 >utf-16.suite
    for suite in utf-8.suite utf-16.suite; do
        gridlab bench --suite "$suite" --rounds 1 | columns - "$names" | diff expected -
    done
}

@test "a bad suite is refused with its cause" {
    expect_refusal() {
        run -2 bench
        assert_output --partial "$1"
    }
    write_short_suite "${TANKS[@]}" 'colour = red'
    expect_refusal "[w]: unknown key 'colour'"
    printf '%s\n' '[suite]' 'format = 2' 'new_key = 1' "${TANKS[@]}" >s
    expect_refusal 'has format 2'
    printf '%s\n' "${TANKS[@]}" >s
    expect_refusal "'format = 1'"
    write_short_suite "${TANKS[@]}" '[w/8]'
    expect_refusal "cannot have '/'"
    write_short_suite "${TANKS[@]}" "${TANKS[@]}"
    expect_refusal "s:9: '[w]' comes twice"
    write_short_suite "${TANKS[@]}" 'variants = grid, pln'
    expect_refusal "unknown variant 'pln'; choose from: grid"
    write_short_suite "${TANKS[@]}" 'variants = simd@sse'
    expect_refusal "unknown ending '@sse'"
    write_short_suite "${TANKS[@]}" 'steps = 1.5'
    expect_refusal "'steps' must be a whole number"
    write_short_suite '[w]' 'problem = tanks' 'sizes = 6'
    expect_refusal 'a multiple of 4'
    write_short_suite '[w]' 'problem = tanks' 'files = none.in'
    expect_refusal 'none.in: No such file'

    write_short_suite "${TANKS[@]}"
    run -3 env PATH="$BUILD/bin" gridlab bench --suite s -o r.csv --timer process
    assert_output --partial 'install the package hyperfine'
    assert [ ! -e r.csv ]
    PATH=$BUILD/bin bench
}
