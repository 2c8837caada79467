#include "analysis/check/finding.h"

#include "base/array.h"
#include "base/text.h"

static const struct {
    const char *name, *hint;
    Severity severity;
} kinds[FINDING_COUNT] = {
    [FINDING_ASSERTIONS] = {"assertions", "Rebuild it without --enable-cassert."},
    [FINDING_UNOPTIMISED_BUILD] = {"unoptimised-build", "Rebuild it with -O2."},
    [FINDING_DIFFERENT_FLAGS] = {"different-flags", "Build both the same way."},
    [FINDING_UNDECLARED_SETTING] = {"undeclared-setting",
                                    "Set it alike for both, or declare it in a variant."},
    [FINDING_SAME_SERVER] = {"same-server"},
    [FINDING_SAME_BUILD] = {"same-build",
                            "Give the patch with --patch, or its programs with --variant."},
    [FINDING_NOT_REACHED] = {"not-reached", "Time a workload that executes it.", SEVERITY_DOUBT},
    [FINDING_RESULT_CHANGED] = {"result-changed",
                                "If the result is meant to differ, add --ignore result.",
                                SEVERITY_INVALID},
    [FINDING_ORDER_CHANGED] = {"order-changed",
                               "If the order is meant to differ, add --ignore result.",
                               SEVERITY_INVALID},
    [FINDING_ONE_SIDED_FAILURES] =
        {"one-sided-failures",
         "Read their logs. If the cause was not the variant, use \"pgverdict exclude\" on them.",
         SEVERITY_INVALID},
    [FINDING_ONE_SIDED_ERRORS] = {"one-sided-errors", "Find them in the servers' logs.",
                                  SEVERITY_INVALID},
    [FINDING_ONE_SIDED_FAILED_TRANSACTIONS] =
        {"one-sided-failed-transactions",
         "Retry them with --max-tries, or compare them with --metric failed.", SEVERITY_INVALID},
    [FINDING_SERVER_ERRORS] = {"server-errors", "Check that the statements to be timed did run."},
    [FINDING_UNSTABLE_RESULT] = {"unstable-result"},
    [FINDING_PLAN_CHANGED] = {"plan-changed"},
    [FINDING_UNSTABLE_PLAN] = {"unstable-plan"},
    [FINDING_DIFFERENT_PARAMETERS] = {"different-parameters",
                                      "Make it the same, or make it a label."},
    [FINDING_DIFFERENT_SCRIPTS] = {"different-scripts"},
    [FINDING_FAILED_TRANSACTIONS] = {"failed-transactions",
                                     "Remove the cause, or retry them with --max-tries."},
    [FINDING_SKIPPED_TRANSACTIONS] = {"skipped-transactions",
                                      "Lower the rate, or raise the latency limit."},
    [FINDING_ONE_SIDED_CONFLICTS] = {"one-sided-conflicts",
                                     "Find the cause in the subscriber's log."},
    [FINDING_RATE_LIMIT] = {"rate-limit", "Drop --rate, or use --metric latency.", SEVERITY_DOUBT},
    [FINDING_FEW_BRANCHES] = {"few-branches", "Use a scale of at least the number of clients."},
    [FINDING_RUN_NOTE] = {"run-note"},
    [FINDING_NOT_INTERLEAVED] =
        {"not-interleaved",
         "Run both in turn, in one session, or say how steady the machine is with --drift.",
         SEVERITY_DOUBT},
    [FINDING_DIFFERENT_MACHINES] = {"different-machines",
                                    "Compare on each machine by itself, without --ignore machine."},
    [FINDING_CPU_STEAL] = {"cpu-steal", "Use a machine with cores of its own."},
    [FINDING_OUTSIDE_LOAD] = {"outside-load", "Stop them, and run it again."},
    [FINDING_RECONNECTING_TURNS] = {"reconnecting-turns", "Run the experiment again."},
    [FINDING_CHECKPOINT_IN_TURNS] = {"checkpoint-in-turns",
                                     "If the patch changes what is written, run with --turns 0."},
    [FINDING_DRIFT] =
        {"drift", "Look for what builds up between runs, such as heat, bloat or a filling disk."},
    [FINDING_UNSETTLED_THROUGHPUT] =
        {"unsettled-throughput", "Run for longer, and leave out the start with --skip-warmup."},
    [FINDING_OUTLIER] = {"outlier", "Look at that run's log."},
    [FINDING_TWO_CLUSTERS] =
        {"two-clusters", "Find what differs between them, such as CPU placement or a checkpoint."},
    [FINDING_SAME_FIGURES] = {"same-figures",
                              "Check that one's results were not copied under both names."},
    [FINDING_COARSE_TIMER] =
        {"coarse-timer",
         "Check that they are separate runs, and time more work in each or print more digits."},
    [FINDING_NO_NOISE] = {"no-noise", "Check that they are separate runs, and not rounded."},
    [FINDING_HOLLOW_GAIN] = {"hollow-gain", "Find what happened in those runs."},
    [FINDING_LOPSIDED_NOISE] = {"lopsided-noise", "Look at the single runs."},
    [FINDING_NOT_REPEATED] = {"not-repeated", NULL, SEVERITY_DOUBT},
    [FINDING_UNSTEADY_COUNT] = {"unsteady-count"},
    [FINDING_TIME_DISAGREES] = {"time-disagrees"},
};

Finding *finding_new(FindingCode code, const char *text)
{
    Finding *finding = g_new(Finding, 1);
    *finding = (Finding){.code = code,
                         .severity = kinds[code].severity,
                         .text = text_intern_string(text),
                         .hint = kinds[code].hint};
    return finding;
}

void finding_rank(Finding *finding, const char *side, double size)
{
    finding->side = side;
    finding->size = size;
}

const char *finding_code_name(FindingCode code)
{
    return kinds[code].name;
}

const char *severity_name(Severity severity)
{
    static const char *const names[] = {"warning", "doubt", "invalid"};
    return names[severity];
}

const char *finding_with_hint(const Finding *finding)
{
    return finding->hint ? text_intern("%s\n%s", finding->text, finding->hint) : finding->text;
}

const Finding *findings_gravest(const GPtrArray *findings)
{
    const Finding *gravest = NULL;
    ARRAY_FOREACH(const Finding, finding, findings) {
        if (finding->severity == SEVERITY_INVALID)
            return finding;
        if (finding->bias > (gravest ? gravest->bias : 0))
            gravest = finding;
    }
    return gravest;
}

Finding *findings_find(const GPtrArray *findings, FindingCode code, const char *text)
{
    ARRAY_FOREACH(Finding, finding, findings)
        if (finding->code == code && (!text || finding->text == text))
            return finding;
    return NULL;
}
