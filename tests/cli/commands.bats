# list, gen, solve, hunt and gridlab-gbench, and what all commands share.
load ../support/cli
load ../support/results

# expect_refusal MESSAGE WORD...: gridlab refuses those words with the message.
expect_refusal() {
    run -2 gridlab "${@:2}"
    assert_output --partial -- "$1"
}

# completions WORD...: prints what Bash offers for the last word of `gridlab WORD...`.
completions() {
    # shellcheck source=/dev/null
    source "$BUILD/share/bash-completion/completions/gridlab"
    COMP_WORDS=(gridlab "$@")
    COMP_CWORD=$#
    _gridlab gridlab "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
    echo "${COMPREPLY[*]}"
}

# melts FILE: prints how much ice an input of firestorm loses. Its first line and its last hold no ice.
melts() {
    local at_start at_end
    at_start=$(sed '1d; $d' "$1" | awk '{ for (i = 1; i <= NF; i++) sum += $i } END { print sum }')
    at_end=$(gridlab solve firestorm "$1" | sed -n 1p)
    echo $((at_start - at_end))
}

# COMMAND | assert_all_between LOW HIGH: the command prints numbers, and all lie within the bounds.
assert_all_between() {
    xargs printf '%s\n' | sort -n >sorted
    assert_between "$(head -n 1 sorted)" "$1" "$2"
    assert_between "$(tail -n 1 sorted)" "$1" "$2"
}

@test "every command has help with an example, and refuses an unknown option" {
    for command in list solve gen check grade bench diff explain compare plot report hunt show run init; do
        gridlab "$command" --help | grep -A1 Example: | grep "gridlab $command"
        run -2 gridlab "$command" --nonsense
    done
}

@test "an unknown name is answered with the choices" {
    expect_refusal 'choose from: run, diff' slove
    expect_refusal 'choose from: extremes, random' gen tanks --family x
    expect_refusal 'choose from: rounds' hunt tanks --maximize x
    expect_refusal 'choose from: diff, grade, judge' bench --suite x
    expect_refusal 'choose from: grid, plan' bench --problem tanks --variant x
}

@test "list names the variants and the instruction sets" {
    gridlab list tanks --names 2>&1 | assert_lines grid plan simd permute
    run -0 gridlab list
    assert_output --partial 'instruction sets: portable'
}

@test "solve keeps its output clean" {
    gridlab-solve tanks <<<'4 0 1 1 1 2' 2>&1 | assert_lines 1

    echo 4 0 1 1 x 2 >a
    run -2 --separate-stderr --keep-empty-lines gridlab solve tanks a
    refute_output
    assert_regex "${stderr:?}" "gridlab: a:1: expected a tank's fish"

    expect_refusal 'Is a directory' solve tanks tmp
}

@test "a deep search is declined, or gets the stack that it needs" {
    solve_with_small_stack() {
        ulimit -s 512
        gridlab solve firestorm deep.in --variant baseline
    }
    run -2 gridlab solve firestorm --variant baseline < <(gridlab gen firestorm --family snake --size 11)
    assert_output --partial declines

    gridlab gen firestorm --family snake --size 8 >deep.in
    run -0 solve_with_small_stack
    assert_output --partial 32896
}

@test "gen reports a full disk" {
    run -3 sh -c 'gridlab gen tanks >/dev/full'
    assert_output --partial 'No space left'
}

@test "a baseline's trace shows each stage" {
    printf '%s\n' '4 10' '10 20 30 40' >a
    run -0 gridlab solve tanks a --variant baseline --trace
    assert_output --partial "\
round 1, after add:
  11  20  30  40
round 1, after roll:
  20  11
  30  40
round 1, after level:
  21  17
  30  33
round 1, after flatten:
  30  21  33  17
round 1, after fold:
  33
  21
  30
  17
"
    run -0 gridlab solve trees --variant baseline --trace <<<'1 1 1 7 1 1 3'
    assert_output --partial "\
year 1, after summer:
  (1,1) food 2, trees: 1 aged 4
"
    run -0 --keep-empty-lines gridlab solve firestorm --trace <<<'1 1 1 2 3 4 1'
    assert_output --partial "\
after cast 1:
   2   0
   3   1
answer:
6
3
"
}

@test "Bash completes commands, options and names" {
    # expect_offer OFFER WORD...
    expect_offer() {
        run -0 completions "${@:2}"
        assert_output -- "$1"
    }
    touch plain.c
    expect_offer 'grade gen' g
    expect_offer 'trees tanks' show t
    expect_offer 'baseline fastest grid plan simd permute' solve tanks --variant ''
    expect_offer extremes gen tanks --family = e
    expect_offer 'read rotate' explain firestorm --phase r
    expect_offer 'questions quick' bench --suite qu
    expect_offer 'python pypy' check trees --language p
    expect_offer --rules grade trees --r
    expect_offer 'plain.c plan' diff tanks pla
    expect_offer '' report t
}

@test "a hunt climbs, and finds the same input again" {
    gridlab hunt firestorm --maximize melts --tries 60 -o early.in
    gridlab hunt firestorm --maximize melts --tries 400 -o late.in
    gridlab hunt firestorm --maximize melts --tries 400 -o again.in
    cmp late.in again.in

    local early late
    early=$(melts early.in)
    late=$(melts late.in)
    assert_between "$late" $((early + 1))

    # The inputs stay within the judge's limits.
    for file in early.in late.in; do
        read -r size casts <"$file"
        assert_between "$size" 2 6
        assert_between "$casts" 1 1000
        sed '1d; $d' "$file" | assert_all_between 0 100
    done
}

@test "a hunt says that its time was too short for one input" {
    expect_refusal 'within its first input' hunt trees --maximize food --seconds 0.1 --size 400 --steps 100000
}

@test "a hunt keeps its best input after Ctrl-C" {
    start_in_background gridlab hunt tanks --maximize rounds --seconds 500
    wait_until grep -q 'so far' background.log
    end_background INT 130
    assert_file_contains background.log 'interrupted after'
    # The answer of tanks is its number of rounds.
    assert_between "$(gridlab solve tanks tanks-rounds.in)" 11

    # The input stays within the judge's limits.
    read -r size tolerance <tanks-rounds.in
    assert_between "$size" 4 100
    assert_between "$tolerance" 0 10
    sed 1d tanks-rounds.in | assert_all_between 1 10000
}

@test "two hunts in one folder are both saved" {
    start_in_background gridlab hunt tanks --maximize rounds --seconds 0.3
    gridlab hunt tanks --maximize rounds --seconds 0.3
    wait_for_background 0
    printf '%s\n' *.in | distinct | assert_lines tanks-rounds-2.in tanks-rounds.in
}

@test "a value outside its type or range is refused" {
    expect_refusal '--seed must be a whole number from 0 to 18446744073709551615' gen tanks --seed -1
    expect_refusal '--seed must be a whole number' gen tanks --seed 18446744073709551616
    expect_refusal '--seed must be a whole number' gen tanks --seed ''
    expect_refusal "from 0 to 4294967295, not '4294967296'" bench --seed 4294967296
    expect_refusal '--threads must be a whole number from 1 to 1024' diff tanks plan simd --threads 0
    expect_refusal '--threads must be a whole number from 1 to 1024' solve tanks --threads 2x
    expect_refusal "--budget must be a number from 0.001 to 1000000, not 'nan'" bench --budget nan
    expect_refusal '--shard must be I/N' bench --shard 3/2
    expect_refusal '--input a is given twice' bench --input a --input a
    expect_refusal "unknown rules 'x'; choose from: boj, codetree" check --rules x
    expect_refusal "unknown format 'x'; choose from: table, markdown, csv" compare a --format x
}

@test "gridlab-gbench is an ordinary benchmark program" {
    run -0 gridlab-gbench --benchmark_filter=tanks/plan --benchmark_format=json --iterations 3
    assert_output --partial '"run_name": "tanks/plan/total'
    run -0 gridlab-gbench --problem firestorm --variant scanf --phase read --iterations 1 \
        --input "$SOURCE/data/cases/firestorm/judge-worst.in"
    assert_output --partial '269529 3186'
    run -2 gridlab-gbench --benchmark_filter=nothing
}
