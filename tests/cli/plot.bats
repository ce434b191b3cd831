# What plot draws, and which charts. Except in the last test, the rows are made up.
# tests/browser/charts.test.js checks where the labels lie.
load ../support/cli
load ../support/programs
load ../support/results

# Each test gets the results `a`, with eight equal rounds of each line below.
setup() {
    enter_empty_folder
    awk -F, 'BEGIN {
        print "format,run,round,timer,phase,problem,workload,variant,wall_ns,status,cells,steps,series," \
            "question,description,original,instructions,peak_stack_bytes"
    }
    NR > 1 {
        for (round = 1; round <= 8; round++) {
            printf "1,r,%d,kernel,answer,firestorm,%s/%d,%s,%d,ok,%d,0,%s,%s,%s,%s,%s,%s\n",
                round, $1, $2, $3, $4, $2, $1, $5, $6, $7, $8, $9
        }
    }' >a <<'END'
series,cells,variant,wall_ns,question,description,original,instructions,peak_stack_bytes
solid,1,copy+dfs,100,Deep or wide?,solid ice,,,
solid,1,copy+bfs,200,Deep or wide?,solid ice,,,
solid,4096,copy+dfs,30000,Deep or wide?,solid ice,,6000,2097152
solid,4096,copy+bfs,10000,Deep or wide?,solid ice,,5000,512
thin,64,copy+dfs,750,Deep or wide?,thin ice,,,
thin,64,copy+bfs,500,Deep or wide?,thin ice,,,
habits,64,copy+dfs,1200,Habits?,,,900,
habits,64,in-place+dfs,600,Habits?,,copy+dfs,800,
habits,64,copy+bfs,200,Habits?,,in-place+dfs,700,
END
}

# bar_colours FILE...: prints the colour of each bar in SVG charts.
bar_colours() {
    grep --no-filename --only-matching "polygon fill = '[^']*'" "$@"
}

@test "a question is one figure with its answer" {
    gridlab plot a --question deep --size paper 2>&1 | assert_lines charts/question-deep-or-wide.svg
    run -0 chart_labels charts/*
    assert_output --partial 'copy+bfs wins on 2 of 3 inputs, by up to 3.00×;|copy+dfs on 1, by 2.00×|'
    assert_output --partial 'Deep or wide? The times are for finding the answer alone.|'
    assert_output --partial "solid ice|1|100 ns|200 ns|2.00×|the winner changes|between 1 and 4,096 cells|\
4,096|30.0 µs|10.0 µs|3.00×|thin ice|64|750 ns|500 ns|1.50×|"
    # The other side's bar points to the left.
    assert_output --partial '|2×|1×|2×|5×|'
    refute_output --partial Why
}

@test "each question gets one figure, and the rest come on request" {
    gridlab plot a 2>messages |
        assert_lines charts/question-deep-or-wide.svg charts/ladder-habits-kernel-answer.svg
    assert_file_contains messages '--all draws 7 more'
    gridlab plot a --all -o all 2>&1 | wc -l | assert_lines 9
    run -2 gridlab plot a --all --workload thin
    assert_output --partial -- '--all does not go with'
}

@test "a sweep over sizes gets two figures, and a problem one" {
    grep -v habits a | sed 's/Deep or wide?//; s/,answer,/,total,/' >kernel
    sed s/,kernel,/,process,/ kernel >process
    cat kernel process >both
    gridlab plot both | assert_lines charts/{growth,scaling}-solid-kernel.svg
    sed -E 's/,0,(solid|thin),/,0,,/' both >unswept
    gridlab plot unswept | assert_lines charts/inputs-firestorm-kernel.svg
}

@test "a ladder has counts beside its times" {
    gridlab plot a --question Habits 2>&1 | assert_lines charts/ladder-habits-kernel-answer.svg
    run -0 chart_labels charts/*
    assert_output --partial 'The largest step: copy+bfs is 3.00× as fast as in-place+dfs|'
    assert_output --partial 'copy+dfs|1.20 µs|900|in-place+dfs|600 ns|800|2.00×|copy+bfs|200 ns|700|3.00×|'
}

@test "a workload keeps its file names, and gets plain labels" {
    gridlab plot a --workload solid 2>&1 | assert_lines charts/{speedup,growth,scaling,counts}-solid-kernel-answer.svg
    run -0 chart_labels charts/*
    assert_output --partial '|1 cell|'
    assert_output --partial "time|copy+dfs|30.0 µs|copy+bfs|10.0 µs|\
instructions|copy+dfs|6,000|copy+bfs|5,000|peak stack|copy+dfs|2.00 MiB|copy+bfs|512 B|"
    refute_output --partial phase
    refute_output --partial '0 steps'
}

@test "a variant keeps its colour" {
    gridlab plot a --question deep
    gridlab plot a --question habits
    # The last bar of each chart is that of copy+bfs.
    bar_colours charts/question-deep-or-wide.svg | tail -n 1 >in-question
    assert_file_contains in-question '31, 127, 196'
    bar_colours charts/ladder-habits-kernel-answer.svg | tail -n 1 | diff in-question -
}

@test "no two of many variants share a colour" {
    for number in {1..20}; do
        sed -n "/thin.*bfs/s/copy+bfs/own$number/p" a
    done >copies
    cat copies >>a
    gridlab plot a --workload thin
    bar_colours charts/* | distinct | wc -l | assert_lines 22
}

@test "each format has the size asked for" {
    # draw SIZE FORMAT: the chart's file is then $chart.
    draw() {
        chart=$(gridlab plot a --question deep --size "$1" --format "$2")
    }
    png_size() {
        od --address-radix=n --format=u4 --endian=big --skip-bytes=16 --read-bytes=8 "$chart" | xargs
    }
    draw 16:9 svg
    assert_file_contains "$chart" 'viewBox="0 0 1280 720"'
    draw 4:3 svg
    assert_file_contains "$chart" 'viewBox="0 0 960 720"'
    draw paper svg
    assert_file_contains "$chart" 'viewBox="0 0 624 '
    draw 16:9 png
    png_size | assert_lines '1920 1080'
    draw 1001x500 png
    png_size | assert_lines '1001 500'
    draw 16:9 pdf
    assert_equal "$(head -c 5 "$chart")" %PDF-
    assert_nothing_left
}

@test "type grows with the picture" {
    largest_type_at() {
        gridlab plot a --question deep --size "$1" -o "$1" |
            xargs grep -o 'font-size="[0-9]*' | cut -d'"' -f2 | sort -n | tail -n 1
    }
    local small large
    small=$(largest_type_at 1000x600)
    large=$(largest_type_at 3000x1800)
    assert_between "$small" 20
    assert_between "$large" $((3 * small)) $((3 * small + 2))
}

@test "what does not fit is said to be left out" {
    for number in {1..70}; do
        sed -n "s/,thin/,thin$number/gp" a
    done >copies
    cat copies >>a
    gridlab plot a --question deep
    assert_file_contains charts/question-deep-or-wide.svg 'These are the first 60 of 74 rows.'
    assert_file_contains charts/question-deep-or-wide.svg 'wins on 72 of 73 inputs'
}

@test "a bad choice is refused before anything is drawn" {
    for size in 16:10 299x400 400x8001 400x 4x4x4 -400x400 ''; do
        run -2 gridlab plot a --size="$size"
        assert_output --partial -- '--size must be 16:9, 4:3, paper, or WIDTHxHEIGHT'
    done
    run -2 gridlab plot a --question deep --question tall
    assert_output --partial "no question with a time matches 'tall'; choose from: 'Deep or wide?', 'Habits?'"
    run -2 gridlab plot a --workload sol
    assert_output --partial "no workload with a time matches 'sol'; choose from: 'solid', 'thin', 'habits'"
    run -2 gridlab plot a --format eps
    assert_output --partial pdf
    assert [ ! -e charts ]
}

@test "the hottest lines reach the report through the results" {
    need_valgrind
    write_suite 'rounds = 2' '[w]' 'problem = tanks' 'variants = plan' 'counts = yes'
    bench
    # Only the rows of the first round hold the list of lines.
    grep ' ¦ ' r.csv | cut -d, -f3 | distinct | assert_lines 1

    # The first line that the report quotes from plan.c starts as that line of the file does.
    gridlab report r.csv
    local number start
    grep -o '% plan.c:[0-9]*<dd><code>[a-z_]*' report.html | sed -E 's/.*:([0-9]+)<dd><code>/\1 /' >quoted
    read -r number start <quoted
    assert [ -n "$start" ]
    sed -n "${number}p" "$SOURCE/variants/tanks/plan.c" | grep "^ *$start"
}
