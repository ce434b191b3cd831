#include "bench/report/pages/page.h"

#include "bench/core/base/files.h"
#include "bench/core/base/paths.h"
#include "bench/core/base/pattern.h"
#include "bench/core/base/words.h"

#define MARK "<meta name=\"generator\" content=\"gridlab\">"

/* This much of the start of a page holds the mark, and the part of the title that names its kind.
 */
enum { HEAD_BYTES = 1024 };

void page_append(GString *body, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *escaped = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(body, escaped);
}

/* A kind of asset, and the element that holds one. */
typedef struct {
    const char *suffix, *opening, *closing;
} AssetKind;

static const AssetKind STYLES = {".css", "<style>", "</style>"};
static const AssetKind SCRIPTS = {".js", "<script type=\"module\">", "</script>"};

static bool embed(GString *page, const char *const *assets, AssetKind kind, GError **error) {
    for (; *assets != NULL; assets++) {
        if (!g_str_has_suffix(*assets, kind.suffix)) {
            continue;
        }
        g_autofree char *relative = g_build_filename("plots", *assets, NULL);
        g_autofree char *path = paths_data(relative);
        g_autoptr(GString) text = file_read(path, SIZE_MAX, error);
        if (text == NULL) {
            return false;
        }
        g_string_append_printf(page, "%s\n%s%s\n", kind.opening, text->str, kind.closing);
    }
    return true;
}

GString *page_make(const char *title, const char *const *assets, const GString *body,
                   GError **error) {
    g_autoptr(GString) page = g_string_new(NULL);
    page_append(page,
                "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n" MARK "\n"
                "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                "<link rel=\"icon\" href=\"data:,\">\n<title>%s</title>\n",
                title);
    if (!embed(page, WORDS("page.css"), STYLES, error) || !embed(page, assets, STYLES, error)) {
        return NULL;
    }
    g_string_append(page, "</head>\n<body>\n");
    g_string_append_len(page, body->str, (gssize)body->len);
    if (!embed(page, assets, SCRIPTS, error)) {
        return NULL;
    }
    g_string_append(page, "</body>\n</html>\n");
    return g_steal_pointer(&page);
}

bool page_is_own(const char *path, const char *title) {
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        return false;
    }
    g_autofree char *pattern = g_strconcat("<title>([^<]* · )?", title, NULL);
    g_autoptr(GString) start = file_read(path, HEAD_BYTES, NULL);
    return start != NULL && strstr(start->str, MARK) != NULL && pattern_found(pattern, start->str);
}
