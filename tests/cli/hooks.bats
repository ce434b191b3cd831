#!/usr/bin/env bats
# --setup, --prepare and --cleanup.
# shellcheck disable=SC2016 # the commands are for the shell that gridlab starts

load ../support/cli
load ../support/programs
load ../support/results

@test "setup comes once, prepare before every run, and cleanup last" {
    gridlab bench 'printf a >>log' 'printf b >>log' --rounds 2 \
        --setup 'printf S >>log' --prepare 'printf p >>log' --cleanup 'printf C >>log'
    assert_regex "$(<log)" '^Spapb(p[ab]){8,}C$'
    assert_nothing_left
}

@test "each command or value runs after its own setup" {
    gridlab bench 'grep -x {n} state' --set n=1,2 --setup 'echo {n} >state && mkdir lock' --cleanup 'rmdir lock' --rounds 2
    [ ! -e lock ]
    gridlab bench 'rmdir a' 'rmdir b' --prepare 'mkdir a' --prepare 'mkdir b' --rounds 1
    gridlab diff 'grep -c {n} state' 'grep -cx {n} state' --set n=3,4 --setup 'echo {n} >state' --max-seconds 0.01
}

@test "a setup may make the program, and explain takes the hooks too" {
    gridlab explain ./made --setup 'cp /bin/true made' --prepare 'touch prepared' --cleanup 'rm made' --only-run 0.01
    [ -e prepared ]
    [ ! -e made ]
}

@test "their time is not counted" {
    gridlab bench true --setup 'sleep 0.1' --prepare 'sleep 0.1' --rounds 1 -o r.csv
    assert_between "$(columns r.csv wall_ns)" 1 9e7
}

@test "the failure of a hook is not the command's" {
    run -2 gridlab bench true --setup 'echo no luck >&2; exit 3' --cleanup 'touch cleaned' -o r.csv
    assert_output $'gridlab: the command of --setup ended with exit status 3. It said:\nno luck'
    assert_equal "$(ls)" tmp

    run -2 gridlab bench true --prepare 'mkdir once' --cleanup 'touch cleaned' --ignore-failure
    assert_output --partial 'the command of --prepare ended with exit status 1'
    refute_output --partial crash
    [ -e cleaned ]

    run -2 gridlab bench true --cleanup false --rounds 1 -o r.csv
    assert_output --partial 'the command of --cleanup ended with exit status 1'
    columns r.csv status | assert_lines ok
}

@test "a server of the setup lives until the cleanup has run, and no longer" {
    gridlab bench 'kill -0 $(cat server)' --rounds 1 \
        --setup "$DETACH sleep 100 & echo \$! >server; sleep 100 & echo \$! >stopped" \
        --cleanup 'kill -0 $(cat server) && kill $(cat stopped) && while kill -0 $(cat stopped); do :; done'
    assert_nothing_left
}

@test "a hook is in gridlab's session, where sudo finds the terminal" {
    gridlab bench true --prepare 'cut -d " " -f 6 /proc/self/stat >session' --rounds 1
    cut -d ' ' -f 6 /proc/self/stat | assert_lines "$(<session)"
}

has_rows() {
    [ "$(wc -l <"$1")" -ge 5 ]
} 2>/dev/null

@test "Ctrl-C runs the cleanup, keeps the rows and leaves no process" {
    start_in_background env --default-signal=INT "$DETACH" gridlab bench 'sleep 0.01 | cat' 'sleep 0.02' --rounds 10000 -o r.csv \
        --setup 'sleep 100 & echo $! >server' --cleanup 'kill -0 $(cat server) && touch cleaned'
    wait_until has_rows r.csv
    # shellcheck disable=SC2154 # start_in_background sets it
    kill -s INT -- "-$background"
    wait_for_background 130
    [ -e cleaned ]
    gridlab compare r.csv
    assert_nothing_left
}

@test "without a results file, Ctrl-C prints the table so far" {
    start_in_background gridlab bench 'echo >>runs' --rounds 10000 --prepare '[ "$(cat runs | wc -l)" -lt 40 ] || { touch stuck; sleep 100; }' \
        --cleanup 'touch cleaned'
    wait_until test -e stuck
    end_background TERM 130
    assert_file_contains background.log 'CPU time'
    [ -e cleaned ]
    assert_nothing_left
}

@test "nothing of a hook outlives a gridlab that is killed" {
    start_in_background gridlab bench 'touch started; sleep 100' --setup 'sleep 100 &'
    wait_until test -e started
    end_background KILL 137
    rm -r "${TMPDIR:?}"/gridlab-*
    assert_nothing_left
}
