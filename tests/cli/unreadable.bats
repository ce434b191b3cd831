# What cannot be read is an error that names it. It never counts as missing or as empty.
load ../support/cli
load ../support/programs
load ../support/folders

teardown() {
    chmod -R u+rwX "$BATS_TEST_TMPDIR"
}

# assert_named_when_closed MODE PATH ARGUMENT...: gridlab fails, and names that path or one in it.
assert_named_when_closed() {
    chmod "$1" "$2"
    run ! as_ordinary_user gridlab "${@:3}"
    chmod u+rwx "$2"
    assert_output --regexp "cannot (read|open) [^:]*$2[^:]*: Permission denied"
    [ "$status" -ge 2 ]
}

@test "a package's folders and files are named" {
    write_doubling_package
    for path in p/data/secret p/data p/data/secret/1.ans p/submissions/accepted p/submissions \
        p/submissions/accepted/right.c p; do
        assert_named_when_closed 000 "$path" check p
        assert_equal "$status" 3
    done
    assert_named_when_closed 444 p/data/secret check p
    assert_named_when_closed 111 p/data/secret check p
}

@test "a problem's folders and files are named" {
    write_sum_folder
    write_script p/variants/second/main.sh 'echo 6'
    echo 1 2 3 | write_file p/data/more/2.in
    for path in p/data p/data/more p/data/1.in p/data/1.ans p/variants p/variants/second \
        p/variants/right.sh p/variants/second/main.sh p; do
        assert_named_when_closed 000 "$path" check p
        assert_equal "$status" 3
    done
    assert_named_when_closed 444 p/variants check p
}

@test "a file behind a closed folder is not called missing" {
    write_sum_folder
    write_script closed/mine.sh 'echo 6'
    cp -r p closed/problem
    touch closed/my.suite
    assert_named_when_closed 000 closed check p closed/mine.sh
    assert_named_when_closed 000 closed check closed/problem
    assert_named_when_closed 000 closed bench --suite closed/my.suite
    assert_named_when_closed 000 closed grade p closed/mine.sh

    mv closed p
    for line in 'checker = sh closed/mine.sh' 'reference = closed/mine.sh' \
        $'[saved]\nfiles = closed/my.suite'; do
        printf '[problem]\n%s\n' "$line" >p/problem.suite
        assert_named_when_closed 000 p/closed check p
    done
}

@test "grade drops no student" {
    write_sum_folder
    echo 'print(6)' | write_file class/ann/main.py
    echo 'print(6)' | write_file class/bob/main.py
    assert_named_when_closed 000 class/bob grade p class
    assert_equal "$status" 3
    ln -s gone.py class/cat.py
    run -2 gridlab grade p class
    assert_output --partial 'the link class/cat.py leads nowhere'
}

@test "a header that cannot be read is not the source's fault" {
    write_sum_folder
    echo '#define SUM "6"' >sum.h
    write_file mine.c <<'END'
#include <stdio.h>
#include "sum.h"
int main(void) { puts(SUM); }
END
    assert_named_when_closed 000 sum.h check p mine.c
    refute_output --partial 'does not compile'
}
