# grade, on a small class.
# bats file_tags=thorough
load ../support/cli
load ../support/programs

GRADE=(gridlab grade tanks --cases 20)

write_class() {
    write_solution class/kim/a.c tanks
    write_solution class/b.c tanks
    write_solution class/=wrong.c tanks rolls-one-too-few
    echo 'int main( {' >class/bad.cpp
    echo notes >class/notes.txt
    write_file class/.git/a.c <<<'('
}

@test "the right programs are ranked, and the others explained" {
    write_class
    write_edited class/slow.c tanks.c 'usleep(30000);'
    prepend class/slow.c '#include <unistd.h>'
    cd class
    # Two of the files are no programs, so they cannot be checked.
    run -3 with_output_in ../grades.csv "${GRADE[@]}" \
        =wrong.c b.c bad.cpp kim notes.txt numbers.h slow.c kim/a.c --format csv
    assert_output --partial 'slow.c: passed'
    run -0 cat ../grades.csv
    assert_line --index 0 --partial rank,program,verdict,cause,median_ns,peak_bytes
    assert_line ",'=wrong.c,wrong answer,\"it stops the roll one move early\",,,C"
    assert_line --regexp '^3,slow\.c,passed,,[0-9]{8,},[0-9]{5,},C$'
    run -0 cut -d, -f1,3 ../grades.csv
    assert_output - <<'END'
rank,verdict
1,passed
1,passed
3,passed
,wrong answer
,does not compile
,not checked
,not checked
END
    grep --quiet 'smallest failing input' grade.html
}

@test "a folder is searched for sources" {
    write_class
    touch class/numbers.h
    run -1 "${GRADE[@]}" class -o a.html
    # The two right programs are the same, but a busy machine may keep the rounds from showing that.
    assert_line --regexp '1 \((tie|close)\)  class/kim/a\.c'
    assert_output --partial '2 of 4 passed'
    run -0 "${GRADE[@]}" class/b.c -o a.html
    run -2 "${GRADE[@]}" class/b.c -o class/notes.txt
    assert_output --partial 'class/notes.txt exists'
    run -2 "${GRADE[@]}" class -o class/b.c --force
    assert_output --partial 'is an input of this command'
    run -2 "${GRADE[@]}" absent
    assert_output --partial 'no file or folder absent'
    run -2 "${GRADE[@]}" tmp
    assert_output --partial 'no source file'
    assert_nothing_left
}

@test "Ctrl-C keeps the verdicts so far" {
    echo 'int main( {' >a.cpp
    write_script with-pid <<'END'
echo $$ >pid
exec "$@" 2>>log
END
    # The second program interrupts gridlab once the first has its verdict.
    write_script b <<'END'
until grep -q 'does not compile' log; do sleep 0.05; done
kill -INT "$(cat pid)"
sleep 100
END
    run -130 ./with-pid "${GRADE[@]}" a.cpp ./b --no-sandbox --format csv
    assert_output --partial ',a.cpp,does not compile,'
    assert_output --partial ',./b,not checked,interrupted,'
    grep --quiet 'does not compile' grade.html

    cp grade.html before
    run -130 ./with-pid "${GRADE[@]}" ./b --no-sandbox -o grade.html
    cmp before grade.html
    grep --quiet interrupted grade-2.html
    assert_nothing_left
}
