/* The pictures that the problems draw for `gridlab show`, and the sampling of long runs. */
#include "bench/core/base/instances.h"
#include "bench/tools/show/record.h"
#include "tests/support/test.h"

static Instance *parse(const char *problem, const char *text) {
    Instance *instance = NULL;
    assert_int_equal(gridlab_parse(problem, text, strlen(text), &instance, NULL), GRIDLAB_OK);
    return instance;
}

static Instance *generate(const char *problem, int64_t size, int64_t steps) {
    Instance *instance = NULL;
    assert_int_equal(gridlab_generate(problem, "random", size, steps, 1, &instance, NULL),
                     GRIDLAB_OK);
    return instance;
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

static void expect_true_moves(const char *problem, int64_t size, int64_t steps) {
    g_autoptr(Instance) instance = generate(problem, size, steps);
    g_autoptr(GArray) before = g_array_new(FALSE, FALSE, sizeof(Tile));
    g_autofree char *sampling =
        record_scene(&(Scene){instance, 0, false}, follow_tiles, before, NULL);
    assert_string_equal(sampling, "");
}

TEST(each_tile_comes_from_where_it_says) {
    expect_true_moves("firestorm", 4, 30);
    for (uint32_t count = 4; count <= 128; count += 4) {
        expect_true_moves("tanks", count, 500);
    }
}

static double list_view(void *text, const Frame *frame) {
    const View view = frame->view;
    g_string_append_printf(text, "%u×%u at %u,%u; ", view.columns, view.rows, view.left, view.top);
    return 0.001;
}

static char *list_views(int64_t size) {
    g_autoptr(Instance) instance = generate("tanks", size, GRIDLAB_DEFAULT);
    GString *text = g_string_new(NULL);
    g_free(record_scene(&(Scene){instance, 0, false}, list_view, text, NULL));
    return g_string_free(text, FALSE);
}

TEST(the_view_follows_the_tiles) {
    g_autofree char *long_row = list_views(100);
    assert_contains(long_row, "100×1 at 0,9; 99×2 at 1,8; ");
    assert_contains(long_row, "10×10 at 90,0; ");
    g_autofree char *short_row = list_views(8);
    assert_contains(short_row, "8×1 at 0,3; 7×2 at 1,2; 6×2 at 2,2; 4×3 at 4,1; ");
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

TEST(a_problem_without_a_drawing_is_refused) {
    g_autoptr(GError) error = NULL;
    assert_false(record_check_problem(&(Problem){.name = "lights"}, &error));
    assert_contains(error->message, "lights cannot be shown: its problem needs `drawing`");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trees_show_their_food_ages_and_changes),
        cmocka_unit_test(ice_turns_melts_and_ends_on_its_largest_blob),
        cmocka_unit_test(tanks_roll_and_fold_move_by_move),
        cmocka_unit_test(a_still_shows_the_step_that_was_asked_for),
        cmocka_unit_test(each_tile_comes_from_where_it_says),
        cmocka_unit_test(the_view_follows_the_tiles),
        cmocka_unit_test(a_long_run_is_sampled_further_and_further_apart),
        cmocka_unit_test(a_problem_without_a_drawing_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
