# Which files of a problem's folder are inputs and answers, and how an output is held against them.
# bats file_tags=thorough
load ../support/cli
load ../support/programs
load ../support/folders

setup() {
    enter_empty_folder
    write_sum_folder
}

# use_checker COMMAND
use_checker() {
    printf '[problem]\nchecker = %s\n' "$1" >p/problem.suite
}

@test "inputs are found at any depth, and once where links go in a circle" {
    write_script p/variants/constant.sh 'echo 6'
    echo 100 200 0 | write_file p/data/secret/large/2.in
    echo 300 >p/data/secret/large/2.ans
    ln -s .. p/data/secret/up
    run -1 gridlab check p constant
    assert_output --partial "gave '6' where the answer is '300', on p/data/secret/large/2.in"
    run -0 gridlab check p right
    assert_output --partial 'passed: 2 inputs'
}

@test "the endings may be in capitals" {
    echo 1 1 1 >p/data/2.IN
    echo 4 >p/data/2.OUT
    run -1 gridlab check p right
    assert_output --partial "gave '3' where the answer is '4', on p/data/2.IN"
}

@test "two answers to one input are refused unless they agree" {
    echo 7 >p/data/1.out
    run -2 gridlab check p
    assert_output --partial 'p/data/1.out and p/data/1.ans are different answers'
    printf '6\r\n' >p/data/1.out
    gridlab check p
}

@test "a link that leads nowhere is refused" {
    rm p/data/1.ans
    for path in data/1.ans data/secret variants/gone.c harness.c problem.suite; do
        ln -s gone "p/$path"
        run -2 gridlab check p
        assert_output --partial "the link p/$path leads nowhere"
        rm "p/$path"
    done
}

@test "a file that looks like an input or an answer, and is not used, is named" {
    touch p/data/{2.ans,3.in.txt,1.out.txt,notes.txt}
    run -0 gridlab check p
    assert_line --partial 'p/data/2.ans is not used'
    assert_line --partial 'p/data/3.in.txt is not used'
    assert_line --partial 'p/data/1.out.txt is not used'
    refute_output --partial notes.txt
}

@test "an answer with a byte-order mark is read as text, also for a checker" {
    write_script wrong 'echo 7'
    # shellcheck disable=SC2016
    write_script p/check.sh 'test "$(tr -d "\r" <"$2")" = "$(tr -d "\r" <"$3")"'
    for bytes in '\xef\xbb\xbf6\r\n' '\xff\xfe6\x00\r\x00\n\x00'; do
        printf '%b' "$bytes" >p/data/1.ans
        rm -f p/problem.suite
        gridlab check p
        run -1 gridlab check p ./wrong
        assert_output --partial "gave '7' where the answer is '6'"
        use_checker check.sh
        gridlab check p
        run -1 gridlab check p ./wrong
    done
}

@test "an input keeps its byte-order mark, which is named, and an output may have one" {
    write_script p/variants/right.sh cat
    printf '\xff\xfe\x00\xd8' | tee p/data/1.in >p/data/1.ans
    run -0 gridlab check p
    assert_output --partial 'p/data/1.in starts with a byte-order mark'
}

@test "a package's answer with a byte-order mark blames no submission" {
    rm -r p
    write_doubling_package
    printf '\xef\xbb\xbf6\n' >p/data/secret/1.ans
    run -0 gridlab check p
    assert_output --partial 'data/secret/1.ans starts with a byte-order mark'
}

@test "a number at either edge of the tolerance passes, and one beyond is told the tolerance" {
    printf '[problem]\ntolerance = 0.01\n' >p/problem.suite
    echo 0.12 110 -0.12 >p/data/1.ans
    for numbers in '0.11 108.9 -0.11' '0.13 111.1 -0.13'; do
        write_script p/variants/right.sh "echo $numbers"
        gridlab check p
    done
    write_script p/variants/right.sh 'echo 0.130000000001 110 -0.12'
    run -1 gridlab check p right
    assert_output --partial '(the tolerance is 0.01)'
}

@test "a checker that cannot accept the right answer blames no variant" {
    printf 'if true\nthen (\n' >p/broken.sh
    for command in 'sh broken.sh' 'sh mistyped.sh' false; do
        use_checker "$command"
        run -2 gridlab check p
        assert_output --partial 'the checker refuses even the right answer'
        refute_output --partial 'wrong answer'
    done
    use_checker 'sh broken.sh'
    run -2 gridlab bench --problem p --rounds 1 -o results.csv
    assert_output --partial 'broken.sh: '
    run ! grep ,wrong, results.csv
}

@test "without an answer, a checker is believed once it has accepted an output" {
    rm p/data/1.ans
    use_checker false
    run -2 gridlab check p
    assert_output --partial "the checker refuses every variant's output"

    # shellcheck disable=SC2016
    write_script p/check.sh 'grep -qx 6 "$2"'
    use_checker check.sh
    echo 0 0 0 >p/data/0.in
    for _ in without_the_cache with_the_cache; do
        run -1 gridlab check p right
        assert_output --partial 'was refused by the checker, on p/data/0.in'
    done
}
