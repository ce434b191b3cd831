# A program's files: an edit to any of them is a change for the cache and for --resume.
# shellcheck disable=SC2016 # The variables in single quotes belong to the scripts.
load ../support/cli
load ../support/programs

# write_workload GENERATOR: the folder p, whose workload `w` has one input.
write_workload() {
    printf '[w]\ngenerate = %s {size}\nsizes = 3\n' "$1" | write_file p/problem.suite
}

assert_generates() {
    run -0 --separate-stderr gridlab gen p --family w
    assert_output "$1"
}

# assert_resume_sees_edit FILE OPTION...: a run with those options resumes, but not after an edit.
assert_resume_sees_edit() {
    echo 1 | write_file p/1.in
    echo 6 >p/1.ans
    local bench=(gridlab bench --problem p --rounds 1 -o results.csv "${@:2}")
    "${bench[@]}"
    "${bench[@]}" --resume
    echo '# edited' >>"$1"
    run -2 "${bench[@]}" --resume
    assert_output --partial 'the programs'
}

@test "an edited module of the reference makes a new answer" {
    need_tool python3
    printf '[problem]\nreference = ref.py\n' | write_file p/problem.suite
    echo 1 >p/1.in
    write_script p/variants/six.sh 'echo 6'
    printf 'from lib.value import SIX\nprint(SIX)\n' >p/ref.py
    echo 'SIX = 7' | write_file p/lib/value.py
    run -1 gridlab check p
    echo 'SIX = 6' >p/lib/value.py
    run -0 gridlab check p
}

@test "an edited library beside a generator makes a new input" {
    write_workload gen
    echo 'int printf(const char *, ...), value(void); int main(void) { printf("%d", value()); }' >gen.c
    for value in 1 2; do
        echo "int value(void) { return $value; }" | cc -shared -fPIC -x c - -o p/libvalue.so
        [ -e p/gen ] || cc gen.c -o p/gen -Lp -lvalue '-Wl,-rpath,$ORIGIN'
        assert_generates "$value"
    done
}

@test "a changed compiler makes a new input, though its version is the same" {
    write_workload gen.c
    echo 'int printf(const char *, ...); int main(void) { printf("%d", VALUE); }' >p/gen.c
    local real
    real=$(command -v gcc)
    PATH=$PWD/tools/bin:$PATH
    for value in 1 2; do
        write_script tools/bin/gcc "case \" \$* \" in *' -c '*) set -- -DVALUE=$value \"\$@\";; esac
exec '$real' \"\$@\""
        assert_generates "$value"
    done
}

@test "--resume does not trust a program that takes in a file by .incbin" {
    echo 1 | write_file p/1.in
    echo 6 >p/1.ans
    write_script p/variants/six.sh 'echo 6'
    write_file a.c <<'END'
int puts(const char *);
extern const char text[];
__asm__(".data\ntext: .incbin \"six.txt\"\n.byte 0\n.text");
int main(void) { puts(text); }
END
    echo 6 >six.txt
    local bench=(gridlab bench --problem p --program a.c --no-sandbox --rounds 1 -o results.csv)
    "${bench[@]}"
    echo ' 6' >six.txt
    run -2 "${bench[@]}" --resume
    assert_output --partial 'the programs'
}

@test "--resume refuses a variant whose module was edited" {
    need_tool python3
    printf 'import helper\nprint(helper.SIX)\n' | write_file p/variants/split/main.py
    echo 'SIX = 6' >p/variants/split/helper.py
    assert_resume_sees_edit p/variants/split/helper.py
}

@test "--resume refuses a variant that was a copy of one rival, and is now a copy of another" {
    echo 1 | write_file p/1.in
    echo 6 >p/1.ans
    write_script p/variants/a 'echo 6'
    write_script p/variants/c 'echo $((2 * 3))'
    cp p/variants/a p/variants/b
    gridlab bench --problem p --rounds 1 -o results.csv
    cp p/variants/c p/variants/b
    run -2 gridlab bench --problem p --rounds 1 -o results.csv --resume
    assert_output --partial 'the programs'
}

@test "--resume refuses a command whose script's neighbour was edited, also without the sandbox" {
    write_script own/a.sh '. "${0%/*}/part.sh"'
    echo 'echo 6' >own/part.sh
    assert_resume_sees_edit own/part.sh --program 'sh own/a.sh' --no-sandbox
}
