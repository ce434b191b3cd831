/* The frames go into the page as JSON; plots/player.js has the types. A frame's tiles are a few
 * strings, and a string that comes again is stored once. */
#include "bench/show/player.h"

#include <jansson.h>

#include "bench/present/page.h"
#include "bench/show/style.h"
#include "bench/support/format.h"
#include "bench/support/words.h"

enum {
    /* A frame is at most 200 kB, so even with the overrun a page stays under 10 MB. */
    ROOM_BYTES = 8500000,
    MOST_FRAMES = 5000,
    MOST_MOVING_TILES = 4096, /* that a browser still moves smoothly */
    FIRST_CODE = ']', /* neither JSON nor HTML escapes the SHADES + 2 characters from here */
};

_Static_assert(FIRST_CODE + GROUND_SCALED + SHADES - 1 <= '~', "each code is one ASCII character");

typedef struct {
    json_t *frames, *strings;
    GHashTable *indexes; /* of the strings, plus 1 */
    size_t bytes;
    Layout layout;
    uint32_t columns, rows;
    bool numbered;
    GString *summary; /* the first and the last frame in words */
    size_t summary_start;
} Player;

/* Takes the string, and returns its index. */
static json_t *intern(Player *player, GString *string) {
    size_t place = GPOINTER_TO_SIZE(g_hash_table_lookup(player->indexes, string->str));
    if (place == 0) {
        json_t *kept = json_string(string->str);
        json_array_append_new(player->strings, kept);
        place = json_array_size(player->strings);
        g_hash_table_insert(player->indexes, (gpointer)json_string_value(kept),
                            GSIZE_TO_POINTER(place));
        player->bytes += json_dumpb(kept, NULL, 0, JSON_ENCODE_ANY) + 1;
    }
    g_string_free(string, TRUE);
    return json_integer((json_int_t)place - 1);
}

static void append_code(GString *string, uint32_t code) {
    g_string_append_c(string, (char)(FIRST_CODE + code));
}

typedef enum {
    LAYER_GROUND,
    LAYER_DISC,
    LAYER_SIZE,
    LAYER_MARK,
    LAYER_TEXT,
    LAYER_MOVE,
    LAYER_COUNT
} Layer;

/* A gap, bare ground, and then each shade. */
static uint32_t ground_code(const Picture *picture, const Tile *tile) {
    if (tile->kind != GROUND_SCALED) {
        return tile->kind;
    }
    return GROUND_SCALED + style_shade(&picture->ground, tile->ground);
}

static void append_tile(GString *const *layers, const Frame *frame, const Tile *tile) {
    const Picture *picture = frame->picture;
    const bool has_disc = tile->disc_size > 0;
    append_code(layers[LAYER_GROUND], ground_code(picture, tile));
    append_code(layers[LAYER_DISC],
                has_disc ? 1 + style_shade(&frame->layout->disc, tile->disc) : 0);
    append_code(layers[LAYER_SIZE], has_disc ? style_disc_size(tile->disc_size) : 0);
    append_code(layers[LAYER_MARK], tile->mark);
    if (picture->numbered) {
        if (tile->kind != GROUND_GAP) {
            g_string_append_printf(layers[LAYER_TEXT], "%s\t%s\t%s", tile->lines[LINE_TOP],
                                   tile->lines[LINE_MIDDLE], tile->lines[LINE_BOTTOM]);
        }
        g_string_append_c(layers[LAYER_TEXT], '\n');
    }
    if (picture->columns * picture->rows <= MOST_MOVING_TILES) {
        if (tile->moved_right != 0 || tile->moved_down != 0) {
            g_string_append_printf(layers[LAYER_MOVE], "%d,%d", tile->moved_right,
                                   tile->moved_down);
        }
        g_string_append_c(layers[LAYER_MOVE], ';');
    }
}

static json_t *ticks_json(const Scale *scale) {
    const Ticks ticks = style_ticks(scale);
    return json_pack("[sss]", ticks.text[0], ticks.text[1], ticks.text[2]);
}

static json_t *view_json(View view) {
    return json_pack("{si si si si}", "left", (int)view.left, "top", (int)view.top, "columns",
                     (int)view.columns, "rows", (int)view.rows);
}

static double add_frame(void *context, const Frame *frame) {
    Player *player = context;
    const Picture *picture = frame->picture;
    const size_t bytes_before = player->bytes;
    GString *layers[LAYER_COUNT];
    for (size_t layer = 0; layer < LAYER_COUNT; layer++) {
        layers[layer] = g_string_new(NULL);
    }
    for (uint32_t i = 0; i < picture->columns * picture->rows; i++) {
        append_tile(layers, frame, &picture->tiles[i]);
    }
    json_t *indexes = json_array();
    for (size_t layer = 0; layer < LAYER_COUNT; layer++) {
        json_array_append_new(indexes, intern(player, layers[layer]));
    }
    json_t *entry = json_pack("{sI ss so so so so si si}", "step", (json_int_t)frame->step,
                              "heading", frame->heading, "caption",
                              intern(player, g_string_new(picture->caption)), "layers", indexes,
                              "view", view_json(frame->view), "ticks", ticks_json(&picture->ground),
                              "block", (int)picture->block, "turns", (int)picture->quarter_turns);
    player->bytes += json_dumpb(entry, NULL, 0, JSON_COMPACT) + 1;
    json_array_append_new(player->frames, entry);

    g_string_truncate(player->summary, player->summary_start);
    page_append(player->summary, "<p><b>%s.</b> %s</p>\n", frame->heading, picture->caption);
    if (json_array_size(player->frames) == 1) {
        player->summary_start = player->summary->len;
        player->layout = *frame->layout;
        player->columns = picture->columns;
        player->rows = picture->rows;
        player->numbered = picture->numbered;
    }
    return MAX((double)(player->bytes - bytes_before) / ROOM_BYTES, 1.0 / MOST_FRAMES);
}

/* A colour with its ink, and a name for the legend or NULL. */
static json_t *paint_json(uint32_t colour, const char *name) {
    return json_pack("{so so ss?}", "fill", json_sprintf("#%06x", colour), "ink",
                     json_sprintf("#%06x", style_ink(colour)), "name", name);
}

static json_t *scale_json(const Scale *scale) {
    json_t *shades = json_array();
    for (uint32_t shade = 0; shade < SHADES; shade++) {
        json_array_append_new(shades, paint_json(style_colour(scale, shade), NULL));
    }
    return json_pack("{ss? so so}", "name", scale->name, "shades", shades, "ticks",
                     ticks_json(scale));
}

static void append_data(GString *body, const Player *player) {
    const Layout *layout = &player->layout;
    json_t *marks = json_array();
    for (size_t mark = MARK_NONE + 1; mark < MARK_COUNT; mark++) {
        json_array_append_new(marks, paint_json(mark_colours[mark], layout->mark_names[mark]));
    }
    json_t *radii = json_array();
    for (uint32_t size = 0; size < DISC_SIZES; size++) {
        json_array_append_new(radii, json_real(style_disc_radius(size)));
    }
    json_t *data =
        json_pack("{si si sb so so so so so so ss? s[s?s?s?] sO sO}", "columns",
                  (int)player->columns, "rows", (int)player->rows, "numbered", player->numbered,
                  "ground", scale_json(&layout->ground), "disc", scale_json(&layout->disc), "bare",
                  paint_json(layout->bare_colour, layout->bare_name), "border",
                  json_sprintf("#%06x", BLOCK_COLOUR), "marks", marks, "radii", radii, "sizeName",
                  layout->disc_size_name, "lineNames", layout->line_names[LINE_TOP],
                  layout->line_names[LINE_MIDDLE], layout->line_names[LINE_BOTTOM], "frames",
                  player->frames, "strings", player->strings);
    g_autofree char *dumped = json_dumps(data, JSON_COMPACT | JSON_REAL_PRECISION(3));
    json_decref(data);
    g_autoptr(GString) text = g_string_new(dumped);
    g_string_replace(text, "<", "\\u003c", 0); /* no caption can end the element */
    g_string_append_printf(body, "<script type=\"application/json\" id=\"data\">%s</script>\n",
                           text->str);
}

static void append_controls(GString *body, const char *step_name) {
    page_append(
        body,
        "<div id=\"controls\">\n"
        "<button id=\"step-back\" aria-label=\"Previous %s\">« %s</button>\n"
        "<button id=\"stage-back\" aria-label=\"Previous stage\">‹ stage</button>\n"
        "<button id=\"play\">Play</button>\n"
        "<button id=\"stage-on\" aria-label=\"Next stage\">stage ›</button>\n"
        "<button id=\"step-on\" aria-label=\"Next %s\">%s »</button>\n"
        "<input id=\"slider\" type=\"range\" min=\"0\" value=\"0\" aria-label=\"Position\">\n"
        "<label>Speed <select id=\"speed\"><option value=\"1800\">slow</option>"
        "<option value=\"800\" selected>normal</option><option value=\"200\">fast</option>"
        "<option value=\"30\">fastest</option></select></label>\n"
        "<button id=\"enlarge\" aria-pressed=\"false\">Enlarge for numbers</button>\n"
        "</div>\n",
        step_name, step_name, step_name, step_name);
}

static GString *make_page(const Player *player, const Problem *problem, const char *source,
                          const char *sampling, GError **error) {
    g_autofree char *explanation = style_explain(&player->layout, player->numbered);
    g_autoptr(GString) body = g_string_new(NULL);
    g_autoptr(GString) title = g_string_new(PLAYER_TITLE ": ");
    g_string_append(title, problem->name);
    page_append(body, "<h1>%s</h1>\n<p class=\"remark\">%s.", problem->name, problem->title);
    if (source != NULL) {
        g_autofree char *name = format_printable(source, false);
        page_append(body, " The input is %s.", name);
        g_string_append_printf(title, ", %s", name);
    }
    page_append(body, "</p>\n<main id=\"player\" hidden>\n<div id=\"view\"><canvas id=\"board\" "
                      "role=\"img\" aria-labelledby=\"heading caption\"></canvas></div>\n"
                      "<p id=\"pointed\"></p>\n");
    append_controls(body, problem->step_name);
    page_append(
        body,
        "<div id=\"story\"><h2 id=\"heading\"></h2><p id=\"caption\"></p></div>\n"
        "<div id=\"key\"><div id=\"legend\"></div>\n"
        "<p class=\"remark\">%s</p>\n<p class=\"remark\" id=\"sampling\">%s</p>\n"
        "<p class=\"remark\">Space plays and pauses. ← and → move by a stage, and with Shift "
        "by a %s. Home and End go to either end.</p></div>\n</main>\n",
        explanation, sampling, problem->step_name);
    g_string_append_printf(
        body,
        "<noscript>\n%s<p>The player needs JavaScript. For a file that does not, give "
        "<code>gridlab show</code> a name that ends in .gif, .svg or .png.</p>\n</noscript>\n",
        player->summary->str);
    append_data(body, player);
    return page_make(title->str, WORDS("player.css", "player.js"), body, error);
}

GString *player_make(const Scene *scene, const char *source, char **sampling, GError **error) {
    g_autoptr(GHashTable) indexes = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GString) summary = g_string_new(NULL);
    Player player = {
        .frames = json_array(), .strings = json_array(), .indexes = indexes, .summary = summary};
    *sampling = record_scene(scene, add_frame, &player, error);
    GString *page = *sampling != NULL
                        ? make_page(&player, scene->instance->problem, source, *sampling, error)
                        : NULL;
    json_decref(player.frames);
    json_decref(player.strings);
    return page;
}
