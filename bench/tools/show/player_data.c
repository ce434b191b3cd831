/* The frames go into the page as JSON; plots/player.js has the types. A frame's tiles are a few
 * strings, and a string that comes again is stored once. */
#include "bench/tools/show/player_data.h"

#include <jansson.h>

#include "bench/tools/show/style.h"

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
    uint32_t columns, rows;
    PlayerData *data;
} Encoder;

/* Takes the string, and returns its index. */
static json_t *intern(Encoder *encoder, GString *string) {
    size_t place = GPOINTER_TO_SIZE(g_hash_table_lookup(encoder->indexes, string->str));
    if (place == 0) {
        json_t *kept = json_string(string->str);
        json_array_append_new(encoder->strings, kept);
        place = json_array_size(encoder->strings);
        g_hash_table_insert(encoder->indexes, (gpointer)json_string_value(kept),
                            GSIZE_TO_POINTER(place));
        encoder->bytes += json_dumpb(kept, NULL, 0, JSON_ENCODE_ANY) + 1;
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

/* The code of a tile's ground in the player's strings. The codes stand, in order, for a gap, for
 * bare ground, and for each shade. */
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

static Story story_of(const Frame *frame) {
    Story story;
    g_strlcpy(story.heading, frame->heading, sizeof story.heading);
    g_strlcpy(story.caption, frame->picture->caption, sizeof story.caption);
    return story;
}

static double add_frame(void *context, const Frame *frame) {
    Encoder *encoder = context;
    const Picture *picture = frame->picture;
    const size_t bytes_before = encoder->bytes;
    GString *layers[LAYER_COUNT];
    for (size_t layer = 0; layer < LAYER_COUNT; layer++) {
        layers[layer] = g_string_new(NULL);
    }
    for (uint32_t i = 0; i < picture->columns * picture->rows; i++) {
        append_tile(layers, frame, &picture->tiles[i]);
    }
    json_t *indexes = json_array();
    for (size_t layer = 0; layer < LAYER_COUNT; layer++) {
        json_array_append_new(indexes, intern(encoder, layers[layer]));
    }
    json_t *entry = json_pack("{sI ss so so so so si si}", "step", (json_int_t)frame->step,
                              "heading", frame->heading, "caption",
                              intern(encoder, g_string_new(picture->caption)), "layers", indexes,
                              "view", view_json(frame->view), "ticks", ticks_json(&picture->ground),
                              "block", (int)picture->block, "turns", (int)picture->quarter_turns);
    encoder->bytes += json_dumpb(entry, NULL, 0, JSON_COMPACT) + 1;
    json_array_append_new(encoder->frames, entry);

    if (json_array_size(encoder->frames) == 1) {
        encoder->data->layout = *frame->layout;
        encoder->data->numbered = picture->numbered;
        encoder->data->first = story_of(frame);
        encoder->columns = picture->columns;
        encoder->rows = picture->rows;
    }
    encoder->data->last = story_of(frame);
    return MAX((double)(encoder->bytes - bytes_before) / ROOM_BYTES, 1.0 / MOST_FRAMES);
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

static char *dump(const Encoder *encoder) {
    const Layout *layout = &encoder->data->layout;
    json_t *marks = json_array();
    for (size_t mark = MARK_NONE + 1; mark < MARK_COUNT; mark++) {
        json_array_append_new(marks, paint_json(mark_colours[mark], layout->mark_names[mark]));
    }
    json_t *radii = json_array();
    for (uint32_t size = 0; size < DISC_SIZES; size++) {
        json_array_append_new(radii, json_real(style_disc_radius(size)));
    }
    json_t *data = json_pack(
        "{si si sb so so so so so so ss? s[s?s?s?] sO sO}", "columns", (int)encoder->columns,
        "rows", (int)encoder->rows, "numbered", encoder->data->numbered, "ground",
        scale_json(&layout->ground), "disc", scale_json(&layout->disc), "bare",
        paint_json(layout->bare_colour, layout->bare_name), "border",
        json_sprintf("#%06x", BLOCK_COLOUR), "marks", marks, "radii", radii, "sizeName",
        layout->disc_size_name, "lineNames", layout->line_names[LINE_TOP],
        layout->line_names[LINE_MIDDLE], layout->line_names[LINE_BOTTOM], "frames", encoder->frames,
        "strings", encoder->strings);
    g_autofree char *dumped = json_dumps(data, JSON_COMPACT | JSON_REAL_PRECISION(3));
    json_decref(data);
    GString *text = g_string_new(dumped);
    g_string_replace(text, "<", "\\u003c", 0); /* no caption can end the element */
    return g_string_free(text, FALSE);
}

bool player_data_record(const Scene *scene, PlayerData *data, char **sampling, GError **error) {
    g_autoptr(GHashTable) indexes = g_hash_table_new(g_str_hash, g_str_equal);
    Encoder encoder = {
        .frames = json_array(), .strings = json_array(), .indexes = indexes, .data = data};
    *sampling = record_scene(scene, add_frame, &encoder, error);
    if (*sampling != NULL) {
        data->json = dump(&encoder);
    }
    json_decref(encoder.frames);
    json_decref(encoder.strings);
    return *sampling != NULL;
}
