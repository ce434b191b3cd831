# The meters measure, survive their workers, and never blame a contestant for the machine.
# bats file_tags=long
load ../support/cli
load ../support/programs
load ../support/results

write_plan_suite() {
    write_short_suite '[w]' 'problem = tanks' 'sizes = 8' 'variants = plan' "$@"
}

# Writes the build `old`. Its worker runs the shell code on standard input, and then the real worker,
# which is $real there.
write_build() {
    mkdir -p old/bin
    cp "$FAULTY/bin/gridlab-solve" old/bin
    write_script old/bin/gridlab-gbench <<END
real=\$FAULTY/bin/gridlab-gbench
$(cat)
exec "\$real" "\$@"
END
}

statuses() {
    columns r.csv variant,status role!=control | distinct
}

# `spin` takes a millisecond of CPU time for each cast, so no machine can make it quicker.
@test "each timer measures a known time" {
    write_suite 'rounds = 5' 'inputs = 1' 'problem = firestorm' 'sizes = 1' 'variants = spin' \
        'timers = kernel, process' '[short]' 'steps = 2' '[long]' 'steps = 60'
    FAULT_SPIN=1 faulty_bench
    for timer in kernel process; do
        assert_between "$(columns r.csv wall_ns timer=$timer workload=short variant=spin | least)" 2e6 59e6
        assert_between "$(columns r.csv wall_ns timer=$timer workload=long variant=spin | least)" 60e6 1800e6
    done
}

@test "a worker that fails in mid-slice becomes a row" {
    # expect_row FAULT STATUS TEXT: bench ends with the status, and the variant's last row has the text.
    expect_row() {
        rm -f r.csv started
        FAULT=$1 FAULT_IN_PROCESS=3 run "-$2" faulty_bench
        grep ,on-request, r.csv | tail -n 1 >last-row
        assert_file_contains last-row "$3"
        columns r.csv status variant=copy+bfs role=variant | assert_lines ok ok
        assert_nothing_left
    }
    gridlab gen firestorm --size 2 --steps 1 >a.in
    write_suite 'rounds = 2' 'budget_seconds = 0.2' \
        '[w]' 'problem = firestorm' 'files = a.in' 'variants = copy+bfs, on-request'
    expect_row kill 1 'crash,"ended by signal 9'
    expect_row exit 1 'crash,"called exit'
    expect_row hang 0 timeout,
    expect_row change 1 'wrong,"was right at first'
}

# The pause takes 0.4 s, so a round that was planned from it would have one solve in each turn. The
# round is long enough for a thousand true solves, even in a sanitized build on a busy machine.
@test "a held-up calibration does not set the iterations" {
    write_suite 'rounds = 1' 'inputs = 1' 'sample_seconds = 0.1' \
        '[w]' 'problem = firestorm' 'sizes = 2' 'steps = 1' 'variants = on-request'
    for process in 1 2; do
        rm -f r.csv started
        FAULT=pause FAULT_IN_PROCESS=$process faulty_bench
        assert_between "$(columns r.csv iterations | tail -n 1)" 51
    done
}

@test "a build with another protocol is refused by name" {
    write_plan_suite
    write_build <<'END'
"$real" --describe | sed 's/protocol=.*/protocol=1/'
exit
END
    run -2 bench --against old
    assert_output --partial 'old/bin/gridlab-gbench cannot race here: it speaks version 1'
    assert [ ! -e r.csv ]
}

@test "a build that refuses a flag is an error" {
    write_plan_suite
    write_build <<'END'
if [ "$1" != --describe ]; then
    echo 'gridlab: unknown option' >&2
    exit 2
fi
END
    run -3 bench --against old
    assert_output --partial 'unknown option'

    write_build </dev/null
    write_script old/bin/gridlab-solve "echo 'gridlab: unknown option' >&2; exit 2"
    rm -f r.csv
    run -3 bench --against old --timer process
    assert_output --partial 'unknown option'
}

@test "a changed script or worker is not resumed" {
    resume() {
        bench --problem tanks --program 'sh sol.sh' --against old --resume
    }
    write_plan_suite
    echo 'exec gridlab-solve tanks' >sol.sh
    write_build </dev/null
    resume
    resume

    cp sol.sh kept
    echo >>sol.sh
    run -2 resume
    assert_line --regexp 'different plan, for a change in the programs$'

    cp kept sol.sh
    echo >>old/bin/gridlab-gbench
    run -2 resume
    assert_line --regexp 'different plan, for a change in the build$'
}

@test "an unaffordable reference checks as far as it gets" {
    write_suite 'rounds = 1' 'inputs = 1' '[w]' 'problem = firestorm' 'family = thin-noise' \
        'sizes = 10' 'steps = 100000' 'variants = copy+bfs'
    run -0 bench --budget 0.1
    assert_output --partial 'working out the right answer, for at most 2 s'
    assert_file_contains r.csv 'reference up to cast '
}

@test "threads get every core, whatever OpenMP is told" {
    write_plan_suite
    write_build <<<'OMP_NUM_THREADS= nproc >>cores'
    OMP_PROC_BIND=true bench --against old --threads 2
    distinct <cores | assert_lines "$(count_allowed_cpus)"

    # A worker is pinned once it has started, so this looks when it is asked for a slice.
    rm r.csv cores
    write_build <<'END'
exec bash -c 'exec "$0" "$@" < <(while read -r request; do
    taskset -cp $$ | sed "s/.*: [0-9]*$/1/" >>cores
    printf "%s\n" "$request"
done)' "$real" "$@"
END
    bench --against old
    tail -n 1 cores | assert_lines 1
}

# What watches a program's memory wakes up every 25 ms, and must not while the program is timed.
@test "nothing watches a program while it is timed" {
    write_plan_suite
    write_script hyperfine <<'END'
cat tmp/*/file-* | tr '\0' '\n' >>orders
PATH=${PATH#*:} exec hyperfine "$@"
END
    # A sanitizer looks for leaks in a second thread, and a program with threads is sampled.
    ASAN_OPTIONS=detect_leaks=0 PATH=$PWD:$PATH bench --problem tanks --program "$PROGRAMS/tanks.c"
    grep -E '^(memory|cpu_ns|samples)=' orders | distinct | assert_lines cpu_ns=0 memory=0
}

@test "a hyperfine that needs a shell works" {
    write_plan_suite 'timers = process'
    write_script hyperfine <<'END'
case $* in *--shell=none* | *--runs=1*) exit 1 ;; esac
PATH=${PATH#*:} exec hyperfine "$@"
END
    PATH=$PWD:$PATH run -0 bench --rounds 1
    assert_output --partial 'has no --shell=none'
    statuses | assert_lines floor,ok plan,ok

    write_script hyperfine 'echo broken >&2; exit 1'
    rm r.csv
    PATH=$PWD:$PATH run -3 bench
    assert_output --partial 'hyperfine failed: it ended with exit status 1, and said: broken'
}

@test "a program that fails only while timed is named" {
    write_plan_suite
    # Only a timed run's output goes to a file.
    write_script crashes '[ -f /dev/stdout ] && exit 7; exec gridlab-solve tanks'
    write_script hangs '[ -f /dev/stdout ] && sleep 1000; exec gridlab-solve tanks'
    write_script lies '[ -f /dev/stdout ] && exec echo -1; exec gridlab-solve tanks'
    run -1 bench --problem tanks --program crashes --program hangs --program lies --budget 0.5
    assert_output --partial 'crash: ended with exit status 7'
    statuses | assert_lines crashes,crash floor,ok hangs,timeout lies,wrong plan,ok
    assert_nothing_left
}

@test "names need not be UTF-8" {
    local folder=$'\xb3\xaa' first=$'\xb3' second=$'\xb4'
    mkdir -p "$folder/bin" "$folder/tmp"
    cp "$BUILD"/bin/gridlab* "$folder/bin"
    cp -r "$BUILD"/{libexec,share} "$folder"
    gridlab gen tanks >"$first"
    gridlab gen tanks --size 8 >"$second"
    for timer in kernel process; do
        TMPDIR=$PWD/$folder/tmp "$folder/bin/gridlab" bench --problem tanks --variant plan \
            --input "$first" --input "$second" --rounds 1 --timer $timer >$timer.csv
        columns $timer.csv workload,status | distinct | assert_lines '\xB3,ok' '\xB4,ok'
    done
    GNUTERM=qt gridlab plot kernel.csv
}

@test "a killed run's files go with the next run" {
    start_endless_compilation() {
        rm -f started
        PATH=$PWD:$PATH start_in_background gridlab check tanks a.c --no-sandbox
        wait_until test -e started
    }
    write_plan_suite
    touch a.c
    write_script gcc <<'END'
touch "$TMPDIR/cc.s" started
sleep 1000
END
    start_endless_compilation
    end_background INT 130
    assert_nothing_left

    # A run that is alive keeps its files.
    start_endless_compilation
    bench
    assert [ -n "$(ls tmp)" ]

    end_background KILL 137
    rm r.csv
    bench
    assert_nothing_left
}

@test "a full temporary disk is nobody's fault" {
    # expect_no_space SIZE COMMAND...: the command gets a temporary folder of that size, with one page taken.
    expect_no_space() {
        run -3 unshare -rm ./with-small-disk "$@"
        assert_output --partial 'No space left'
    }
    unshare -rm mount -t tmpfs none tmp || skip 'this user cannot mount a file system'
    write_script with-small-disk <<'END'
set -e
mount -t tmpfs -o "size=$1" none tmp
echo >tmp/filler
shift
exec "$@"
END
    write_plan_suite 'timers = kernel, process'
    bench
    cp "$PROGRAMS"/* .
    expect_no_space 4k gridlab bench --suite s -o full.csv
    expect_no_space 4k gridlab plot r.csv
    expect_no_space 4k gridlab check tanks 'gridlab-solve tanks'
    expect_no_space 300k gridlab check tanks tanks.c
    assert [ ! -e charts ]
    assert [ ! -e report.html ]
    wc -l <full.csv | assert_lines 1
}
