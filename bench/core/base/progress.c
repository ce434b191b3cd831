#include "bench/core/base/progress.h"

#include <stdint.h>
#include <stdio.h>
#include <unistd.h>

enum { BAR_WIDTH = 16, TEXT_WIDTH = 38 };

static _Thread_local bool muted;

void progress_mute_thread(void) {
    muted = true;
}

Progress progress_start(void) {
    const double now = clock_seconds();
    return (Progress){
        .on_terminal = !muted && isatty(STDERR_FILENO), .started = now, .last_drawn = now};
}

static void print_time_left(double seconds) {
    if (seconds < 100) {
        fprintf(stderr, "%.0f s left", seconds);
    } else if (seconds < 6000) {
        fprintf(stderr, "%.0f min left", seconds / 60);
    } else {
        fprintf(stderr, "%.1f h left", seconds / 3600);
    }
}

void progress_show(Progress *progress, double done, const char *text) {
    const double now = progress->on_terminal ? clock_seconds() : 0;
    if (now - progress->last_drawn < 0.25) {
        return;
    }
    progress->last_drawn = now;
    progress->drawn = true;
    fputs("\r\033[K", stderr);
    if (done > 0) {
        const int32_t filled = (int32_t)(done * (double)BAR_WIDTH);
        fprintf(stderr, "[%-*.*s] %3.0f%%, ", BAR_WIDTH, filled, "################", done * 100);
        print_time_left((now - progress->started) * (1 - done) / done);
    }
    fprintf(stderr, "  %.*s", TEXT_WIDTH, text);
}

void progress_clear(Progress *progress) {
    if (progress->drawn) {
        fputs("\r\033[K", stderr);
        progress->drawn = false;
    }
}
