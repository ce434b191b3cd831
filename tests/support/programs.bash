# The programs that the tests give to gridlab, and the tools that those need. A file loads this after
# cli.bash.

export PROGRAMS=$SOURCE/tests/programs

# write_script PATH [BODY]: an executable shell script. Without BODY, standard input gives the body.
write_script() {
    {
        echo '#!/bin/sh'
        if [ $# -gt 1 ]; then printf '%s\n' "$2"; else cat; fi
    } | write_file "$1"
    chmod +x "$1"
}

# write_solution FILE PROBLEM [MISTAKE]: the problem's solution in C, right or with the mistake of
# that name.
write_solution() {
    local text header=\"$PROGRAMS/numbers.h\"
    text=$(<"$PROGRAMS/$2.c")
    printf '#define MISTAKE "%s"\n%s\n' "${3:-}" "${text/\"numbers.h\"/"$header"}" | write_file "$1"
}

# line_of_edit PROGRAM: prints the number of the line at which write_edited puts its code.
line_of_edit() {
    grep --line-number 'The tests put a mistake here\.$' "$PROGRAMS/$1" | cut -d: -f1
}

# write_edited FILE PROGRAM [CODE]: a copy of a file in tests/programs, with CODE in place of the
# comment that it has for this. The header that a copy in C includes is written beside it.
write_edited() {
    local line
    line=$(line_of_edit "$2")
    CODE=${3:-} awk -v line="$line" '
        NR == line { sub(/(\/\/|#) .*/, ""); $0 = $0 ENVIRON["CODE"] }
        { print }' "$PROGRAMS/$2" | write_file "$1"
    if [[ $2 == *.c ]]; then
        echo "#include \"$PROGRAMS/numbers.h\"" >"$(dirname "$1")/numbers.h"
    fi
}

# write_tanks_solver PATH HEAD BODY: a user's solver. HEAD comes before the example of tanks, and
# BODY is that of the solver. It can call example(input, answer).
write_tanks_solver() {
    write_file "$1" <<END
$2
#include "gridlab_solver.h"
#define gridlab_solve_tanks example
#include "$SOURCE/examples/solvers/tanks.c"
#undef gridlab_solve_tanks
int gridlab_solve_tanks(const gridlab_tanks *input, gridlab_answer *answer) {
$3 }
END
}

# write_example_solver PATH CODE: the example solver of tanks, with CODE at the start of its solve.
write_example_solver() {
    CODE=$2 awk '/^int gridlab_solve_tanks.*\{/ { $0 = $0 " " ENVIRON["CODE"]; found = 1 }
        { print }
        END { exit !found }' "$SOURCE/examples/solvers/tanks.c" | write_file "$1"
}

# package_file PATH [LINE...]: a file of the contest package in the folder p. Without a LINE,
# standard input gives the text.
package_file() {
    if [ $# -gt 1 ]; then
        printf '%s\n' "${@:2}" | write_file "p/$1"
    else
        write_file "p/$1"
    fi
}

# package_script PATH [BODY]: a shell script in that package. It needs no compiler, and as in a ZIP
# file, it is not even executable.
package_script() {
    write_script "p/$1" "${@:2}"
    chmod -x "p/$1"
}

# need_tool_named_in VARIABLE: CI sets GRIDLAB_NEW_GCC to a gcc of version 14 or later, and
# GRIDLAB_NEW_JAVAC to the compiler of Java 25 or later.
need_tool_named_in() {
    command -v "${!1:-}" >/dev/null || skip_for_want_of "the tool in \$$1"
}

# Succeeds if this build of gridlab has a sanitizer.
build_is_sanitized() {
    [[ $(gridlab-gbench --describe) == *-fsanitize* ]]
}

# skip_if_sanitized REASON
skip_if_sanitized() {
    if build_is_sanitized; then
        skip "$1"
    fi
}

need_valgrind() {
    need_tool valgrind
    local facts
    facts=$(gridlab-gbench --describe)
    if [[ $facts != *callgrind=yes* ]]; then
        [[ $facts != *-fsanitize* ]] || skip "Valgrind cannot run a sanitized build"
        skip_for_want_of "a build with Valgrind's header"
    fi
}

# figure FILE ROW COLUMN: prints a field of a CSV file, by its row below the header and its column,
# both from 1. It fails if the field is missing or empty.
figure() {
    sed -n "$(($2 + 1))p" "$1" | cut -d, -f"$3" | grep .
}

# prepend FILE LINE...: puts the lines at the top of the file.
prepend() {
    local text
    text=$(<"$1")
    printf '%s\n' "${@:2}" "$text" >"$1"
}

# with_output_in FILE COMMAND...: under `run`, this leaves only the command's messages in $output.
with_output_in() {
    "${@:2}" >"$1"
}
