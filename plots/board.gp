# The frames of `gridlab show`, in pixels from the top left. gridlab defines picture_format,
# board_width, board_height, number_size, small_number_size, texts[], frames, and $frameF_L for each
# layer L of bench/show/shapes.h. The last frame is a footnote to all the others.

animated = picture_format eq "gif"
zoom = picture_format eq "png" ? 2 : 1
size = sprintf(" noenhanced size %d,%d background '#ffffff'", \
               zoom * board_width, zoom * board_height)
# The option `optimize` would keep the first frame's palette, and turn later colours black.
if (animated) { eval "set terminal gif animate delay 80".size }
if (picture_format eq "png") { eval "set terminal pngcairo fontscale 2".size }
if (picture_format eq "svg") { eval "set terminal svg".size }

# SVG measures a font in pixels, and the others in points.
face(weight, pixels) = picture_format eq "svg" ? sprintf("sans-serif%s,%g", weight, pixels) \
                                               : sprintf("sans%s,%g", weight, 0.75 * pixels)
bold = animated ? ":bold" : " Bold"

set margins 0, 0, 0, 0
# A GIF counts pixels by their centres.
set xrange [0:board_width - animated]
set yrange [board_height - animated:0]
unset border
unset tics
unset key
set style fill solid noborder

layer(f, l) = sprintf("$frame%d_%d", f, l)
words = "using 1:2:(texts[$3]):4 with labels textcolor rgb variable"

# An animation rests on its last frame before it starts again.
do for [shown = 1:frames - 1 + (animated ? 4 : 0)] {
    f = shown < frames ? shown : frames - 1
    plot layer(f, 0) using 1:2:1:3:2:4:5 with boxxyerror linecolor rgb variable, \
         layer(f, 1) using 1:2:3:4 with circles linecolor rgb variable, \
         layer(f, 2) @words left font face(bold, 16), \
         layer(f, 3) @words left font face("", 13), \
         layer(f, 4) @words center font face("", number_size), \
         layer(f, 5) @words center font face("", small_number_size), \
         layer(frames, 3) @words left font face("", 13)
}
unset output
