#!/usr/bin/env bats
# The gate and the findings say only what the rounds show. Most rounds here are made up, so that
# their true speeds are known.

load ../support/cli
load ../support/programs

HEADER=format,run,timer,phase,problem,workload,series,parameter_depth,baseline,stopping,margin
HEADER+=,status,variant,round,wall_ns

# rounds VARIANT COUNT NANOSECONDS: adds that many rounds to r.csv. NANOSECONDS is an expression of
# awk, which may use `round`. RUN, SWEEP and DEPTH say where the rounds belong.
rounds() {
    [ -f r.csv ] || echo "$HEADER" >r.csv
    local workload=${SWEEP:-w}${DEPTH:+/depth=$DEPTH}
    local start="2,${RUN:-one},kernel,total,p,$workload,${SWEEP:-},${DEPTH:-},old,decide,1,ok,$1"
    seq "$2" | awk -v start="$start" "{ round = \$1; print start \",\" round \",\" ($3) }" >>r.csv
}

# Puts the findings of r.csv in $output, as one line.
run_findings() {
    run -0 gridlab compare r.csv --summary
    output=$(tr -s ' \n' ' ' <<<"$output")
}

# compared VARIANT COLUMN: prints one field of the comparison of r.csv.
compared() {
    gridlab compare r.csv --format csv | tr -d '"' |
        awk -F, -v variant="$1" -v name="$2" '
            NR == 1 { for (i = 1; i <= NF; i++) place[$i] = i }
            $place["variant"] == variant && name in place { print $place[name] }' | grep .
}

@test "the gate passes an interval that lies wholly within the limit" {
    rounds old 30 1000
    rounds new 30 '1020 + 20 * (round % 3 - 1)'
    run -0 gridlab compare r.csv --fail-if-slower 5
}

@test "the gate does not pass an interval that includes the limit, wherever its middle is" {
    rounds old 30 1000
    rounds new 30 '1000 + 200 * (round % 3 - 1)'
    run -5 gridlab compare r.csv --fail-if-slower 5
    assert_output --partial "it may take up to 20.0% longer than old"
}

@test "the gate does not pass two runs that no round pairs" {
    RUN=yesterday rounds old 20 1000
    RUN=today rounds old 20 2000
    run -5 gridlab compare r.csv --fail-if-slower 10
    assert_output --partial "gridlab diff OLD NEW --fail-if-slower 10"
}

@test "the gate does not pass a file in which nothing is compared" {
    rounds old 20 1000
    run -5 gridlab compare r.csv --fail-if-slower 10
    assert_output --partial "nothing to judge"
}

@test "diff does not pass programs whose times scatter beyond the limit" {
    write_file old.c <<'END'
#include <sys/random.h>
#include <unistd.h>
int main(void) {
    unsigned noise = 0;
    return getrandom(&noise, sizeof noise, 0) < 0 || usleep(10000 + noise % 20000) != 0;
}
END
    cp old.c new.c
    echo 1 >input
    run -5 gridlab diff old.c new.c --input input --max-seconds 0.1 --fail-if-slower 0.5
    assert_output --partial "the interval includes the limit"
}

@test "only contestants that are shown to be the same tie" {
    rounds old 30 100000
    rounds first 30 1000
    rounds second 30 '1001 + round % 3'
    run_findings
    assert_output --partial "first and second tie"
}

@test "a leader that is shown to be neither faster nor the same has no tie and no win" {
    rounds old 30 100000
    rounds first 30 1000
    rounds second 30 'round % 3 == 0 ? 900 : 1750'
    run_findings
    assert_output --partial "there is no clear winner among first and second"
    refute_output --regexp ' tie| wins'
}

@test "a program with rare, very slow runs is judged by its mean" {
    rounds old 400 4000
    rounds new 400 'round % 10 == 0 ? 100000 : 2000'
    assert_equal "$(compared new verdict)" slower
    assert_equal "$(compared new median_ns)" 2000
    assert_equal "$(compared new mean_ns)" 11800
    assert_equal "$(compared new slowest_ns)" 100000
    run -4 gridlab compare r.csv --fail-if-slower 5
    run_findings
    assert_output --partial "new has a median of 2.00 µs, a mean of 11.8 µs and a slowest run of 100 µs"
}

@test "a few very slow runs are enough to withhold faster, and a pass" {
    rounds old 20 4000
    rounds new 20 'round % 10 == 0 ? 100000 : 2000'
    assert_equal "$(compared new verdict)" inconclusive
    run -5 gridlab compare r.csv --fail-if-slower 5
}

@test "one hiccup of the machine in many rounds changes no verdict" {
    rounds old 100 4000
    rounds new 100 'round == 50 ? 9000 : 2000'
    assert_equal "$(compared new verdict)" faster
    run -0 gridlab compare r.csv --fail-if-slower 5
}

@test "a figure that is called the median is the median, though its contestant left early" {
    rounds old 60 'round <= 20 ? 1000 : 2000'
    rounds new 20 500
    assert_equal "$(compared new median_ns)" 500
    assert_equal "$(compared new time_ns)" 1000
    gridlab report r.csv -o report.html
    run -0 grep --only-matching 'median of [0-9.,]* ns' report.html
    assert_line "median of 500.00 ns"
    refute_line "median of 1,000.00 ns"
}

@test "the findings have a line for every sweep, whether or not its winner changes" {
    for SWEEP in changing-{1,2,3} steady-{1,2,3}; do
        for DEPTH in 1 2; do
            rounds old 15 1000
            [[ $SWEEP/$DEPTH == changing-*/2 ]] && time=3000 || time=300
            rounds new 15 "$time"
        done
    done
    run_findings
    for sweep in changing-{1,2,3} steady-{1,2,3}; do
        assert_output --partial "$sweep"
    done
}

@test "a variant may be called floor" {
    write_script p/variants/a.sh 'cat'
    write_script p/variants/floor.sh 'cat'
    write_file p/data/1.in <<<1
    timeout 60 gridlab bench --problem p --rounds 2 -o r.csv
    assert_equal "$(compared floor status)" ok
    assert_equal "$(compared 'floor (empty program)' status)" ok
}
