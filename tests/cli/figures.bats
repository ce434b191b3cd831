# Every count in the table of figures reaches every output, and moves no released column.
load ../support/cli
load ../support/programs
load ../support/results

# Writes $COUNTS with a line NAME|LABEL|VALUE for each count of the table, however many it has. The
# values are all different, and small enough to be printed whole.
setup_file() {
    export COUNTS=$BATS_FILE_TMPDIR/counts
    gcc -I "$SOURCE" -o "$BATS_FILE_TMPDIR/list" "$SOURCE/bench/core/base/figures.c" -x c - <<'END'
#include <stdio.h>
#include "bench/core/base/figures.h"
int main(void) {
    for (int i = FIGURE_FIRST_COUNT; i < FIGURE_COUNT; i++) {
        if (figure_info[i].label == NULL || figure_info[i].weight <= 0) {
            fprintf(stderr, "%s needs a label and a weight\n", figure_info[i].name);
            return 1;
        }
        printf("%s|%s|%d\n", figure_info[i].name, figure_info[i].label, 700 + i);
    }
}
END
    "$BATS_FILE_TMPDIR/list" >"$COUNTS"
    grep --quiet '^instructions|' "$COUNTS"
}

# counts_field NUMBER: prints that field of every count, with commas between them.
counts_field() {
    cut -d '|' -f "$1" "$COUNTS" | paste -s -d ,
}

# assert_columns_start FILE COLUMNS: the header of the CSV file starts with these columns.
assert_columns_start() {
    local header
    header=$(head -n 1 "$1"),
    assert_equal "${header:0:${#2}+1}" "$2,"
}

@test "every count is in the tables, the CSV, the JSON, the report and its download" {
    {
        echo "format,run,round,timer,phase,problem,workload,variant,wall_ns,status,$(counts_field 1)"
        echo "1,r,1,kernel,total,tanks,w,plan,100,ok,$(counts_field 3)"
    } >a.csv
    gridlab compare a.csv | tr -s ' ' >tables
    gridlab compare a.csv --format csv >compared.csv
    gridlab compare a.csv --format json >compared.json
    gridlab report a.csv
    sed -n 's/.*<template id="rows">\([^<]*\).*/\1/p' report.html | base64 -d | gunzip >download.csv

    while IFS='|' read -r name label value; do
        assert_file_contains tables " $label $value"
        assert_file_contains report.html "<td>$label</td><td class=number>$value"
        columns compared.csv "$name" | assert_lines "$value"
        columns download.csv "$name" | assert_lines "$value"
        jq ".benchmarks[0].$name" compared.json | assert_lines "$value"
    done <"$COUNTS"
    assert_columns_start compared.csv "$(head -n 1 "$SOURCE/tests/fixtures/format-2-compared.csv")"
    assert_columns_start download.csv "$(head -n 1 "$SOURCE/tests/fixtures/format-2.csv")"
}

@test "every count is measured for a suite and for explain" {
    need_valgrind
    write_short_suite '[w]' 'problem = tanks' 'variants = plan' 'sizes = 8' 'timers = kernel' 'counts = yes'
    bench
    gridlab gen tanks --size 8 >a.in
    gridlab explain tanks plan --input a.in --format csv >explained.csv
    gridlab explain tanks plan --input a.in | tr -s ' ' >explained

    while IFS='|' read -r name label _; do
        assert_between "$(columns r.csv "$name" variant=plan round=1)" 0
        assert_between "$(columns explained.csv "$name")" 0
        assert_regex "$(grep --fixed-strings " $label " explained | tail -n 1)" ' [0-9]'
    done <"$COUNTS"
    local released=variant,instructions,l1_misses,last_level_misses,branch_misses,allocations
    released+=,allocated_bytes,peak_heap_bytes,peak_stack_bytes,input,steps,hottest,page_faults
    released+=,wall_ns,samples,hottest_by_time,note
    assert_columns_start explained.csv "$released"
}
