#include "engine/picture.h"

#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

bool moment_is_stage(const Moment *moment, const char *stage) {
    return moment->stage != NULL && strcmp(moment->stage, stage) == 0;
}

/* A text that is too long is cut at a space, and so never within a character. */
__attribute__((format(printf, 3, 0))) static void append(char *text, size_t size,
                                                         const char *format, va_list arguments) {
    static const char ellipsis[] = " …";
    if (strstr(text, ellipsis) != NULL) {
        return;
    }
    const size_t used = strlen(text);
    const size_t room = size - sizeof ellipsis - used;
    if ((size_t)vsnprintf(text + used, room, format, arguments) >= room) {
        char *space = strrchr(text, ' ');
        memcpy(space != NULL ? space : text, ellipsis, sizeof ellipsis);
    }
}

void picture_say(Picture *picture, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    append(picture->caption, sizeof picture->caption, format, arguments);
    va_end(arguments);
}

void tile_write(Tile *tile, TileLine line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    append(tile->lines[line], sizeof tile->lines[line], format, arguments);
    va_end(arguments);
}

void tile_write_value(Tile *tile, uint32_t before, uint32_t now) {
    tile_write(tile, LINE_MIDDLE, "%" PRIu32, now);
    if (now != before) {
        tile->mark = now > before ? MARK_GAIN : MARK_LOSS;
        tile_write(tile, LINE_TOP, "%+" PRId64, (int64_t)now - before);
    }
}
