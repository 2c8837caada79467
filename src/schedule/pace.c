#include "schedule/pace.h"

void pace_add(Pace *pace, JobCost cost, guint runs, double seconds, guint setups,
              double setup_seconds)
{
    pace->runs.guessed += runs * cost.run_seconds;
    pace->runs.taken += seconds - setup_seconds;
    pace->setups.guessed += setups * cost.setup_seconds;
    pace->setups.taken += setup_seconds;
}

static double correct(Record own, Record all, double guess)
{
    Record record = own.guessed > 0 ? own : all;
    return record.guessed > 0 ? guess * record.taken / record.guessed : guess;
}

JobCost pace_correct(const Pace *own, const Pace *all, JobCost cost)
{
    cost.run_seconds = correct(own->runs, all->runs, cost.run_seconds);
    cost.setup_seconds = correct(own->setups, all->setups, cost.setup_seconds);
    cost.is_open_ended &= all->runs.guessed == 0;
    return cost;
}
