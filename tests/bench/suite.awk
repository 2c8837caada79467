# Prints twenty made-up timings with 5% of normal noise, as Go's benchmarks or, with format=table, as
# a table of metrics. They depend only on seed, variant and round, whichever awk this is. With loss,
# the first timing of "patched" is that many percent longer.
function uniform() {
    state = (state * 48271) % 2147483647
    return state / 2147483647
}

BEGIN {
    state = 1 + (ENVIRON["seed"] * 100 + ENVIRON["round"]) * 2 + (ENVIRON["variant"] == "patched")
    # The generator is linear, so neighbouring seeds would otherwise give related streams.
    for (i = 0; i < 4; i++)
        state = 1 + (state + int(uniform() * 40000) ^ 2) % 2147483646
    if (ENVIRON["format"] == "table")
        print "metric,unit,value"
    for (i = 0; i < 20; i++) {
        radius = sqrt(-2 * log(uniform()))
        time = 100000 * (1 + 0.05 * radius * cos(6.283185307 * uniform()))
        if (i == 0 && ENVIRON["variant"] == "patched")
            time *= 1 + ENVIRON["loss"] / 100
        if (ENVIRON["format"] == "table")
            printf "q%d,ns,%d\n", i, time
        else
            printf "BenchmarkQ%d 1 %d ns/op %d B/op\n", i, time, 1000 + 100 * uniform()
    }
}
