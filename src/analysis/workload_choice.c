/*
 * A workload's share of a line is how often it executes that in a second, against the workload that
 * does so most. By raw counts, a line that everything runs would decide. A line weighs the
 * logarithm of its executions, since a change to a hot one shows sooner. Each turn picks the
 * workload with the most weight in its shares, and then takes up to half of that weight off those
 * lines. So every line gets its best workload before any gets its fifth best.
 */
#include "analysis/workload_choice.h"

#include "base/text.h"
#include "model/reach.h"
#include "model/suite.h"

#include <math.h>

/* A workload that takes less is timed too roughly for its rate to be compared with others. */
#define LEAST_SECONDS 0.001

typedef struct {
    double most_rate, weight;
} Line;

typedef struct {
    Line *line;
    double rate;
} Visit;

typedef struct {
    const char *name;
    int cost;
    GArray *visits;
} Candidate;

typedef struct {
    GPtrArray *candidates;
    GHashTable *by_name;
    GHashTable *lines; /* by the variant, path and number of each */
} Choice;

static void candidate_free(gpointer data)
{
    g_array_unref(((Candidate *)data)->visits);
    g_free(data);
}

static Candidate *ensure_candidate(const Choice *choice, const char *name, int cost)
{
    Candidate *candidate = g_hash_table_lookup(choice->by_name, name);
    if (candidate)
        return candidate;
    candidate = g_new(Candidate, 1);
    *candidate = (Candidate){name, cost, g_array_new(FALSE, FALSE, sizeof(Visit))};
    g_hash_table_insert(choice->by_name, (gpointer)name, candidate);
    g_ptr_array_add(choice->candidates, candidate);
    return candidate;
}

static Line *ensure_line(const Choice *choice, const Run *run, const CodeLine *code)
{
    g_autofree char *key =
        g_strdup_printf("%s %s %d", run->variant->name, code->path, code->number);
    Line *line = g_hash_table_lookup(choice->lines, key);
    if (!line)
        g_hash_table_insert(choice->lines, g_steal_pointer(&key), line = g_new0(Line, 1));
    return line;
}

static void add_scope(const Choice *choice, const Run *run, Label scope, Candidate *candidate)
{
    double seconds = labels_get_number(run_facts(run, "", FACTS_REACH_SECONDS), scope.key);
    g_autoptr(GArray) executed = code_lines_read(scope.value);
    for (guint i = 0; i < executed->len; i++) {
        const CodeLine *code = &g_array_index(executed, CodeLine, i);
        Visit visit = {.line = ensure_line(choice, run, code),
                       .rate = (double)code->executions / fmax(seconds, LEAST_SECONDS)};
        visit.line->most_rate = fmax(visit.line->most_rate, visit.rate);
        visit.line->weight = fmax(visit.line->weight, log2(1 + (double)code->executions));
        g_array_append_val(candidate->visits, visit);
    }
}

/* A trace is either of many scripts, or of one workload that is an experiment. */
static void add_run(const Choice *choice, const Run *run)
{
    const Labels *reach = run_facts(run, "", FACTS_REACH);
    LABELS_FOREACH(scope, reach) {
        const char *name = labels_get(scope_member_label(scope.key), LABEL_WORKLOAD);
        if (name)
            add_scope(choice, run, scope, ensure_candidate(choice, name, 1));
    }
    const char *whole = labels_get(run->labels, LABEL_WORKLOAD);
    if (reach && whole)
        add_scope(choice, run, (Label){SCOPE_TIMED, labels_get(reach, SCOPE_TIMED)},
                  ensure_candidate(choice, whole, EXPERIMENT_COST));
}

static double worth(const Candidate *candidate)
{
    double sum = 0;
    for (guint i = 0; i < candidate->visits->len; i++) {
        const Visit *visit = &g_array_index(candidate->visits, Visit, i);
        sum += visit->line->weight * visit->rate / visit->line->most_rate;
    }
    return sum / candidate->cost;
}

static void discount_lines(const Candidate *picked)
{
    for (guint i = 0; i < picked->visits->len; i++) {
        const Visit *visit = &g_array_index(picked->visits, Visit, i);
        visit->line->weight *= 1 - visit->rate / visit->line->most_rate / 2;
    }
}

static Candidate *find_best(const Choice *choice, int room)
{
    Candidate *best = NULL;
    double most = 0;
    ARRAY_FOREACH(Candidate, candidate, choice->candidates) {
        double own = candidate->cost <= room ? worth(candidate) : 0;
        if (own > most) {
            best = candidate;
            most = own;
        }
    }
    return best;
}

GPtrArray *workload_choice_rank(const GPtrArray *runs, int room)
{
    g_autoptr(GPtrArray) candidates = g_ptr_array_new_with_free_func(candidate_free);
    g_autoptr(GHashTable) by_name = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) lines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    Choice choice = {candidates, by_name, lines};
    ARRAY_FOREACH(const Run, run, runs)
        add_run(&choice, run);
    GPtrArray *names = g_ptr_array_new();
    for (Candidate *best; (best = find_best(&choice, room));) {
        g_ptr_array_add(names, (gpointer)best->name);
        room -= best->cost;
        discount_lines(best);
        g_ptr_array_remove(candidates, best);
    }
    return names;
}
