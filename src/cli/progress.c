#include "cli/progress.h"

#include "base/number.h"
#include "base/text.h"
#include "cli/pulse.h"
#include "cli/terminal.h"
#include "process/activity.h"
#include "reports/document/figures.h"

#include <math.h>

enum { FIRST_IN_LOG = 30, SECOND_IN_LOG = 120, GAP_IN_LOG = 300 };

/* It is written only while the pulse is stopped, or by the pulse. */
static struct {
    Progress progress; /* its title is NULL unless a run is under way */
    int next_in_log;
    gboolean has_estimated;
} shown;

int progress_next_in_log(int seconds)
{
    if (seconds < SECOND_IN_LOG)
        return seconds < FIRST_IN_LOG ? FIRST_IN_LOG : SECOND_IN_LOG;
    return (seconds / GAP_IN_LOG + 1) * GAP_IN_LOG;
}

/* Empty if it is not known, or if the SECONDS since the estimate have used it up. */
static char *describe_time_left(const Progress *progress, int seconds)
{
    double left = progress->seconds_left - seconds;
    if (!(left >= 1))
        return g_strdup("");
    const char *bound = progress->may_stop_early ? "up to" : "about";
    return g_strdup_printf("; %s %s left", progress->is_open_ended ? "at least" : bound,
                           number_span(ceil(left)).text);
}

static void show_life(int seconds)
{
    gboolean is_watched = terminal_is_watched();
    if (!is_watched && seconds < shown.next_in_log)
        return;
    shown.next_in_log = progress_next_in_log(seconds);
    const char *title = shown.progress.title, *activity = activity_get();
    g_autofree char *left = describe_time_left(&shown.progress, seconds);
    g_autofree char *state =
        g_strdup_printf("%s%s%s%d:%02d so far%s", title ? ": " : "    ", activity ? activity : "",
                        activity ? ", " : "", seconds / 60, seconds % 60, left);
    if (is_watched)
        terminal_show_line(title ? title : "", state);
    else
        terminal_say("%s%s", title ? title : "", state);
}

/* PROGRESS is NULL for work that is no run of a round. */
static void follow(const Progress *progress)
{
    activity_set(NULL);
    shown.progress = progress ? *progress : (Progress){.seconds_left = NAN};
    shown.next_in_log = progress_next_in_log(0);
    pulse_start(show_life);
}

G_GNUC_PRINTF(1, 2) static void say(const char *format, ...)
{
    g_autofree char *message = TEXT_FORMAT_ARGUMENTS(format);
    pulse_stop();
    terminal_say("%s", message);
    follow(NULL);
}

/* A log has a line for each run as it ends, so only the first estimate is worth another. */
static void show_start(const Progress *progress)
{
    pulse_stop();
    Progress start = *progress;
    start.title =
        text_intern("%s%s", progress->title, progress->sets_up ? ", with its set-up" : "");
    g_autofree char *left = describe_time_left(progress, 0);
    if (terminal_is_watched())
        terminal_show_line(start.title, left);
    else if (*left && !shown.has_estimated)
        terminal_say("%s%s", start.title, left);
    shown.has_estimated |= *left != '\0';
    follow(&start);
}

static void show_figures(const Progress *progress, const Run *run)
{
    g_autoptr(GPtrArray) figures = g_ptr_array_new_with_free_func(g_free);
    FIGURES_FOREACH(figure, run) {
        DisplayUnit unit = display_unit(figure->metric, fabs(figure->value),
                                        figure->value == round(figure->value));
        const Labels *own = run_figure_labels(run, figure);
        const char *name = own ? labels_text(own) : figure->metric->name;
        if (figure->metric->primary)
            g_ptr_array_add(figures,
                            g_strdup_printf("%s%s%s %s%s%s", figure->node, *figure->node ? " " : "",
                                            name, display_value(unit, figure->value).text,
                                            *unit.unit ? " " : "", unit.unit));
    }
    g_autofree char *list = text_list(figures, "and", 4), *left = describe_time_left(progress, 0);
    say("%s: %s%s", progress->title, list, terminal_is_watched() ? "" : left);
}

G_GNUC_PRINTF(1, 2) static void say_nothing(const char *format G_GNUC_UNUSED, ...)
{
}

static void hide_start(const Progress *progress G_GNUC_UNUSED)
{
}

static void hide_figures(const Progress *progress G_GNUC_UNUSED, const Run *run G_GNUC_UNUSED)
{
}

const Listener *progress_listener(gboolean is_quiet)
{
    static const Listener usual = {.say = say,
                                   .note = terminal_say,
                                   .warn = terminal_warn,
                                   .run_starts = show_start,
                                   .run_passed = show_figures};
    static const Listener quiet = {.say = say_nothing,
                                   .note = terminal_say,
                                   .warn = terminal_warn,
                                   .run_starts = hide_start,
                                   .run_passed = hide_figures};
    return is_quiet ? &quiet : &usual;
}
