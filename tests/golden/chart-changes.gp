# For a PNG:  gnuplot THIS.gp > chart.png
# For an SVG: gnuplot -e svg=1 THIS.gp > chart.svg
set encoding utf8
if (exists("svg")) {
    set terminal svg size 900,450 dynamic noenhanced font "sans-serif,13" background "white"
} else {
    set terminal pngcairo size 900,450 noenhanced font "sans,10"
}
set title "Change from head to patched, with 95% intervals"
if (exists("text")) {
    set terminal dumb size 79,30 noenhanced
    set title "Change from head to patched, with 95% intervals"
}
set border 3 lc rgb "#666666"
set tics nomirror out scale 0.5 textcolor rgb "black"
set key below horizontal Left reverse samplen 2 height 1.5
set rmargin 4
# Places along the axis run from 0 to 1.
set xrange [0:1]
set xtics ( \
    "0" 0.8352, \
    "-40%%" 0.0816, \
    "-30%%" 0.2700, \
    "-20%%" 0.4584, \
    "-10%%" 0.6468)
if (!exists("text")) set grid xtics lt 1 lc rgb "#dddddd"
set xlabel "change in the median, in percent"
set object rectangle from 0.7975, graph 0 to 0.8729, graph 1 back fc rgb "#d4d4d4" fs solid noborder
set arrow from 0.8352, graph 0 rto 0, graph 1 nohead lc rgb "#666666"
set yrange [13.5:-0.5]
set y2range [13.5:-0.5]
set border 1
set ytics scale 0 ( \
    "" 0, \
    "pairs=1" 1, \
    "pairs=2" 2, \
    "pairs=3" 3, \
    "pairs=5" 4, \
    "pairs=15" 5, \
    "pairs=30" 6, \
    "" 7, \
    "pairs=1" 8, \
    "pairs=2" 9, \
    "pairs=3" 10, \
    "pairs=5" 11, \
    "pairs=15" 12, \
    "pairs=30" 13)
set y2tics scale 0 ( \
    "" 0, \
    "-40.1%% regression" 1, \
    "-15.4%% regression" 2, \
    "-1.3%% inconclusive" 3, \
    "-7.8%% regression" 4, \
    "-7.2%% regression" 5, \
    "-1.0%% inconclusive" 6, \
    "" 7, \
    "-36.7%% regression" 8, \
    "-14.3%% regression" 9, \
    "-0.8%% inconclusive" 10, \
    "-6.7%% regression" 11, \
    "-6.2%% regression" 12, \
    "+0.5%% inconclusive" 13)
set rmargin 24
set object rectangle from screen 0, first 0 - 0.5 to screen 1, first 0 + 0.5 front noclip fc rgb "white" fs solid noborder
set label "TPS on node1 (higher is better)" at screen 0.015, first 0 left front
set object rectangle from 0, 1 - 0.5 to 0.8352, 1 + 0.5 behind fc rgb "#fbe9e4" fs solid noborder
set object rectangle from 0, 2 - 0.5 to 0.8352, 2 + 0.5 behind fc rgb "#fbe9e4" fs solid noborder
set object rectangle from 0, 3 - 0.5 to 0.8352, 3 + 0.5 behind fc rgb "#fbe9e4" fs solid noborder
set object rectangle from 0, 4 - 0.5 to 0.8352, 4 + 0.5 behind fc rgb "#fbe9e4" fs solid noborder
set object rectangle from 0, 5 - 0.5 to 0.8352, 5 + 0.5 behind fc rgb "#fbe9e4" fs solid noborder
set object rectangle from 0, 6 - 0.5 to 0.8352, 6 + 0.5 behind fc rgb "#fbe9e4" fs solid noborder
set object rectangle from screen 0, first 7 - 0.5 to screen 1, first 7 + 0.5 front noclip fc rgb "white" fs solid noborder
set label "TPS on node2 (higher is better)" at screen 0.015, first 7 left front
set object rectangle from 0, 8 - 0.5 to 0.8352, 8 + 0.5 behind fc rgb "#fbe9e4" fs solid noborder
set object rectangle from 0, 9 - 0.5 to 0.8352, 9 + 0.5 behind fc rgb "#fbe9e4" fs solid noborder
set object rectangle from 0, 10 - 0.5 to 0.8352, 10 + 0.5 behind fc rgb "#fbe9e4" fs solid noborder
set object rectangle from 0, 11 - 0.5 to 0.8352, 11 + 0.5 behind fc rgb "#fbe9e4" fs solid noborder
set object rectangle from 0, 12 - 0.5 to 0.8352, 12 + 0.5 behind fc rgb "#fbe9e4" fs solid noborder
set object rectangle from 0, 13 - 0.5 to 0.8352, 13 + 0.5 behind fc rgb "#fbe9e4" fs solid noborder
$changes0 << END
1 0.07976918 0.04 0.1318651
2 0.5452633 0.4926978 0.6061958
3 0.8106107 0.6656642 0.9416257
4 0.6891859 0.6612032 0.7675486
5 0.6996804 0.6457034 0.7654897
6 0.8171086 0.7150817 0.96
8 0.1436278 0.1065351 0.1784402
9 0.5651143 0.528386 0.621384
10 0.8207371 0.7117311 0.8936333
11 0.7091265 0.6695484 0.7724592
12 0.7181912 0.6732782 0.7732082
13 0.8441439 0.7585813 0.9041314
END
plot \
    $changes0 using 3:1:($4 - $3):(0) with vectors nohead lw 2 lc rgb "#D55E00" notitle, \
    $changes0 using 2:1 with points lc rgb "#D55E00" pt 5 title "patched", \
    keyentry with boxes fc rgb "#d4d4d4" fs solid noborder title "2% margin", \
    keyentry with boxes fc rgb "#fbe9e4" fs solid noborder title "worse"
