/* The steps' side of a turn. It ends once every branch waits for the next. */
#include "harness/steps/step.h"

static void end_turn_if_all_wait(Stage *stage)
{
    if (stage->waiting_branches == stage->branches) {
        stage->paused_at = g_get_monotonic_time();
        g_async_queue_push(stage->inbox, stage);
    }
}

void stage_count_branches(Stage *stage, int change)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&stage->lock);
    stage->branches += change;
    end_turn_if_all_wait(stage);
}

void stage_start_turn(Stage *stage)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&stage->lock);
    stage->paused += g_get_monotonic_time() - stage->paused_at;
    stage->waiting_branches = 0;
    stage->turn++;
    g_cond_broadcast(&stage->turn_started);
}

gint64 stage_paused(Stage *stage)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&stage->lock);
    return stage->paused;
}

void step_await_turn(Branch *branch)
{
    Stage *stage = branch->stage;
    if (!stage->turn_seconds)
        return;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&stage->lock);
    gint64 before = stage->paused;
    stage->waiting_branches++;
    end_turn_if_all_wait(stage);
    for (int turn = stage->turn; turn == stage->turn;)
        g_cond_wait(&stage->turn_started, &stage->lock);
    branch->unmeasured += stage->paused - before;
    branch->deadline.at += stage->paused - before;
}
