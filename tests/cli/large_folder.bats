# The tests of problem folders that take too long for folder.bats.
# bats file_tags=toolchains
load ../support/cli
load ../support/programs

# bench_and_weigh ROUNDS: sets `megabytes` to the peak memory of the largest process, which is gridlab.
bench_and_weigh() {
    run -0 /usr/bin/time --format %M --output kilobytes gridlab bench --problem p --rounds "$1"
    megabytes=$(($(<kilobytes) / 1024))
}

@test "memory does not grow with rounds or variants" {
    need_tool /usr/bin/time
    write_script p/variants/a 'exec cat'
    cat >p/problem.suite <<'END'
[problem]
reference = a
[w]
generate = head -c {size} /dev/zero
sizes = 200000000
END
    local megabytes first
    bench_and_weigh 1
    assert_output --partial ,200000000,
    assert_between "$megabytes" 190 700
    first=$megabytes

    cp p/variants/a p/variants/b
    cp p/variants/a p/variants/c
    cp p/variants/a p/variants/d
    bench_and_weigh 3
    assert_between "$megabytes" 190 $((first + 50))
}

@test "Java is compiled once" {
    need_tool javac
    write_file p/variants/one.java <<'END'
class Main { public static void main(String[] a) { System.out.println(1); } }
END
    echo >p/a.in
    echo 1 >p/a.out
    run -0 gridlab check p
    # Making an entry, even one that is there already, changes the time of the cache's folder.
    local changed
    changed=$(stat -c %y cache/gridlab)
    run -0 gridlab check p
    assert_equal "$(stat -c %y cache/gridlab)" "$changed"
    assert [ -f cache/gridlab/*/Main.class ]

    sed -i 's/(1)/(2)/' p/variants/one.java
    run -1 gridlab check p
    assert_output --partial "gave '2'"
}
