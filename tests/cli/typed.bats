#!/usr/bin/env bats
# Commands that are raced as they are typed: where they run, their values, and how they fail.
# shellcheck disable=SC2016 # the commands are for the shell that gridlab starts

load ../support/cli
load ../support/programs
load ../support/results

@test "commands need nothing else, and get one table" {
    run -0 --separate-stderr gridlab bench 'sleep 0.002' 'sleep 0.03' 'sleep 0.012' --max-seconds 0.1
    # shellcheck disable=SC2154 # `run` sets it
    assert_equal "$stderr" ''
    assert_line --index 1 --regexp '^  command +time +speed-up +95% interval +verdict +CPU time +peak memory +mean +slowest$'
    assert_line --index 2 --regexp '^  sleep 0.002 .* baseline '
    assert_line --index 3 --regexp '^  sleep 0.012 .* to .* slower '
    assert_line --index 4 --regexp '^  sleep 0.03 .* to .* slower .*iB .* ms .* ms$'
    assert_equal "$(ls)" tmp
    assert_nothing_left
}

@test "their rows are ordinary results, for compare, plot, report, the gate and --resume" {
    gridlab bench 'sleep 0.002' 'sleep 0.03' --name short --name long --rounds 7 -o r.csv
    compared_columns r.csv variant,verdict | assert_lines short,baseline long,slower
    assert_between "$(compared_columns r.csv median_ns variant=long)" 3e7
    run -4 gridlab compare r.csv --fail-if-slower 5
    gridlab plot r.csv -o charts
    grep --quiet long charts/*.svg
    gridlab report r.csv -o r.html
    assert_file_contains r.html 'long'

    head -n 5 r.csv >cut.csv
    run -2 gridlab bench 'sleep 0.002' 'sleep 0.04' --name short --name long --rounds 7 --resume -o cut.csv
    assert_output --partial 'for a change in the programs'
    gridlab bench 'sleep 0.002' 'sleep 0.03' --name short --name long --rounds 7 --resume -o cut.csv
    columns cut.csv sitting variant=long | assert_lines 1 1 2 2 2 2 2
}

@test "find searches the working folder, and not an empty one" {
    touch a b c
    echo x >x
    run -0 gridlab diff 'find -maxdepth 1 -name a' 'find -maxdepth 1 -name a -print -exec sleep 0.05 \;' --input x \
        --max-seconds 0.1
    assert_line --index 0 --regexp '^slower'
}

@test "a command has the user's folder, variables and CPUs, in every run" {
    export OWN='my value' BENCHMARK_FILTER=mine
    write_script probe 'echo "$PWD|$OWN|$TMPDIR|$BENCHMARK_FILTER|$(env -u OMP_NUM_THREADS nproc)|$(ulimit -s)|$(ulimit -f)" >>seen'
    gridlab bench ./probe --rounds 1
    assert_between "$(wc -l <seen)" 2
    sort -u seen | assert_lines "$PWD|my value|$TMPDIR|mine|$(count_allowed_cpus)|$(sh -c 'ulimit -s')|unlimited"

    env -u TMPDIR gridlab bench 'echo "${TMPDIR-unset}" >>unset' --rounds 1
    sort -u unset | assert_lines unset
}

@test "pipes, patterns and variables get a shell, and then every command does" {
    touch a.txt b.txt
    run -0 gridlab bench 'echo *.txt | tr a-z A-Z >>seen' 'true' --rounds 1
    assert_output --partial 'so all run under /bin/sh'
    sort -u seen | assert_lines 'A.TXT B.TXT'

    # Only a shell has `true` without a PATH.
    local program
    program=$(command -v hyperfine)
    mkdir bin && ln -s "$program" bin/
    PATH=$PWD/bin run -0 "$BUILD/bin/gridlab" bench 'X=1 true' true --rounds 1
    PATH=$PWD/bin run -2 "$BUILD/bin/gridlab" bench true --rounds 1

    gridlab bench "touch '*' \"a|b\"" --rounds 1
    gridlab bench 'touch ?' --shell none --rounds 1
    ls '*' 'a|b' '?'
}

@test "--shell names another, which has the user's functions" {
    # shellcheck disable=SC2317 # gridlab's shell calls it
    my_function() { echo {1..3} >>seen; }
    export -f my_function
    gridlab bench my_function --shell bash --prepare my_function --rounds 1
    sort -u seen | assert_lines '1 2 3'
    run -2 gridlab bench true --shell no-such-shell
    assert_output --partial 'is no program in PATH'
}

@test "the values of one command race each other" {
    gridlab bench 'echo {n}{letter} {other}' --set n=1..2,7 --set 'letter=a\,b' --rounds 1 -o r.csv
    columns r.csv variant | assert_lines '"echo 1a,b {other}"' '"echo 2a,b {other}"' '"echo 7a,b {other}"'
    gridlab bench true --setup 'echo {n}' --name job --set n=2..1 --rounds 1 -o named.csv
    columns named.csv variant | assert_lines '"job (n=2)"' '"job (n=1)"'
    run -0 gridlab diff 'sleep {s}' --set s=0.03,0.001
    assert_line --index 0 --regexp '^faster: sleep 0.001 '
}

@test "with several commands the values are the axis of a sweep" {
    run -0 gridlab bench 'echo a{threads}{steps} >>seen' 'echo b{threads} >>seen' --set threads=1,300 --set steps=x \
        --rounds 1 -o r.csv
    assert_output --partial 'the winner by threads'
    columns r.csv parameter_threads | assert_lines 1 1 300 300
    sort -u seen | assert_lines a1x a300x b1 b300
}

@test "a value or a file's name is one word, whatever it holds" {
    local odd='a b;$(touch ran)`touch ran`"'"'"'*\{n}'
    echo text >"$odd"
    write_script words 'for word; do printf "%s\n" "$word"; done >>seen'
    local command
    for command in './words {v}' './words {v} && :' './words "{v}" && :' "./words '{v}' && :" \
        './words "$(printf %s {v})"' "sh -c './words {v}'" $'# it\'s a comment\n./words {v}'; do
        rm -f seen
        gridlab bench "$command" --set "v=$odd" --set n=1 --prepare ': {n}' --rounds 1
        [ ! -e ran ]
        # After a stray quote in a comment the value is only sure not to be run.
        [[ $command == '#'* ]] || sort -u seen | assert_lines "$odd"
    done
    rm seen
    gridlab bench 'cat {input} - >>seen </dev/null' --input "$odd" --prepare 'cat {input} >>seen' --rounds 1
    sort -u seen | assert_lines text
    [ ! -e ran ]
    v=own gridlab bench 'echo ${v} {v} >kept' --set v=set --rounds 1
    assert_lines 'own set' <kept
}

@test "an input is standard input, unless the command has {input}" {
    echo text >in
    gridlab bench 'cat >>piped' 'wc -c {input} - >>named 2>&1 </dev/null' --input in --rounds 1
    sort -u piped | assert_lines text
    assert_file_contains named "5 $PWD/in"
    run -0 gridlab diff cat 'cat {input}' --input in --max-seconds 0.01
}

@test "a mistake in the options is named before anything runs" {
    refused() {
        run -2 gridlab "${@:2}"
        assert_output --partial -- "$1"
    }
    refused 'no command has {m}' bench 'touch ran{n}' --set n=1 --set m=1
    refused 'a name and its values' bench 'touch ran{n}' --set n
    refused "has the value '2' twice" bench 'touch ran{n}' --set n=1..3,2
    refused '--set n is given twice' bench 'touch ran{n}' --set n=1 --set n=2
    refused 'over 2000 combinations' bench 'touch ran{n}' --set n=1..999999999999
    refused 'over 2000 combinations' bench 'touch ran{n}{m}' --set n=1..100 --set m=1..100
    refused 'needs --input FILE' bench 'touch ran {input}'
    refused 'more often than there are commands' bench 'touch ran' --name a --name b
    refused 'once for each command' bench 'touch ran' true true --prepare true --prepare true
    refused 'a command is empty' bench 'touch ran' ' '
    refused 'a quote is not closed' bench 'touch ran' "echo 'a"
    refused "'no-such-program' is neither a file nor a command" bench 'touch ran' 'no-such-program -x'
    refused 'does not go with commands' bench 'touch ran' --suite quick
    refused 'takes a problem as --problem trees' bench trees
    refused 'is for commands' diff tanks plan simd --prepare 'touch ran'
    refused 'are always checked' diff tanks plan simd --any-output
    refused 'takes two sides, and --set gives 3' diff 'touch ran{n}' --set n=1..3
    refused 'takes no sweep' explain 'touch ran{n}' true --set n=1,2
    assert_equal "$(ls)" tmp
}

@test "a command that fails gets one message and no time, and the others go on" {
    echo text >file
    run -1 gridlab bench 'grep absent file'
    assert_output 'gridlab: grep absent file: ended with exit status 1; to time it all the same, add --ignore-failure'
    run -1 gridlab bench 'ls absent' true --rounds 1 -o r.csv
    assert_output --regexp "ls absent: ended with exit status 2, and said 'ls: [^']*'absent'"
    columns r.csv variant,status | assert_lines '"ls absent",crash' true,ok
    run -1 gridlab bench 'mkdir once'
    assert_output --partial 'when it was run again; if each run needs a fresh start, add --prepare'
}

@test "--ignore-failure excuses an exit status, but no crash and no missing command" {
    echo text >file
    gridlab bench 'grep absent file' --ignore-failure --rounds 1 -o r.csv
    columns r.csv status | assert_lines ok
    write_script crash 'kill -s SEGV $$'
    run -1 gridlab bench ./crash --ignore-failure
    run -1 gridlab bench './crash; exit' --ignore-failure
    refute_output --partial 'add --ignore-failure'
    run -2 gridlab bench 'no-such-program | cat' --ignore-failure -o missing.csv
    assert_output --regexp "^gridlab: a command in 'no-such-program \| cat' is not found: .*no-such-program"
    [ ! -e missing.csv ]
    run -2 gridlab bench '{program} -x' true --set program=no-such-program,true
    assert_output --partial 'cannot run no-such-program: No such file'
}

@test "a command that reads the terminal gets one message and no time" {
    local command
    for command in cat 'wc -l' 'cat; cat' 'read line; true'; do
        run -2 gridlab bench "$command"
        assert_output --regexp "^gridlab: '$command' reads the terminal, so it cannot be timed\."
        assert_equal "${#lines[@]}" 1
    done
    run -0 gridlab bench 'cat </dev/null' --rounds 1
    assert_nothing_left
}

@test "bench times outputs that differ and says so, and diff names --any-output" {
    run -0 gridlab bench 'echo a' 'echo b' --rounds 1
    assert_output --partial 'The outputs differ.'
    run -0 gridlab bench 'echo a' 'printf a' --rounds 1
    refute_output --partial 'The outputs differ.'
    run -0 gridlab bench 'date +%N' 'date +%N%N' --rounds 2

    run -1 gridlab diff 'echo a' 'echo b'
    assert_output --partial "gave 'b' where OLD's output is 'a'; if the outputs may differ, add --any-output"
    run -0 gridlab diff 'echo a' 'echo b' --any-output --max-seconds 0.01 -o r.csv
    assert_output --partial 'Nothing was checked.'
    assert_output --partial "gridlab explain 'echo a' 'echo b' --any-output"
    run -0 gridlab compare r.csv
    assert_output --partial 'Nothing was checked.'
}

@test "diff checks every run of a small output" {
    run -1 gridlab diff 'echo a' 'mkdir once 2>/dev/null && echo a || echo b'
    assert_output --partial "gave 'b' where OLD's output is 'a'"
}

@test "an output of any size is compared to its end, and is not kept" {
    need_tool /usr/bin/time
    run -1 gridlab diff 'seq 400000' 'seq 400000 | sed s/^399999$/399990/'
    assert_output --partial 'more-bytes'
    run -0 gridlab bench 'seq 400000' 'seq -s "  " 400000 | head -c -1' --rounds 1
    refute_output --partial 'The outputs differ.'
    /usr/bin/time -o peak -f %M gridlab bench 'head -c 300000000 /dev/zero' true --rounds 1
    assert_between "$(<peak)" 1 200000
}

@test "diff gives a command ten times as long as OLD's first run, and at least ten seconds" {
    write_script slow-at-first 'mkdir once 2>/dev/null && sleep 1.1 || true'
    gridlab diff ./slow-at-first true --max-seconds 0.01 -o r.csv
    assert_between "$(columns r.csv budget_seconds | sort -u)" 11 100
    run -0 gridlab diff true 'sleep 5' --budget 0.1
    assert_output --partial 'over the budget of 0.1 s'
}

@test "--sandbox confines a command, and a source is always confined" {
    echo text >in
    gridlab bench 'echo >made' --sandbox --rounds 1
    gridlab diff 'cat in' 'cat {input} | cat' --sandbox --input in --max-seconds 0.01
    echo 'import os; open("made", "w")' >make.py
    chmod +x make.py
    gridlab bench make.py --rounds 1
    [ ! -e made ]
    prepend make.py '#!/usr/bin/env python3'
    gridlab bench ./make.py --rounds 1
    [ -e made ]
}

@test "a folder with any_output checks nothing, and says so" {
    write_script p/variants/one.sh 'echo 1'
    write_script p/variants/two.sh 'echo 2'
    echo x | write_file p/data/1.in
    run -1 gridlab check p
    run -0 gridlab diff p one two --any-output --max-seconds 0.01
    printf '[problem]\nany_output = yes\n' >p/problem.suite
    run -0 gridlab check p one
    assert_output --partial 'no output was checked'
    run -0 gridlab bench --problem p --rounds 1 -o r.csv
    assert_output --partial 'Nothing was checked.'
    write_script p/variants/broken.sh 'exit 1'
    run -1 gridlab check p

    echo 'reference = one' >>p/problem.suite
    run -2 gridlab check p
    assert_output --partial "problem.suite:3"
}

@test "a released suite may call a generator's parameter any_output" {
    write_script p/variants/one.sh 'echo 1'
    write_script p/variants/two.sh 'echo 2'
    printf '[problem]\nany_output = yes\n[w]\ngenerate = echo {any_output}\n' >p/problem.suite
    run -1 gridlab check p
    assert_output --partial 'disagree'
}
