#include "bench/tools/show/player.h"

#include "bench/core/base/format.h"
#include "bench/core/base/words.h"
#include "bench/report/pages/page.h"
#include "bench/tools/show/player_data.h"
#include "bench/tools/show/style.h"

static void append_controls(GString *body, const char *step_name) {
    page_append(body,
                "<div id=\"controls\">\n"
                "<button id=\"step-back\" aria-label=\"Previous %s\">« %s</button>\n"
                "<button id=\"stage-back\" aria-label=\"Previous stage\">‹ stage</button>\n"
                "<button id=\"play\">Play</button>\n"
                "<button id=\"stage-on\" aria-label=\"Next stage\">stage ›</button>\n"
                "<button id=\"step-on\" aria-label=\"Next %s\">%s »</button>\n"
                "<input id=\"slider\" type=\"range\" min=\"0\" value=\"0\" autocomplete=\"off\" "
                "aria-label=\"Position\">\n"
                "<label>Speed <select id=\"speed\"><option value=\"1800\">slow</option>"
                "<option value=\"800\" selected>normal</option><option value=\"200\">fast</option>"
                "<option value=\"30\">fastest</option></select></label>\n"
                "<button id=\"enlarge\" aria-pressed=\"false\">Enlarge for numbers</button>\n"
                "</div>\n",
                step_name, step_name, step_name, step_name);
}

static void append_without_scripts(GString *body, const PlayerData *data) {
    page_append(body,
                "<noscript>\n<p><b>%s.</b> %s</p>\n<p><b>%s.</b> %s</p>\n"
                "<p>The player needs JavaScript. For a file that does not, give <code>gridlab "
                "show</code> a name that ends in .gif, .svg or .png.</p>\n</noscript>\n",
                data->first.heading, data->first.caption, data->last.heading, data->last.caption);
}

static GString *make_page(const PlayerData *data, const Problem *problem, const char *source,
                          const char *sampling, GError **error) {
    g_autofree char *explanation = style_explain(&data->layout, data->numbered);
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
    append_without_scripts(body, data);
    g_string_append_printf(body, "<script type=\"application/json\" id=\"data\">%s</script>\n",
                           data->json);
    return page_make(title->str, WORDS("player.css", "player.js"), body, error);
}

GString *player_make(const Scene *scene, const char *source, char **sampling, GError **error) {
    PlayerData data = {0};
    if (!player_data_record(scene, &data, sampling, error)) {
        return NULL;
    }
    GString *page = make_page(&data, scene->instance->problem, source, *sampling, error);
    g_free(data.json);
    return page;
}
