# For a PNG:  gnuplot THIS.gp > chart.png
# For an SVG: gnuplot -e svg=1 THIS.gp > chart.svg
set encoding utf8
if (exists("svg")) {
    set terminal svg size 900,460 dynamic noenhanced font "sans-serif,13" background "white"
} else {
    set terminal pngcairo size 900,460 noenhanced font "sans,10"
}
set title "Distribution of latency over the runs\047 transactions"
if (exists("text")) {
    set terminal dumb size 79,30 noenhanced
    set title "Distribution of latency over the runs\047 transactions"
}
set border 3 lc rgb "#666666"
set tics nomirror out scale 0.5 textcolor rgb "black"
set key below horizontal Left reverse samplen 2 height 1.5
set rmargin 4
set format x "%.10g"
set xrange [0.807233333:4.09276667]
set xlabel "latency, in ms (lower is better)"
set yrange [0:101]
set ytics 25 format "%g%%"
y_title = "share of the transactions at or below"
if (exists("text")) { set label 1 y_title at graph 0.03, 1 front } else { set ylabel y_title }
if (!exists("text")) set grid xtics ytics lt 1 lc rgb "#dddddd"
$all0 << END
1.0005 0.1
1.0005 1
1.0005 2
1.0045 5
1.0165 10
1.0495 15
1.0815 20
1.1455 25
1.1975 30
1.2895 35
1.3615 40
1.4855 45
1.5775 50
1.7295 55
1.8415 60
2.0255 65
2.1555 70
2.3715 75
2.5235 80
2.7635 85
2.9395 90
3.1155 92.5
3.2115 95
3.3075 98
3.401 99
3.401 99.9
END
$all1 << END
1.5015 0.1
1.5015 1
1.5015 2
1.5055 5
1.5175 10
1.5495 15
1.5815 20
1.6455 25
1.6975 30
1.7895 35
1.8615 40
1.9855 45
2.0755 50
2.2275 55
2.3395 60
2.5235 65
2.6595 70
2.8675 75
3.0195 80
3.2675 85
3.4355 90
3.6195 92.5
3.7075 95
3.8035 98
3.8995 99
3.8995 99.9
END
plot \
    $all0 with lines lt 1 lc rgb "#0072B2" lw 1.5 title "head", \
    $all1 with lines lt 2 lc rgb "#D55E00" lw 1.5 title "patched", \
    keyentry notitle
