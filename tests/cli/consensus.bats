# What a conclusion says where there are several builds or machines. The rows are made up.
load ../support/cli
load ../support/results

# write_results <ROWS: writes `a`. A row is an input, a machine, a build, and the times of the two
# sides. Each gets eight rounds, which wobble by 1%.
write_results() {
    awk -F, 'BEGIN {
        print "format,run,cpu,round,timer,phase,problem,question,series,workload,parameter_compiler," \
            "build,baseline,variant,wall_ns,status"
    }
    {
        name = $1 ($3 == "" ? "" : "/compiler=" $3)
        for (round = 1; round <= 8; round++) {
            start = "1," $2 "," $2 "," round ",kernel,total,p,Which?," $1 "," name "," $3 "," $3 ",copy"
            print start ",copy," $4 ",ok"
            print start ",turn," $5 * (round % 2 ? 1.01 : 0.99) ",ok"
        }
    }' >a
}

@test "a winner under every build is given with its range" {
    write_results <<'END'
small,m,gcc -O2,2000,1000
small,m,gcc -O3,3000,1000
small,m,clang,2500,1000
END
    run_summary a
    assert_output --partial 'Which? turn wins under every build on small (2.00× to 3.00×).'
    run -0 gridlab compare a
    assert_line --regexp '^ +variant +gcc -O2 +gcc -O3 +clang +verdict in all 3$'
    assert_line --regexp '^ +turn +2.00× +3.00× +2.50× +faster$'
    compared_columns a parameter_compiler variant=turn | tr -d '"' | assert_lines 'gcc -O2' 'gcc -O3' clang
}

@test "different winners depend on the build, and each is named with its builds" {
    write_results <<'END'
large,m,gcc -O2,1670,1000
large,m,gcc -O3,1360,1000
large,m,gcc -O3 -funroll-loops,800,1000
END
    run_summary a
    assert_output --partial "On large, the answer depends on the build: turn wins under gcc -O2 and \
gcc -O3 (1.36× to 1.67×); copy wins under gcc -O3 -funroll-loops (1.25×)."
    refute_output --partial 'wins under every build'

    gridlab plot a | assert_lines charts/question-which.svg
    run -0 chart_labels charts/*
    assert_output --regexp '^The answer depends on the build\|'
    assert_output --regexp '●.*gcc.*-O2.*■.*gcc.*-O3.*▲.*gcc.*-O3.*-funroll-loops'
    gridlab report a
    grep -o '<title>gcc[^<]*' report.html | assert_lines '<title>gcc -O2' '<title>gcc -O3' '<title>gcc -O3 -funroll-loops'
}

@test "a lead that is small beside the spread among builds is no headline" {
    write_results <<'END'
w,m,one,1100,1000
w,m,two,1900,1000
END
    run_summary a
    assert_output --partial 'turn is ahead under every build, but its lead is small, and varies with the build (1.10× to 1.90×).'
    gridlab plot a
    run -0 chart_labels charts/*
    assert_output --regexp '^No side has a clear lead under every build\|'

    write_results <<'END'
w,m,one,1100,1000
w,m,two,1120,1000
END
    run_summary a
    assert_output --partial 'turn wins under every build on w (1.10× to 1.12×).'
}

@test "a build without a verdict keeps a winner from being claimed for all" {
    write_results <<'END'
w,m,one,2000,1000
w,m,two,1000,1000
END
    run_summary a
    assert_output --partial 'no winner is shown under every build: turn wins under one (2.00×); there is no clear winner under two.'
}

@test "runs from two machines say which paired verdicts hold on both" {
    write_results <<'END'
small,Chip A,,2000,1000
small,Chip B,,30000,10000
large,Chip A,,2000,1000
large,Chip B,,10000,20000
END
    run_summary a
    assert_output --partial 'turn wins on every machine on small (2.00× to 3.00×).'
    assert_output --partial 'On large, the answer depends on the machine: turn wins in run 1 (2.00×); copy wins in run 2 (2.00×).'
    assert_output --partial "Of the paired verdicts, 1 of 2 holds on every machine. Run 1 was on Chip A. \
Run 2 was on Chip B. On large, turn against copy is faster in run 1 and slower in run 2."
    gridlab report a
    assert_file_contains report.html '1 of 2 holds on every machine'
}

@test "a generator's parameter that is called compiler is no build" {
    write_results <<'END'
w,m,one,2000,1000
w,m,two,500,1000
END
    cut -d, -f-11,13- a >b
    run_summary b
    assert_output --partial 'turn wins on w at compiler one'
    refute_output --partial build
}

@test "run --brief is two small tables and the paths" {
    write_suite 'rounds = 8' 'sample_seconds = 0.0005' 'inputs = 1' 'problem = tanks' 'variants = grid, plan' \
        '[asked]' 'question = Grid or plan?' '[open]'
    run -0 gridlab run --suite s --brief -o out
    assert_line --index 0 --regexp '^ +question +winner +speed-up +inputs$'
    assert_line --index 1 --regexp '^ +Grid or plan\? +plan +[0-9.]+× +1 of 1$'
    assert_line --index 3 --regexp '^ +tanks +plan +[0-9.]+ [µm]s +[0-9.]+× +grid +open$'
    assert_line --index 6 'Report:  out/report.html'
}
