/* Builds of revisions, the cache of builds, and projects with a build of their own. The sides
 * differ over tenfold or not at all, and the limits are wide, so no verdict needs a quiet
 * machine. */
#include "tests/support/shell.h"

#define GIT "git -c user.name=test -c user.email=test@example.com -c protocol.file.allow=always "
#define COMMIT "git add -A && " GIT "commit -qm "
#define WIDE " --input \"$INPUT\" --margin 100 --max-seconds 20"
#define GATE WIDE " --fail-if-slower 200"
#define AGAINST "gridlab diff a.c --against HEAD" GATE
#define FAST "#define TURNS 1000"
#define SLOW "#define TURNS 10000000"

/* It takes as long as TURNS says, which `head` defines. */
static void write_program(const char *path, const char *head) {
    g_autofree char *text = g_strconcat(head,
                                        "\n#include <stdio.h>\nint main(void) {\n"
                                        "    volatile unsigned long state = 1;\n"
                                        "    for (long i = 0; i < TURNS; i++) { state = state * "
                                        "state / 7 + 1; }\n    puts(\"0\");\n    return 0;\n}\n",
                                        NULL);
    write_file(path, text);
}

/* The test's folder becomes a repository, with gridlab's cache and scratch folder in it. */
static void start_repository(void) {
    g_autofree char *input = g_canonicalize_filename("a.in", NULL);
    g_setenv("INPUT", input, TRUE);
    write_file("a.in", "4 0 1 1 1 1\n");
    shell(0, "git init -q -b main; printf '/cache\\n/tmp\\n*.log\\n*.svg\\n' > .git/info/exclude");
}

TEST(no_search_path_leads_old_into_the_work_tree) {
    start_repository();
    write_program("a.c", "#include <turns>");
    shell(0, "mkdir inc; echo '" FAST "' > inc/turns; echo -Iinc > flags; " COMMIT "fast;"
             "echo '" SLOW "' > inc/turns; ln -s inc untracked-link;"
             "git status --porcelain > status.log; cp .git/index index.log");
    shell(4, "CPATH=\"$PWD/inc\" " AGAINST);
    shell(4, "C_INCLUDE_PATH=inc " AGAINST " --no-sandbox");
    for (const char *const *flags =
             (const char *const[]){"-isysteminc", "-idirafter inc", "@flags", NULL};
         *flags != NULL; flags++) {
        shell(4, AGAINST " --build 'gcc %s'", *flags);
    }
    assert_shell(2, "OLD, a.c@HEAD, does not build", AGAINST " --build 'gcc -Iuntracked-link'");
    shell(0, "cmp .git/index index.log && git status --porcelain | cmp - status.log");
    shell(0, "sed -i 's/<turns>/\"turns\"/' a.c; git add a.c; " GIT "commit -qm quotes");
    shell(4, AGAINST " --build 'gcc -iquoteinc'");
    shell(0, "sed -i \"s|\\\"turns|\\\"$PWD/inc/turns|\" a.c; git add a.c; " GIT "commit -qm path");
    assert_shell(2, "the work tree's and not the revision's", AGAINST " --no-sandbox");
    assert_nothing_left();
}

TEST(other_sources_and_object_files_are_the_revisions) {
    start_repository();
    write_program("a.c", "long turns(void), one(void);\n#define TURNS turns() * one()");
    shell(0, "mkdir src; echo 'long one(void) { return 1; }' > src/one.c;"
             "echo 'long turns(void) { return 1000; }' > src/turns.c; " COMMIT "fast;"
             "sed -i s/1000/10000000/ src/turns.c; gcc -c src/turns.c");
    shell(4, AGAINST " --build 'gcc -O2 src/turns.c src/one.c'");
    assert_shell(2, "OLD, a.c@HEAD, does not build", AGAINST " --build 'gcc turns.o src/one.c'");
}

TEST(a_hook_of_a_linked_worktree_gets_the_right_file) {
    start_repository();
    shell(0, "mkdir fast");
    write_program("a.c", "#define TURNS 10000001");
    write_program("fast/a.c", FAST);
    shell(0, COMMIT "both; git worktree add -q linked");
    write_program("linked/fast/a.c", SLOW);
    shell(4, "cd linked; export GIT_DIR=$(git rev-parse --absolute-git-dir); "
             "GIT_INDEX_FILE=$GIT_DIR/index gridlab diff fast/a.c --against HEAD" GATE);
}

TEST(headers_come_from_submodules_and_through_links) {
    start_repository();
    write_program("a.c", "#include \"link.h\"");
    shell(0, "git init -q tmp/lib; (cd tmp/lib; echo '" FAST "' > t.h; " COMMIT "fast);" GIT
             "submodule -q add \"$PWD/tmp/lib\" lib; ln -s \"$PWD/lib/t.h\" link.h; " COMMIT
             "first; echo '" SLOW "' > lib/t.h");
    shell(4, AGAINST);
    shell(4, "gridlab diff a --make 'cc a.c -o a' --against HEAD" GATE);
    assert_shell(2, "The submodule lib is empty",
                 "git clone -q . tmp/clone; cd tmp/clone; ln -sf lib/t.h link.h; " COMMIT
                 "relative; " AGAINST);
}

TEST(a_partial_clone_fetches_once_and_a_shallow_one_gets_a_hint) {
    start_repository();
    write_program("a.c", FAST);
    shell(0, "for i in $(seq 30); do echo $i > $i.h; done; " COMMIT "first; git rm -q [0-9]*.h");
    write_program("a.c", SLOW);
    shell(0, COMMIT "second; git config uploadpack.allowFilter true;"
                    "git clone -q --filter=blob:none \"file://$PWD\" tmp/partial;"
                    "git clone -q --depth 1 \"file://$PWD\" tmp/shallow");
    shell(4, "cd tmp/partial; GIT_TRACE=\"$PWD/trace.log\" "
             "gridlab diff a.c --against HEAD~" GATE);
    assert_string_equal(shell(0, "grep -c 'built-in: git fetch' tmp/partial/trace.log"), "1\n");
    assert_shell(2, "git fetch --unshallow",
                 "cd tmp/shallow; gridlab diff a.c --against HEAD~" GATE);
}

#define AGAINST_FAST "gridlab diff fast.c a.c" GATE

TEST(a_changed_library_or_file_of_flags_is_built_again) {
    start_repository();
    write_program("fast.c", "#undef TURNS\n" FAST);
    write_program("a.c", "long turns(void);\n#ifndef TURNS\n#define TURNS turns()\n#endif");
    const char *make_library = "echo \"long turns(void) { return $turns; }\" > t.c; gcc -c t.c;"
                               "ar rc libextra.a t.o; " AGAINST_FAST " --build 'gcc -L. -lextra'";
    shell(0, "turns=1000; %s", make_library);
    shell(4, "turns=10000000; %s", make_library);
    shell(0, "echo -DTURNS=1000 > flags; " AGAINST_FAST " --build 'gcc @flags'");
    shell(4, "echo -DTURNS=10000000 > flags; " AGAINST_FAST " --build 'gcc @flags'");
}

/* The compiler stands in for an editor: it saves the slow text just before compiling, and the fast
 * one again just after. */
TEST(a_source_saved_during_its_build_is_not_kept) {
    start_repository();
    write_program("fast.c", FAST);
    write_program("slow.c", SLOW);
    write_file("saving-cc", "#!/bin/sh\necho \"$*\" >> calls.log\n"
                            "case \"$*\" in *' -S '*/a.c) [ -e once ] && rm once && cp slow.c a.c "
                            "&& { gcc \"$@\"; cp fast.c a.c; exit; };; esac\nexec gcc \"$@\"\n");
    const char *race = AGAINST_FAST " --build ./saving-cc --no-sandbox";
    shell(4, "chmod +x saving-cc; cp fast.c a.c; touch once; %s", race);
    shell(0, "%s", race);
    shell(0, "rm calls.log; %s && ! grep -e ' -S ' calls.log", race);
}

static void assert_named(const char *log, const char *revision) {
    shell(0,
          "tr '\\n' ' ' < %s | grep \"The speed changed at $(git rev-parse --short %s) (slower, "
          "[0-9.]*×)\\.\" || { cat %s; false; }",
          log, revision, log);
}

TEST(a_history_starts_at_its_base_and_follows_headers_and_renames) {
    start_repository();
    write_program("old.c", "#include \"t.h\"");
    shell(0, "echo '" FAST "' > t.h; " COMMIT "base; git tag v1; echo '" SLOW "' > t.h; " COMMIT
             "header; echo > notes; " COMMIT "unrelated; git mv old.c a.c; " COMMIT "renamed");
    shell(0, "gridlab diff a.c --history v1..HEAD" WIDE " > h.log");
    assert_named("h.log", "HEAD~2");
    shell(0, "grep ' base ' h.log && grep ' renamed ' h.log && ! grep unrelated h.log");
    assert_shell(2, "no commit of HEAD~2..HEAD~ changes what",
                 "gridlab diff a.c --history HEAD~2..HEAD~" WIDE);
    assert_shell(2, "has no range 'v9..HEAD'", "gridlab diff a.c --history v9..HEAD" WIDE);
}

TEST(a_long_history_is_halved_around_a_broken_commit) {
    start_repository();
    write_program("a.c", "#include \"t.h\"");
    shell(0, "for i in $(seq 0 40); do echo \"/* $i */\" > t.h; [ $i != 25 ] || echo '#error' >> "
             "t.h; if [ $i -lt 27 ]; then echo '" FAST "'; else echo '" SLOW "'; fi >> t.h; " COMMIT
             "c$i; done");
    shell(0, "BUILDS=\"$PWD/builds.log\" gridlab diff a --make 'echo >> \"$BUILDS\"; cc a.c -o a' "
             "--history HEAD~40..HEAD" WIDE " > h.log");
    assert_named("h.log", "HEAD~13");
    shell(0, "grep 'c25 .*does not' h.log && [ $(wc -l < builds.log) -le 10 ]");
}

/* `slow_down` edits the committed project. Its build has run in the work tree before, as it has in
 * a user's. */
static void assert_gated(const char *file, const char *command, const char *slow_down) {
    shell(0, COMMIT "first; echo more > notes; " COMMIT "second; %s; cp .git/index index.log",
          command);
    const char *listing = "find . -path ./cache -prune -o -path ./tmp -prune -o -type f "
                          "! -name '*.log' -printf '%p %T@\\n' | sort";
    shell(0, "%s > before.log", listing);
    assert_shell(0, "layouts are not varied", "gridlab diff %s --make '%s' --against HEAD~" GATE,
                 file, command);
    shell(0, "%s | cmp - before.log && cmp .git/index index.log", listing);
    assert_shell(4, "slower: ", "%s; gridlab diff %s --make '%s' --against HEAD~" GATE, slow_down,
                 file, command);
    assert_nothing_left();
}

static void write_c_project(void) {
    start_repository();
    write_program("main.c", "long turns(void);\n#define TURNS turns()");
    write_file("turns.c", "long turns(void) { return 1000; }\n");
}

TEST(a_make_project_is_gated) {
    write_c_project();
    write_file("Makefile", "prog: main.o turns.o\n\t$(CC) -o $@ $^\n");
    assert_gated("prog", "make", "sed -i s/1000/10000000/ turns.c");
}

TEST(a_cmake_project_with_a_shared_library_is_gated) {
    write_c_project();
    write_file("CMakeLists.txt", "cmake_minimum_required(VERSION 3.13)\nproject(p C)\n"
                                 "add_library(turns SHARED turns.c)\nadd_executable(prog main.c)\n"
                                 "target_link_libraries(prog turns)\n");
    assert_gated("out/prog", "cmake -B out && cmake --build out",
                 "sed -i s/1000/10000000/ turns.c");
}

TEST(a_cargo_crate_is_gated) {
    if (g_getenv("GRIDLAB_ALL_TOOLS") == NULL && *shell(0, "command -v cargo || true") == '\0') {
        skip();
    }
    start_repository();
    shell(0, "mkdir src; echo /target > .gitignore");
    write_file("Cargo.toml", "[package]\nname = \"prog\"\nversion = \"0.1.0\"\n");
    write_file("src/main.rs", "fn main() {\n    let mut sum = 0u64;\n    for i in 0..1000u64 {\n"
                              "        unsafe { std::ptr::write_volatile(&mut sum, i) };\n    }\n"
                              "    println!(\"0\");\n}\n");
    assert_gated("target/release/prog", "cargo build --release --offline",
                 "sed -i s/1000/100000000/ src/main.rs");
}

TEST(a_made_library_is_a_solver) {
    start_repository();
    shell(0, "cp \"$SOURCE/examples/solvers/tanks.c\" a.c; " COMMIT "first");
    assert_shell(0, "same: liba.so",
                 "gridlab diff tanks liba.so --against HEAD --make 'cc -shared -fPIC "
                 "-I\"$BUILD/share/gridlab/include\" a.c -o liba.so'" GATE);
}

TEST(only_a_failed_build_of_new_is_news_fault) {
    start_repository();
    write_program("a.c", "#error of old");
    shell(0, COMMIT "broken");
    write_program("a.c", FAST);
    shell(0, COMMIT "mended");
    const char *made = "gridlab diff a --make 'cc a.c -o a'" GATE;
    assert_shell(2, "OLD, a.c@HEAD~, does not build", "gridlab diff a.c --against HEAD~" GATE);
    assert_shell(2, "OLD, a.c@HEAD~, does not build", "gridlab explain tanks a.c --against HEAD~");
    assert_shell(2, "#error of old", "%s --against HEAD~", made);
    assert_shell(2, "has no revision 'v9'", "%s --against v9", made);
    assert_shell(2, "made no file b", "gridlab diff b --make 'cc a.c -o a' --against HEAD" GATE);
    assert_shell(3, "not found", "gridlab diff a --make no-such-tool --against HEAD" GATE);
    assert_shell(2, "--make takes", "%s", made);
    write_program("a.c", "#error of new");
    assert_shell(1, "#error of new", "%s --against HEAD", made);
    assert_shell(2, "#error of old", "%s --against HEAD~", made);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        shell_test(no_search_path_leads_old_into_the_work_tree),
        shell_test(other_sources_and_object_files_are_the_revisions),
        shell_test(a_hook_of_a_linked_worktree_gets_the_right_file),
        shell_test(headers_come_from_submodules_and_through_links),
        shell_test(a_partial_clone_fetches_once_and_a_shallow_one_gets_a_hint),
        shell_test(a_changed_library_or_file_of_flags_is_built_again),
        shell_test(a_source_saved_during_its_build_is_not_kept),
        shell_test(a_history_starts_at_its_base_and_follows_headers_and_renames),
        shell_test(a_long_history_is_halved_around_a_broken_commit),
        shell_test(a_make_project_is_gated),
        shell_test(a_cmake_project_with_a_shared_library_is_gated),
        shell_test(a_cargo_crate_is_gated),
        shell_test(a_made_library_is_a_solver),
        shell_test(only_a_failed_build_of_new_is_news_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
