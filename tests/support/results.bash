# Writing short suites, and reading the results, findings and charts that come of them. A file loads
# this after cli.bash.

# write_suite LINE...: writes the suite `s`. The lines go on from its [suite] section and its format.
write_suite() {
    printf '%s\n' '[suite]' 'format = 1' "$@" >s
}

# write_short_suite LINE...: the same, with two rounds of tiny samples. The first LINE is line 6.
write_short_suite() {
    write_suite 'rounds = 2' 'inputs = 1' 'sample_seconds = 0.0001' "$@"
}

# bench OPTION...: runs that suite into r.csv.
bench() {
    gridlab bench --suite s -o r.csv "$@"
}

# faulty_bench OPTION...: the same, with the build that has the faulty variants.
faulty_bench() {
    "$FAULTY/bin/gridlab" bench --suite s -o r.csv "$@"
}

# columns FILE NAME,... [NAME=VALUE | NAME!=VALUE]...: prints the named columns of the CSV rows that
# meet every condition. A field keeps its quotation marks. It fails if a column is unknown or no row
# is left, so that no check passes for want of rows.
columns() {
    NAMES=$2 CONDITIONS=$(printf '%s\n' "${@:3}") awk '
        function split_row(    pieces, count, piece, is_quoted, total) {
            split("", field)
            count = split($0, pieces, ",")
            for (piece = 1; piece <= count; piece++) {
                if (is_quoted) field[total] = field[total] "," pieces[piece]
                else field[++total] = pieces[piece]
                if (gsub(/"/, "", pieces[piece]) % 2 == 1) is_quoted = !is_quoted
            }
            return total
        }
        function value_of(name) {
            if (name in place) return field[place[name]] ""
            problem = "no column " name
            exit
        }
        function meets(condition,    name, value) {
            match(condition, /!?=/)
            name = substr(condition, 1, RSTART - 1)
            value = substr(condition, RSTART + RLENGTH)
            return (value_of(name) == value) == (RLENGTH == 1)
        }
        BEGIN {
            name_count = split(ENVIRON["NAMES"], names, ",")
            condition_count = split(ENVIRON["CONDITIONS"], conditions, "\n")
        }
        NR == 1 {
            for (n = split_row(); n > 0; n--) place[field[n]] = n
            next
        }
        {
            split_row()
            for (n = 1; n <= condition_count; n++) if (!meets(conditions[n])) next
            row = value_of(names[1])
            for (n = 2; n <= name_count; n++) row = row "," value_of(names[n])
            print row
            printed++
        }
        END {
            if (problem == "" && !printed) problem = "no row matches " ENVIRON["CONDITIONS"]
            if (problem != "") {
                print "columns: " problem >"/dev/stderr"
                exit 1
            }
        }' "$1"
}

# compared_columns FILE NAME,... [CONDITION]...: the same, of the comparison of a results file. A
# message from compare spoils the table, and so fails the test.
compared_columns() {
    gridlab compare "$1" --format csv 2>&1 | columns - "${@:2}"
}

# Sorts standard input in the same way in every locale, and drops repeated lines.
distinct() {
    LC_ALL=C sort --unique
}

# Prints the least of the numbers on standard input.
least() {
    LC_ALL=C sort --general-numeric-sort | sed -n 1p
}

# Makes one line of $output, so that a sentence is found wherever it was wrapped.
unwrap_output() {
    output=$(tr -s ' \n' ' ' <<<"$output")
}

# run_summary FILE [OPTION...]: puts the findings of a results file in $output, as one line.
run_summary() {
    run -0 gridlab compare "$@" --summary || return
    unwrap_output
}

# chart_labels FILE...: prints the labels of SVG charts on one line, each followed by a bar.
chart_labels() {
    sed -n 's/.*<text>\(<tspan[^>]*>\)*\([^<]*\).*/\2/p' "$@" | tr '\n' '|'
}
