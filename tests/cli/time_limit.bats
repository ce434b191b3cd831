# The range of time limits that a package's check and report advise. A submission burns a set CPU
# time in each of its runs, which a busy machine can lengthen a little and cannot shorten.
# bats file_tags=thorough

load ../support/cli
load ../support/programs

# write_uneven PATH FIRST LATER: a submission that takes FIRST ms in its first run, and LATER ms
# after that. It leaves a file to remember, so it needs --no-sandbox.
write_uneven() {
    package_file "submissions/$1" <<END
#include <stdio.h>
#include <time.h>
int main(void) {
    const long wanted = fopen("$PWD/${1##*/}.ran", "wx") != NULL ? $2 : $3;
    /* The clock includes what the process did before it became this program. */
    const clock_t started = clock();
    while (clock() - started < wanted * (CLOCKS_PER_SEC / 1000)) {}
    puts("1");
}
END
}

setup() {
    enter_empty_folder
    package_file problem.yaml 'name: Uneven'
    package_file .timelimit 0.2
    package_file data/secret/1.in 1
    package_file data/secret/1.ans 1
}

# Sets $low and $high to the ends of the range in $output, in milliseconds.
read_range() {
    [[ ${output//$'\n'/ } =~ Limits\ from\ ([0-9]+)[0-9.]*\ ms\ to\ ([0-9]+)[0-9.]*\ ms ]] ||
        fail "no range in: $output"
    low=${BASH_REMATCH[1]} high=${BASH_REMATCH[2]}
}

@test "a report's limits hold for the runs that a median leaves out" {
    write_uneven accepted/a.c 60 1
    write_uneven time_limit_exceeded/slow.c 260 300
    run -0 gridlab run p -o out --no-sandbox
    read_range
    assert [ "$low" -ge 60 ]
    assert [ "$high" -lt 300 ]
}

@test "a check's limits hold for every run near the limit" {
    write_uneven accepted/a.c 185 1
    write_uneven time_limit_exceeded/slow.c 220 300
    run -0 gridlab check p --no-sandbox
    read_range
    assert [ "$low" -ge 185 ]
    assert [ "$high" -lt 300 ]
}
