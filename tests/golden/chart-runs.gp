# For a PNG:  gnuplot THIS.gp > chart.png
# For an SVG: gnuplot -e svg=1 THIS.gp > chart.svg
set encoding utf8
if (exists("svg")) {
    set terminal svg size 900,438 dynamic noenhanced font "sans-serif,13" background "white"
} else {
    set terminal pngcairo size 900,438 noenhanced font "sans,10"
}
set title "TPS on node1: every run, with a bar at the median"
if (exists("text")) {
    set terminal dumb size 79,29 noenhanced
    set title "TPS on node1: every run, with a bar at the median"
}
set border 3 lc rgb "#666666"
set tics nomirror out scale 0.5 textcolor rgb "black"
set key below horizontal Left reverse samplen 2 height 1.5
set rmargin 4
set yrange [5.5:-0.5]
set ytics scale 0 ( \
    "pairs=1" 0, \
    "pairs=2" 1, \
    "pairs=3" 2, \
    "pairs=5" 3, \
    "pairs=15" 4, \
    "pairs=30" 5)
if (!exists("text")) set for [row = 1:5:2] object rectangle from graph 0, first row - 0.5 to graph 1, first row + 0.5 behind fc rgb "#f3f3f3" fs solid noborder
if (!exists("text")) set grid xtics lt 1 lc rgb "#dddddd"
set format x "%.10g"
set xrange [4364.32064:24058.5491]
set xlabel "TPS (higher is better)"
$runs0 << END
22110.98 -0.1666667
22719.89 -0.1666667
22900.07 -0.1666667
15936.99 0.8333333
16031.23 0.8333333
16113.8 0.8333333
13038.16 1.833333
13186.23 1.833333
13881.11 1.833333
12060.39 2.833333
12325.9 2.833333
12390.37 2.833333
7877.859 3.833333
8120.979 3.833333
8207.708 3.833333
5522.805 4.833333
5633.377 4.833333
5926.329 4.833333
END
$medians0 << END
22719.89 -0.1666667
16031.23 0.8333333
13186.23 1.833333
12325.9 2.833333
8120.979 3.833333
5633.377 4.833333
END
$runs1 << END
13246.41 0.1666667
13609.61 0.1666667
13907.63 0.1666667
13550.68 1.166667
13563.98 1.166667
13648.25 1.166667
12464.43 2.166667
13014.04 2.166667
13868.72 2.166667
11367.1 3.166667
11370.53 3.166667
11664.74 3.166667
7404.736 4.166667
7536.763 4.166667
7584.288 4.166667
5542.38 5.166667
5579.244 5.166667
5947.035 5.166667
END
$medians1 << END
13609.61 0.1666667
13563.98 1.166667
13014.04 2.166667
11370.53 3.166667
7536.763 4.166667
5579.244 5.166667
END
plot \
    $medians0 using 1:($2 - 0.167):(0):(0.333) with vectors nohead lw 2 lc rgb "#0072B2" notitle, \
    $runs0 with points lc rgb "#0072B2" pt 7 ps 0.9 title "head", \
    $medians1 using 1:($2 - 0.167):(0):(0.333) with vectors nohead lw 2 lc rgb "#D55E00" notitle, \
    $runs1 with points lc rgb "#D55E00" pt 5 ps 0.9 title "patched"
