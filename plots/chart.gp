# Draws a chart that gridlab has laid out, in pixels from the top left corner. gridlab defines
# picture_format, width, height, zoom (of a PNG), stroke (the width of a thin line), every label,
# and the data below. A colour is a number, 0xRRGGBB.

# Each terminal has units of its own. With these factors a font's size, a line's width and a
# point's radius are all in pixels, of which a PDF has 96 to the inch.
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

set margins 0, 0, 0, 0
set xrange [0:width]
set yrange [height:0]
unset border
unset tics
unset key
set style fill solid noborder

# $rules, $lines and $dashes: x, y, width, height, colour. $boxes: left, right, top, bottom, colour.
# $marks: x, y, point type, radius, colour. Any of them may be empty, but for $rules.
plot $rules using 1:2:3:4:5 with vectors nohead linewidth stroke linecolor rgb variable, \
     $boxes using 1:3:1:2:3:4:5 with boxxyerror linecolor rgb variable, \
     $lines using 1:2:3:4:5 with vectors nohead linewidth 1.5 * stroke linecolor rgb variable, \
     $dashes using 1:2:3:4:5 with vectors nohead linewidth 1.5 * stroke dashtype 2 \
         linecolor rgb variable, \
     $marks using 1:2:($4 * radius):3:5 with points pointtype variable pointsize variable \
         linecolor rgb variable
