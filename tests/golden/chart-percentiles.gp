# For a PNG:  gnuplot THIS.gp > chart.png
# For an SVG: gnuplot -e svg=1 THIS.gp > chart.svg
set encoding utf8
if (exists("svg")) {
    set terminal svg size 900,460 dynamic noenhanced font "sans-serif,13" background "white"
} else {
    set terminal pngcairo size 900,460 noenhanced font "sans,10"
}
set title "Latency percentiles: medians and every run"
if (exists("text")) {
    set terminal dumb size 79,30 noenhanced
    set title "Latency percentiles: medians and every run"
}
set border 3 lc rgb "#666666"
set tics nomirror out scale 0.5 textcolor rgb "black"
set key below horizontal Left reverse samplen 2 height 1.5
set rmargin 4
set format y "%.10g"
set yrange [1.4226:4.0559]
y_title = "latency, in ms (lower is better)"
if (exists("text")) { set label 1 y_title at graph 0.03, 1 front } else { set ylabel y_title }
if (!exists("text")) set grid ytics lt 1 lc rgb "#dddddd"
set xlabel "percentile"
set xrange [-0.3:4.3]
set xtics ( \
    "p50" 0, \
    "p95" 1, \
    "p99" 2, \
    "p99.9" 3, \
    "max" 4)
$runs0 << END
-0.0375 1.5775
0.9625 3.2115
1.9625 3.401
2.9625 3.401
3.9625 3.401
END
$medians0 << END
-0.0375 1.5775
0.9625 3.2115
1.9625 3.401
2.9625 3.401
3.9625 3.401
END
$runs1 << END
0.0375 2.0755
1.0375 3.7075
2.0375 3.8995
3.0375 3.8995
4.0375 3.901
END
$medians1 << END
0.0375 2.0755
1.0375 3.7075
2.0375 3.8995
3.0375 3.8995
4.0375 3.901
END
plot \
    $runs0 with points lc rgb "#0072B2" pt 7 ps 0.5 notitle, \
    $medians0 with linespoints lw 2 lc rgb "#0072B2" pt 7 ps 1.1 title "head", \
    $runs1 with points lc rgb "#D55E00" pt 5 ps 0.5 notitle, \
    $medians1 with linespoints lw 2 lc rgb "#D55E00" pt 5 ps 1.1 title "patched"
