# Draws what bench/report/charts/canvas.c has placed, in pixels from the top left corner. Before this text,
# gridlab defines picture_format, width, height, zoom (of a PNG) and em (the size of plain text).
# After it come the labels and the data of each frame, with draw_frame; and then finish.

set encoding utf8
animated = picture_format eq "gif"

# Each terminal has units of its own. With these factors a font's size, a line's width and a
# point's radius are all in pixels, of which a PDF has 96 to the inch.
face(pixels, bold) = sprintf("sans-serif%s,%.2f", bold ? " Bold" : "", pixels)
if (picture_format eq "png") {
    set terminal pngcairo noenhanced size width * zoom, height * zoom font "sans-serif,12" \
        fontscale 0.75 * zoom linewidth zoom
    radius = zoom / 3.
}
if (picture_format eq "pdf") {
    set terminal pdfcairo noenhanced size width / 96. in, height / 96. in font "sans-serif,12" \
        fontscale 0.5625 linewidth 1.5 background "#ffffff"
    radius = 1 / 4.
}
if (picture_format eq "svg") {
    set terminal svg noenhanced size width, height font "sans-serif,12" background "#ffffff"
    radius = 1 / 4.5
}
if (animated) {
    # The option `optimize` would keep the first frame's palette, and turn later colours black.
    set terminal gif animate delay 80 noenhanced size width, height background "#ffffff"
    face(pixels, bold) = sprintf("sans%s,%g", bold ? ":bold" : "", 0.75 * pixels)
    radius = 1 / 3.
}
thin = em / 15

set margins 0, 0, 0, 0
# A GIF counts pixels by their centres.
set xrange [0:width - animated]
set yrange [height - animated:0]
unset border
unset tics
unset key
set style fill solid noborder

# $rules, $lines and $dashes: x, y, width, height. $boxes: left, right, top, bottom. $discs: x, y,
# radius. $marks: x, y, point type, radius. Each row ends in its colour. Not all may be empty.
draw_frame = 'plot \
    $rules using 1:2:3:4:5 with vectors nohead linewidth thin linecolor rgb variable, \
    $boxes using 1:3:1:2:3:4:5 with boxxyerror linecolor rgb variable, \
    $discs using 1:2:3:4 with circles linecolor rgb variable, \
    $lines using 1:2:3:4:5 with vectors nohead linewidth 1.5 * thin linecolor rgb variable, \
    $dashes using 1:2:3:4:5 with vectors nohead linewidth 1.5 * thin dashtype 2 \
        linecolor rgb variable, \
    $marks using 1:2:($4 * radius):3:5 with points pointtype variable pointsize variable \
        linecolor rgb variable'

# An animation rests on its last frame before it starts again.
finish = 'do for [rest = 1:4 * animated] { eval draw_frame }; unset output'
