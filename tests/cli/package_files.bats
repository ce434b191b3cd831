# Reading contest packages: their cases, their settings and their faults.
load ../support/cli
load ../support/programs

GENERATORS=generators/generators.yaml
ONE_CASE='data: {secret: {data: {a: {in: x}}}}'

# write_echo_package [LINE...]: the package p. The lines, or else standard input, are its generators.yaml.
write_echo_package() {
    package_file "$GENERATORS" "$@"
    package_file problem.yaml 'problem_format_version: 2025-09' 'constants: {most: 99}'
    package_script generators/echo.sh 'echo "$@"'
}

# assert_input CASE TEXT: the case's input is that text, to its last byte.
assert_input() {
    run -0 --keep-empty-lines gridlab gen p --family "$1"
    assert_equal "$output" "$2"
}

# seed_of TEXT: prints the last 31 bits of the text's SHA-512, as another program has them.
seed_of() {
    local digits
    digits=$(printf %s "$1" | sha512sum | cut -c 121-128)
    echo $((0x$digits & 0x7fffffff))
}

@test "seeds come from the salt, the count and the command" {
    write_echo_package <<'END'
data:
  secret:
    random_salt: pepper
    data:
      - a: 'echo.sh  {seed:7} '
      - b: {generate: 'echo.sh {seed}', count: [1, -3], random_salt: ''}
      - c: {generate: 'echo.sh {seed} {count}', count: 2}
END
    assert_input secret/1-a "$(seed_of 'pepperecho.sh  {seed:7}')"$'\n'
    assert_input secret/2-b-1 "$(seed_of 'echo.sh {seed}')"$'\n'
    assert_input secret/3-b--3 "$(seed_of ':-4echo.sh {seed}')"$'\n'
    assert_input secret/5-c-2 "$(seed_of 'pepper:1echo.sh {seed} 2') 2"$'\n'
}

@test "every kind of rule gives its input" {
    write_echo_package <<'END'
generators: {joined: [main.sh, words.txt]}
data:
  invalid_input: {data: {x: {in: bad}}}
  sample: {data: {one: &text {in: 1 2}, two: {<<: *text}, kept: }}
  secret:
    data:
      - '': echo.sh {name} {{most}} 'q' $(id) ; /a/path
      - copy: {copy: manual/a}
      - old: manual/a.in
      - wide: {generate: 'echo.sh {count}', count: 8..=10}
      - file: writes.sh
      - listed: joined
      - built: made
      - again: {generate: 'odd.sh {seed:2}', retries: 2}
      - group: {include: [one], data: {}}
END
    printf 'as it is' | package_file data/sample/kept.in
    printf copied | package_file generators/manual/a.in
    package_script generators/writes.sh 'echo noise; echo written >testcase.in'
    package_script generators/main.sh <<'END'
cat "$(dirname "$0")/words.txt"
END
    printf beside | package_file generators/words.txt
    package_script generators/made/build <<'END'
printf '#!/bin/sh\necho built' >run
chmod +x run
END
    # This generator refuses its first seed, and prints how far from that one the next is.
    local refused
    refused=$(seed_of 'odd.sh {seed:2}')
    package_script generators/odd.sh "[ \$1 != $refused ] && echo \$((\$1 - $refused))"

    assert_input sample/one $'1 2\n'
    assert_input sample/two $'1 2\n'
    assert_input sample/kept 'as it is'
    assert_input secret/01 $'testcase 99 q $(id) ; /a/path\n'
    assert_input secret/02-copy copied
    assert_input secret/03-old copied
    assert_input secret/05-wide-09 $'9\n'
    assert_input secret/07-file $'written\n'
    assert_input secret/08-listed beside
    assert_input secret/09-built $'built\n'
    assert_input secret/10-again $'1\n'
    assert_input secret/1-group/one $'1 2\n'
    gridlab list p >listed
    run -0 grep --count / listed
    assert_output 14

    # Even without the sandbox, a generator's file does not land in the package.
    rm -r "$XDG_CACHE_HOME"
    cd p
    find . >../before
    run -0 gridlab gen . --family secret/07-file --no-sandbox
    assert_output --partial written
    find . | diff ../before -
}

@test "a command is split into words as BAPCtools splits it" {
    write_echo_package <<'END'
data:
  secret:
    data:
      quotes: |
        words.sh "1 2" 'a "b' c\ d e"f g"h '' "\"\$" # {name}.in
END
    package_script generators/words.sh 'printf "[%s]" "$@"'
    assert_input secret/quotes '[1 2][a "b][c d][ef gh][]["\$][#][testcase.in]'

    write_echo_package "data: {secret: {data: {open: echo.sh it's}}}"
    run -2 gridlab list p
    assert_output --partial 'generators.yaml:1: the command has an open quote'
}

@test "cases are numbered from the samples on, and through sorted keys" {
    write_echo_package <<'END'
data:
  invalid_input: {data: [{bad: {in: x}}]}
  secret:
    data:
      b: {data: [{last: {in: é}}]}
      a:
        data:
          - : echo.sh unnamed
          - :
              in: |
                - : text
  sample: {data: [{first: {in: first}}]}
END
    assert_input sample/1-first $'first\n'
    assert_input secret/a/2 $'unnamed\n'
    assert_input secret/a/3 $'- : text\n'
    assert_input secret/b/4-last $'é\n'
}

@test "a constant that is a number is filled in as that number" {
    write_echo_package "data: {secret: {data: {a: 'echo.sh {{a}} {{b}} {{c}} {{d}} {{e}} {{f}} {{f.tex}}'}}}"
    package_file problem.yaml \
        "constants: {a: 100_000, b: '1_0', c: 0x10, d: 1e-6, e: 2.5e3, f: {value: -1_0, tex: 1_0}}"
    assert_input secret/a $'100000 1_0 16 1e-06 2500.0 -10 1_0\n'
}

@test "a link out of an unpacked package is told what would allow it" {
    write_echo_package "$ONE_CASE"
    echo '#pragma once' >shared.h
    mkdir -p p/input_validators/v
    ln -s ../../../shared.h p/input_validators/v/shared.h
    run -2 gridlab list p
    assert_output --partial "copy it there, or run 'git init' in a folder that holds both"
    git init --quiet
    gridlab list p
}

@test "a generator cannot show itself other files" {
    echo password >private
    write_echo_package 'data: {secret: {data: {named: cat.sh ../private, linked: link.sh}}}'
    package_script generators/cat.sh "cat \"\$1\" \"$PWD/private\" 2>/dev/null; echo end"
    package_script generators/link.sh "ln -s \"$PWD/private\" testcase.in; echo end"
    assert_input secret/named $'end\n'
    assert_input secret/linked $'end\n'
}

@test "a copy stays in the repository" {
    echo 1 >outside.in
    write_echo_package 'data: {secret: {data: {a: {copy: ../../outside}}}}'
    run -2 gridlab check p
    assert_output --partial "outside.in leads out of the package's repository"
}

@test "a link stays in the repository" {
    echo 1 >outside.in
    write_echo_package "$ONE_CASE"
    local link
    for link in p/{data/secret/b.in,submissions/accepted/a.c,input_validators/v/v.h,generators/g.py,.timelimit}; do
        mkdir -p "${link%/*}"
        ln -s "$PWD/outside.in" "$link"
        run -2 gridlab check p
        assert_output --partial "leads out of the package's repository"
        rm "$link"
    done

    mkdir -p contest/.git
    mv p contest
    echo 5 | tee contest/shared.in >contest/.git/config
    local secret=contest/p/data/secret
    ln -s ../../../shared.in "$secret/b.in"
    run -0 gridlab gen contest/p --family secret/b
    assert_output 5
    run -2 env HOME="$PWD/contest" gridlab list contest/p
    assert_output --partial 'leads out'

    ln -s gone "$secret/c.in"
    run -0 gridlab list contest/p
    assert_output --partial 'the link data/secret/c.in leads nowhere'
    ln -s ../../../.git/config "$secret/d.in"
    run -2 gridlab list contest/p
    assert_output --partial 'leads out'

    cd "$secret"
    rm d.in
    ln -s . a
    ln -s . z
    run -2 gridlab list ../..
    assert_output --partial 'do its links go in a circle?'
}

# assert_refused FILE TEXT MESSAGE: a package that is sound but for that file is refused.
assert_refused() {
    rm -rf p
    write_echo_package "$ONE_CASE"
    printf %s "$2" | package_file "$1"
    run -2 gridlab check p
    assert_output --partial "$3"
}

@test "bad settings are named with their line" {
    assert_refused problem.yaml $'name: a\nlimits: [1\n' 'p/problem.yaml:3: this is not YAML'
    assert_refused problem.yaml '- a' "must be lines of the form 'key: value'"
    assert_refused problem.yaml $'a: 1\na: 2' "problem.yaml:2: the key 'a' comes twice"
    assert_refused problem.yaml 'limits: {memory: lots}' 'problem.yaml:1: memory must be a number'
    assert_refused problem.yaml 'validation: custom interactive' 'this problem is interactive'
    assert_refused problem.yaml 'type: [scoring, multi-pass]' 'this problem is multi-pass'
    assert_refused problem.yaml 'validation: custom' 'output_validators/ has no program'
    assert_refused problem.yaml 'validator_flags: float_tolerance' "'float_tolerance' without a number"
    assert_refused data/test_group.yaml 'args: [--fast]' "'args' gives the submissions arguments"
    assert_refused data/secret/a.files/b '' 'gives a case files of its own'
    assert_refused "$GENERATORS" 'data: &loop {secret: {data: *loop}}' '*loop names nothing'
    assert_refused "$GENERATORS" 'data: {secret: {data: {../a: {in: x}}}}' 'cannot be the name of a file'
    assert_refused "$GENERATORS" 'data: {secret: {data: {a: {in: x, count: 99999}}}}' "'count' must give"
    assert_refused "$GENERATORS" 'data: {secret: {data: {a: {copy: none}}}}' 'no file generators/none.in'
    assert_refused "$GENERATORS" 'data: {secret: {data: {a: none 1}}}' "has no generator 'none'"
    assert_refused "$GENERATORS" 'data: {}' 'has no test case'
}

@test "huge settings are refused" {
    # Each group holds the one before it three times.
    local level inner
    write_echo_package 'g0: &g0 {data: {}}'
    for level in {1..17}; do
        inner="*g$((level - 1))"
        echo "g$level: &g$level {data: {a: $inner, b: $inner, c: $inner}}"
    done >>"p/$GENERATORS"
    echo 'data: {secret: *g17}' >>"p/$GENERATORS"
    run -2 gridlab check p
    assert_output --partial 'there are over 10000 cases, 10000 groups'

    head -c 4000000 /dev/zero | tr '\0' '[' >p/problem.yaml
    run -2 gridlab check p
    assert_output --partial 'lie over 64 deep'

    seq 300000 | sed 's/.*/- a/' >p/problem.yaml
    run -2 gridlab check p
    assert_output --partial 'has over 200000 values'

    # The file is sparse.
    truncate -s 50G p/problem.yaml
    run -2 gridlab check p
    assert_output --partial 'is over 4 MiB'
}

@test "settings may be saved on Windows" {
    write_echo_package <<'END'
data:
  secret:
    data:
      a:
        in: |
          1
          2
END
    sed -i 's/$/\r/' "p/$GENERATORS"
    printf 'author: Jos\351\r\n' >p/problem.yaml
    printf '\357\273\2772.5\r\n' >p/.timelimit
    assert_input secret/a $'1\n2\n'

    iconv -f UTF-8 -t UTF-16 "p/$GENERATORS" >wide
    mv wide "p/$GENERATORS"
    assert_input secret/a $'1\n2\n'
}
