#include "harness/turns.h"

#include "model/counters.h"

#include <math.h>

/* In cores. Beside a load that mostly sleeps, an idle server's ticking would look large. */
#define LEAST_LOAD 0.5

typedef struct {
    double seconds, cpu_seconds;
} Usage;

typedef struct {
    Measurement *measurement;
    double cpu_seconds; /* at the last change of turn */
    Usage in_turn, out_of_turn;
} Player;

static double cpu_seconds(const Measurement *measurement)
{
    double total = 0;
    ARRAY_FOREACH(const Server, server, measurement->deployment->servers)
        total += server_cpu_seconds(server);
    return total;
}

static void take_turn(const GPtrArray *players, const Player *holder)
{
    gint64 start = g_get_monotonic_time();
    measurement_advance(holder->measurement);
    double seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    ARRAY_FOREACH(Player, player, players) {
        Usage *usage = player == holder ? &player->in_turn : &player->out_of_turn;
        double now = cpu_seconds(player->measurement);
        usage->seconds += seconds;
        usage->cpu_seconds += now - player->cpu_seconds;
        player->cpu_seconds = now;
    }
}

static void shuffle(GPtrArray *players, GRand *random)
{
    for (guint i = players->len; i > 1; i--)
        g_ptr_array_add(players,
                        g_ptr_array_steal_index(players, g_rand_int_range(random, 0, (int)i)));
}

static void record_out_of_turn(const Player *player)
{
    double load = fmax(player->in_turn.cpu_seconds / player->in_turn.seconds, LEAST_LOAD);
    double share = player->out_of_turn.cpu_seconds / player->out_of_turn.seconds / load;
    run_folder_add_counter(player->measurement->writer, OUT_OF_TURN_METRIC, "%", "",
                           share < 0 ? 0 : round(1000 * share) / 10);
}

void turns_take(const GPtrArray *sides, guint32 seed)
{
    g_autoptr(GPtrArray) players = g_ptr_array_new_with_free_func(g_free);
    ARRAY_FOREACH(Measurement, side, sides) {
        Player player = {.measurement = side, .cpu_seconds = cpu_seconds(side)};
        g_ptr_array_add(players, g_memdup2(&player, sizeof player));
    }
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    for (gboolean is_over = FALSE; !is_over; shuffle(players, random)) {
        is_over = TRUE;
        ARRAY_FOREACH(const Player, player, players) {
            if (!player->measurement->is_over)
                take_turn(players, player);
            is_over &= player->measurement->is_over;
        }
    }
    ARRAY_FOREACH(const Player, player, players)
        if (!player->measurement->error && player->measurement->deployment->servers->len)
            record_out_of_turn(player);
}
