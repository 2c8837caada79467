#include "cli/round_options.h"

#include "cli/running.h"
#include "plan/turns.h"

const Option round_options[] = {
    {"experiment", 'e', "NAME", "what to store it as; by default the files' names, with + between"},
    {"workloads", 0, "FOLDER", "add the workloads in this folder to the library", TRUE},
    {"rounds", 0, "N", "the number of rounds"},
    {"turns", 0, "SECONDS",
     "run the variants in turns this long, such as 0.1, and freeze those that wait; 0 for whole "
     "runs"},
    {"budget", 0, "TIME",
     "such as 8h: every case gets its minimum, and the rest goes to undecided ones"},
    {"profile", 0, NULL, "add runs of each variant under perf, for the cases that changed"},
    {"count", 0, NULL, "also count the instructions of each query, timed step or transaction"},
    {"seed", 0, "N", "of the order within rounds; by default a random one, which is recorded"},
    {"dry-run", 0, NULL, "show the plan with its time and disk, and run nothing"},
    {NULL},
};

void round_options_parse(Args *args, ExecutionOptions *into)
{
    PlanOptions *plan = &into->plan;
    running_parse_plan(args, plan);
    into->is_dry = args_has(args, "dry-run");
    into->has_seed = args_has(args, "seed");
    into->seed = args_int(args, "seed", 0, G_MAXINT, 0);
    into->profiles = args_has(args, "profile");
    into->counts = args_has(args, "count");
    into->budget = args_seconds(args, "budget", 0);
    plan->has_budget = args_has(args, "budget");
    double turn_seconds = args_seconds(args, "turns", 0);
    if (turn_seconds > 0 && turn_seconds < SHORTEST_TURN)
        error_input(args_error(args), "--turns must be 0, or at least %g s", SHORTEST_TURN);
    if (args_has(args, "turns"))
        json_object_set_new(plan->given, "turns", json_real(turn_seconds));
    if (args_has(args, "rounds"))
        json_object_set_new(plan->given, "rounds",
                            json_integer(args_int(args, "rounds", 1, 100000, 0)));
}
