# For a PNG:  gnuplot THIS.gp > chart.png
# For an SVG: gnuplot -e svg=1 THIS.gp > chart.svg
set encoding utf8
if (exists("svg")) {
    set terminal svg size 900,500 dynamic noenhanced font "sans-serif,13" background "white"
} else {
    set terminal pngcairo size 900,500 noenhanced font "sans,10"
}
set title "TPS on node1 by pairs: medians, their intervals and every run"
if (exists("text")) {
    set terminal dumb size 79,34 noenhanced
    set title "TPS on node1 by pairs: medians, their intervals and every\nrun"
}
set border 3 lc rgb "#666666"
set tics nomirror out scale 0.5 textcolor rgb "black"
set key below horizontal Left reverse samplen 2 height 1.5
set rmargin 4
set logscale x
set xrange [0.843614309:35.5612745]
set xlabel "pairs (log scale)"
set xtics ("1" 1, "2" 2, "3" 3, "5" 5, "15" 15, "30" 30)
set format y "%.10g"
set yrange [4364.32064:24058.5491]
y_title = "TPS (higher is better)"
if (exists("text")) { set label 1 y_title at graph 0.03, 1 front } else { set ylabel y_title }
if (!exists("text")) set grid ytics lt 1 lc rgb "#dddddd"
$runs0 << END
0.9831378 22110.98
0.9831378 22719.89
0.9831378 22900.07
1.966276 15936.99
1.966276 16031.23
1.966276 16113.8
2.949413 13038.16
2.949413 13186.23
2.949413 13881.11
4.915689 12060.39
4.915689 12325.9
4.915689 12390.37
14.74707 7877.859
14.74707 8120.979
14.74707 8207.708
29.49413 5522.805
29.49413 5633.377
29.49413 5926.329
END
$medians0 << END
0.9831378 22719.89 22110.98 22900.07
1.966276 16031.23 15936.99 16113.8
2.949413 13186.23 13038.16 13881.11
4.915689 12325.9 12060.39 12390.37
14.74707 8120.979 7877.859 8207.708
29.49413 5633.377 5522.805 5926.329
END
$runs1 << END
1.017151 13246.41
1.017151 13609.61
1.017151 13907.63
2.034303 13550.68
2.034303 13563.98
2.034303 13648.25
3.051454 12464.43
3.051454 13014.04
3.051454 13868.72
5.085757 11367.1
5.085757 11370.53
5.085757 11664.74
15.25727 7404.736
15.25727 7536.763
15.25727 7584.288
30.51454 5542.38
30.51454 5579.244
30.51454 5947.035
END
$medians1 << END
1.017151 13609.61 13246.41 13907.63
2.034303 13563.98 13550.68 13648.25
3.051454 13014.04 12464.43 13868.72
5.085757 11370.53 11367.1 11664.74
15.25727 7536.763 7404.736 7584.288
30.51454 5579.244 5542.38 5947.035
END
plot \
    $medians0 using 1:3:(0):($4 - $3) with vectors nohead lc rgb "#0072B2" notitle, \
    $runs0 with points lc rgb "#0072B2" pt 7 ps 0.5 notitle, \
    $medians0 using 1:2 with linespoints lw 2 lc rgb "#0072B2" pt 7 ps 1.1 title "head", \
    $medians1 using 1:3:(0):($4 - $3) with vectors nohead lc rgb "#D55E00" notitle, \
    $runs1 with points lc rgb "#D55E00" pt 5 ps 0.5 notitle, \
    $medians1 using 1:2 with linespoints lw 2 lc rgb "#D55E00" pt 5 ps 1.1 title "patched"
