# For a PNG:  gnuplot THIS.gp > chart.png
# For an SVG: gnuplot -e svg=1 THIS.gp > chart.svg
set encoding utf8
if (exists("svg")) {
    set terminal svg size 900,540 dynamic noenhanced font "sans-serif,13" background "white"
} else {
    set terminal pngcairo size 900,540 noenhanced font "sans,10"
}
set title "TPS and latency over time: a line for each run"
if (exists("text")) {
    set terminal dumb size 79,35 noenhanced
    set title "TPS and latency over time: a line for each run"
}
set border 3 lc rgb "#666666"
set tics nomirror out scale 0.5 textcolor rgb "black"
set key below horizontal Left reverse samplen 2 height 1.5
set rmargin 4
set xrange [0:5]
set format x ""
set format y "%.10g"
set lmargin 13
set key at screen 0.53, screen 0.01 center bottom horizontal samplen 4 height 0
if (!exists("text")) set grid xtics ytics lt 1 lc rgb "#dddddd"
set multiplot
set tmargin at screen 0.8815
set bmargin at screen 0.5481
set yrange [0:11.3684]
$run0 << END
1 10.51525
2 10
3 10
4 10
5 10.52632
END
$run1 << END
1 10.50972
2 10
3 10
4 10
5 10.52632
END
y_title = "TPS"
if (exists("text")) { set label 1 y_title at graph 0.03, 1 front } else { set ylabel y_title }
plot \
    $run0 with lines lt 1 lc rgb "#0072B2" lw 1.5 dt 1 notitle, \
    $run1 with lines lt 2 lc rgb "#D55E00" lw 1.5 dt 1 notitle, \
    keyentry notitle
unset title
set tmargin at screen 0.5111
set bmargin at screen 0.1778
set format x "%.10g"
set xlabel "time into the run, in s"
set yrange [0:3.76758]
$run2 << END
1 1.0285
2 1.2185
3 1.6085
4 2.1985
5 2.9885
END
$run3 << END
1 1.5285
2 1.7185
3 2.1085
4 2.6985
5 3.4885
END
y_title = "latency, in ms"
if (exists("text")) { set label 1 y_title at graph 0.03, 1 front } else { set ylabel y_title }
plot \
    keyentry with lines lt 1 lc rgb "#0072B2" lw 2 title "head", \
    keyentry with lines lt 2 lc rgb "#D55E00" lw 2 title "patched", \
    $run2 with lines lt 1 lc rgb "#0072B2" lw 1.5 dt 1 notitle, \
    $run3 with lines lt 2 lc rgb "#D55E00" lw 1.5 dt 1 notitle, \
    keyentry notitle
unset title
unset multiplot
