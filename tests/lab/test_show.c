/* gridlab show: the pictures that the problems draw, the sampling, and the files. */
#include "bench/show/record.h"
#include "bench/support/instances.h"
#include "tests/support/shell.h"

static Instance *parse(const char *problem, const char *text) {
    write_file("input", text);
    return instance_load(problem_find(problem, NULL), "input", NULL);
}

static Instance *generate(const char *problem, const char *options) {
    g_autofree char *text = g_strdup(shell(0, "gridlab gen %s %s", problem, options));
    return parse(problem, text);
}

/* A frame on one line. A tile is its lines of text, joined by colons, and then its mark. */
static double describe_frame(void *text, const Frame *frame) {
    static const char *const marks[MARK_COUNT] = {"", "^", "v", "*"};
    const Picture *picture = frame->picture;
    g_string_append_printf(text, "%s |", frame->heading);
    for (uint32_t i = 0; i < picture->columns * picture->rows; i++) {
        const Tile *tile = &picture->tiles[i];
        if (tile->kind != GROUND_GAP) {
            g_string_append_printf(text, " %s:%s:%s%s", tile->lines[LINE_TOP],
                                   tile->lines[LINE_MIDDLE], tile->lines[LINE_BOTTOM],
                                   marks[tile->mark]);
        }
    }
    g_string_append_printf(text, " | %s\n", picture->caption);
    return 0.001;
}

static char *describe(const char *problem, const char *input, int64_t first_step, bool still) {
    g_autoptr(Instance) instance = parse(problem, input);
    GString *text = g_string_new(NULL);
    g_autofree char *sampling =
        record_scene(&(Scene){instance, first_step, still}, describe_frame, text, NULL);
    assert_string_equal(sampling, "");
    return g_string_free(text, FALSE);
}

TEST(trees_show_their_food_ages_and_changes) {
    g_autofree char *text = describe("trees", "2 3 1  0 0 0 3  1 1 4  2 2 2  2 2 9", 0, false);
    assert_contains(text, "The start | 5:1:4 5:: 5:: 5:2:2, 9 | Every cell starts with 5 food.");
    assert_contains(text, "Year 1 of 1: spring | 1:1:5 5:: 5:: 3:1:3v | ");
    assert_contains(text, ": 1 tree died. The field has 2 trees, and the highest age is 5.\n"
                          "Year 1 of 1: summer | 1:1:5 5:: 5:: 7:1:3^ | ");
    assert_contains(text, "autumn | 1:1:5 5:1:1^ 5:1:1^ 7:2:1, 3^ | ");
    assert_contains(text, "winter | 1:1:5 5:1:1 5:1:1 10:2:1, 3^ | ");
    assert_contains(text, "The answer: 5 | ");
}

TEST(ice_turns_melts_and_ends_on_its_largest_blob) {
    g_autofree char *text = describe("firestorm", "1 1  1 2 3 4  1", 0, false);
    assert_contains(text, "Cast 1 of 1: rotate | :3: :1: :4: :2: | The level is 1, so every block "
                          "of 2 × 2 cells");
    assert_contains(text, "melt | -1:2:v -1:0:v -1:3:v -1:1:v | ");
    g_autofree char *blobs =
        describe("firestorm", "2 0  1 1 0 1  0 0 0 1  1 0 1 1  1 0 0 0", GRIDLAB_DEFAULT, true);
    assert_contains(blobs, "The answer: 8 and 4 | :1: :1: :0: :1:* :0: :0: :0: :1:* "
                           ":1: :0: :1:* :1:* :1: :0: :0: :0: | ");
}

TEST(tanks_roll_and_fold_move_by_move) {
    g_autofree char *text = describe("tanks", "4 15  10 20 30 40", 0, false);
    assert_contains(text, "add | +1:11:^ :20: :30: :40: | ");
    assert_contains(text, "roll | :11: :20: :30: :40: | The first tank goes on the second.\n"
                          "Round 1 of 1: roll | :20: :11: :30: :40: | ");
    assert_contains(text, "level | +1:21:^ +6:17:^ :30: -7:33:v | ");
    assert_contains(text, "fold | :21: :30: :33: :17: | ");
    assert_contains(text, "fold | :33: :21: :30: :17: | Once more");
}

TEST(a_still_shows_the_step_that_was_asked_for) {
    g_autofree char *text = describe("firestorm", "1 3  5 6 7 8  1 0 1", 2, true);
    assert_string_equal(text,
                        "After cast 2 of 3 | :5: :3: :6: :4: | The board has 18 units of ice.\n");
}

/* Fails unless every tile held its value, less its change, where it says that it came from. */
static double follow_tiles(void *context, const Frame *frame) {
    GArray *before = context;
    const Picture *picture = frame->picture;
    const int32_t columns = (int32_t)picture->columns;
    const int32_t count = columns * (int32_t)picture->rows;
    for (int32_t i = 0; before->len > 0 && i < count; i++) {
        const Tile *tile = &picture->tiles[i];
        if (tile->kind != GROUND_GAP) {
            const Tile *old =
                &g_array_index(before, Tile, i - tile->moved_down * columns - tile->moved_right);
            assert_int_not_equal(old->kind, GROUND_GAP);
            assert_int_equal(old->ground + strtoll(tile->lines[LINE_TOP], NULL, 10), tile->ground);
        }
    }
    g_array_append_vals(g_array_set_size(before, 0), picture->tiles, (guint)count);
    return 0;
}

static void expect_true_moves(const char *problem, const char *options) {
    g_autoptr(Instance) instance = generate(problem, options);
    g_autoptr(GArray) before = g_array_new(FALSE, FALSE, sizeof(Tile));
    g_autofree char *sampling =
        record_scene(&(Scene){instance, 0, false}, follow_tiles, before, NULL);
    assert_string_equal(sampling, "");
}

TEST(each_tile_comes_from_where_it_says) {
    expect_true_moves("firestorm", "--family random --size 4 --steps 30");
    for (uint32_t count = 4; count <= 128; count += 4) {
        g_autofree char *options = g_strdup_printf("--family random --size %u --steps 500", count);
        expect_true_moves("tanks", options);
    }
}

static double list_view(void *text, const Frame *frame) {
    const View view = frame->view;
    g_string_append_printf(text, "%u×%u at %u,%u; ", view.columns, view.rows, view.left, view.top);
    return 0.001;
}

static char *list_views(const char *options) {
    g_autoptr(Instance) instance = generate("tanks", options);
    GString *text = g_string_new(NULL);
    g_free(record_scene(&(Scene){instance, 0, false}, list_view, text, NULL));
    return g_string_free(text, FALSE);
}

TEST(the_view_follows_the_tiles_of_a_long_board) {
    g_autofree char *long_row = list_views("--size 100");
    assert_contains(long_row, "100×1 at 0,9; 99×2 at 1,8; ");
    assert_contains(long_row, "10×10 at 90,0; ");
    g_autofree char *short_row = list_views("--size 8");
    assert_contains(short_row, "8×4 at 0,0; 8×4 at 0,0; 8×4 at 0,0; ");
}

static double list_heading(void *text, const Frame *frame) {
    g_string_append_printf(text, "%s; ", frame->heading);
    return 1.0 / 16;
}

TEST(a_long_run_is_sampled_further_and_further_apart) {
    g_autoptr(Instance) instance = parse("trees", "1 1 10000  9  1 1 1");
    g_autoptr(GString) text = g_string_new(NULL);
    g_autofree char *sampling =
        record_scene(&(Scene){instance, 0, false}, list_heading, text, NULL);
    assert_contains(text->str, "Year 2 of 10,000: winter; After year 8 of 10,000; After year 27 ");
    assert_contains(text->str, "After year 10,000 of 10,000; The answer: 0; ");
    assert_string_equal(sampling, "The run is sampled: it shows 9 of the 10,000 years, further and "
                                  "further apart. Stages are shown up to year 2; --step starts "
                                  "later.");
}

TEST(a_large_page_says_what_it_leaves_out_and_stays_small) {
    assert_shell(0, "of its 256 × 256 cells, one in every 2 × 2 is drawn. The run is sampled",
                 "gridlab gen firestorm --family holes --size 8 --steps 1500 > a\n"
                 "gridlab show firestorm a -o a.html");
    assert_in_range(strtoul(shell(0, "wc -c < a.html"), NULL, 10), 5000000, 9999999);
    shell(0, "grep -q 'The run is sampled' a.html");
}

TEST(gnuplot_draws_each_format) {
    write_file("a", "4 15  10 20 30 40");
    shell(0, "for f in a.gif a.svg a.PNG; do gridlab show tanks a -o $f || exit 1; done");
    assert_string_equal(shell(0, "head -c 6 a.gif; head -c 4 a.PNG | tail -c 3"), "GIF89aPNG");
    /* Each has a control block: the start, nine moves and stages, and five of the answer. */
    assert_string_equal(
        shell(0, "od -An -v -tx1 a.gif | tr -d '\\n' | grep -o ' 21 f9 04' | wc -l"), "15\n");
    assert_shell(0, ">The answer: 1<", "cat a.svg");
    assert_shell(0, ">40<", "gridlab show tanks --step 0 -o b.svg < a && cat b.svg");
    assert_nothing_left();
}

/* The 16 columns would leave 4 rows 256 pixels. A pile of 4 × 4 gets the largest tiles, of 96. */
TEST(an_animation_has_room_for_its_highest_pile) {
    shell(0, "gridlab gen tanks --size 16 --steps 5000 | gridlab show tanks -o a.gif");
    const uint64_t height = strtoul(shell(0, "od -An -tu2 -j8 -N2 a.gif"), NULL, 10);
    const uint64_t words_and_margins = 212;
    assert_int_equal(height - words_and_margins, 4 * 96);
}

TEST(only_its_own_page_is_replaced_unasked) {
    write_file("a", "4 15  10 20 30 40");
    write_file("notes.html", "mine");
    assert_shell(2, "add --force", "gridlab show tanks a -o notes.html");
    assert_string_equal(shell(0, "cat notes.html"), "mine");
    shell(0, "gridlab show tanks a -o notes.html --force");
    assert_shell(0, "replaced notes.html", "gridlab show tanks - -o notes.html < a");
    assert_shell(2, "is an input", "cp a a.svg; gridlab show tanks a.svg -o a.svg --force");
}

TEST(bad_requests_name_their_cause) {
    write_file("a", "4 15  10 20 30 40");
    assert_shell(2, ".html, .gif, .svg or .png", "gridlab show tanks a");
    assert_shell(2, ".html, .gif, .svg or .png", "gridlab show tanks a -o out.jpg");
    assert_shell(2, "--step is 2, but this input ends after 1 round",
                 "gridlab show tanks a --step 2 -o out.png");
    assert_shell(2, "expected a tank's fish", "echo 4 0 x | gridlab show tanks -o out.html");
    assert_shell(3, "gnuplot-nox", "g=$(command -v gridlab); PATH= $g show tanks a -o out.gif");
    shell(0, "! ls out*");

    g_autoptr(GError) error = NULL;
    assert_false(record_check_problem(&(Problem){.name = "lights"}, &error));
    assert_contains(error->message, "lights cannot be shown: its problem needs `drawing`");
}

TEST(ctrl_c_stops_it_and_leaves_no_file) {
    assert_shell(130, "interrupted",
                 "gridlab gen trees --family old --size 400 --steps 100000 > a\n"
                 "timeout --preserve-status -s INT 1 gridlab show trees a -o out.html");
    shell(0, "! ls out*");
    assert_nothing_left();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        shell_test(trees_show_their_food_ages_and_changes),
        shell_test(ice_turns_melts_and_ends_on_its_largest_blob),
        shell_test(tanks_roll_and_fold_move_by_move),
        shell_test(a_still_shows_the_step_that_was_asked_for),
        shell_test(each_tile_comes_from_where_it_says),
        shell_test(the_view_follows_the_tiles_of_a_long_board),
        shell_test(a_long_run_is_sampled_further_and_further_apart),
        shell_test(a_large_page_says_what_it_leaves_out_and_stays_small),
        shell_test(gnuplot_draws_each_format),
        shell_test(an_animation_has_room_for_its_highest_pile),
        shell_test(only_its_own_page_is_replaced_unasked),
        shell_test(bad_requests_name_their_cause),
        shell_test(ctrl_c_stops_it_and_leaves_no_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
