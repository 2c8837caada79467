#include "importers/text/outline.h"

#include "base/limits.h"
#include "importers/common/scan.h"
#include "importers/text/sides.h"
#include "model/positions.h"

#include <string.h>

#define FORM_OF_NAME "name"
#define FORM_OF_COMMAND "command"

typedef struct Heading {
    const char *title, *form; /* a heading takes the place of an earlier one of its form */
    const char *side, *remark;
    guint run;        /* the index of the next run */
    gboolean is_case; /* it recurs under different sides, and so is no side itself */

    const struct Heading *above;
    int depth;
    struct Heading *place;           /* the first heading that stood where this one does */
    gboolean has_sides, has_variety; /* about all the headings that have stood in this `place` */
} Heading;

static gboolean is_rule(const char *line)
{
    const char *words = blocks_words(line);
    return (text_after(words, "===") || text_after(words, "---")) && !words[strspn(words, "=-")];
}

/* Up to four words, as a script echoes them; but no command tag, and no word of its progress. */
static gboolean is_name(const char *words)
{
    return !strpbrk(words, ":,(|") &&
           text_says(
               words,
               "^(?=.*\\pL)(?=..)\\w[\\w+-]*(?:\\.\\d\\w*)?(?: [\\w+-]+(?:\\.\\d\\w*)?){0,3}$") &&
           !text_says(words, "^(?-i:[A-Z]+(?: [A-Z]+)*(?: \\d+)*)$|^(?:took|sleep|wait)");
}

#define LOAD "(?:clients|threads|connections|workers|users|partitions|scale(?: factor)?)"

/* As in "Running with 64 clients..." or "Scale: 10, clients: 4". */
static gboolean tells_load(const char *words)
{
    return text_says(words,
                     "^(?=[\\w ,:()-]{1,199}+\\.*$).*\\b(?:\\d+ " LOAD "|" LOAD ":? \\d+)\\b");
}

static gboolean is_command(const char *words)
{
    return strstr(words, " -") &&
           text_says(words, "^(?:\\S*[$%+#] |\\[.*\\]\\$ )?(?:sudo (?:-\\w+ \\w+ "
                            ")?)?(?:\\S*/)?(?:(?:pg|sys)bench .*-|time \\S+ -)");
}

gboolean outline_is_average(const char *words)
{
    return text_says(words,
                     "^\\W*(?:average|mean|median) .{1,190}: [`*]*\\d[\\w.]*(?: \\pL+)?[`*]*$");
}

gboolean outline_may_need(const char *line)
{
    const char *words = blocks_words(line);
    /* The rows of a query's result may be millions, and are spared the patterns. */
    if (*line == ' ' && strstr(words, " | "))
        return FALSE;
    return is_rule(words) || is_name(words) || tells_load(words) || is_command(words) ||
           sides_is_heading(words) || outline_is_average(words);
}

static gboolean is_underlined(const Blocks *typed, const BlockLine *line)
{
    /* psql indents the titles of a result, and rules them off too. */
    return is_rule(blocks_line(typed, line->number + 1)) &&
           (!g_ascii_isspace(*line->text) || is_rule(blocks_line(typed, line->number - 1)));
}

static gboolean is_heading(const Blocks *typed, const BlockLine *line)
{
    const char *words = blocks_words(line->text);
    return *words && !is_rule(words) &&
           (is_underlined(typed, line) || sides_is_heading(words) || is_command(words) ||
            (!g_ascii_isspace(*line->text) && (is_name(words) || tells_load(words))));
}

static const char *form_of(const Blocks *typed, const BlockLine *line, const char *title)
{
    const char *words = blocks_words(line->text);
    if (is_command(words))
        return FORM_OF_COMMAND;
    if (sides_is_setting(title) || (tells_load(title) && !sides_count_names(title, TRUE))) {
        g_autofree char *keys = text_without(title, "[=:] ?[^ ,]+|\\b\\d\\w*");
        return text_intern("setting %s", keys);
    }
    if (is_underlined(typed, line))
        return text_intern("underlined with %c",
                           *blocks_words(blocks_line(typed, line->number + 1)));
    if (strchr("#=-*[", *words))
        return text_intern_span(words, MAX(1, strspn(words, "#")));
    return g_str_has_suffix(words, ":") ? ":" : FORM_OF_NAME;
}

/* The words of LINE, after those of the line above if a mailer has wrapped one sentence. */
static char *unwrapped(const Blocks *typed, const BlockLine *line)
{
    const char *words = blocks_words(line->text);
    const char *above = blocks_words(blocks_line(typed, line->number - 1));
    if (!g_ascii_islower(*words) || !g_str_has_suffix(words, ":") ||
        sides_count_names(words, TRUE) || !text_says(above, "^[\\w ,.'()+-]+[\\w,]$") ||
        outline_may_need(above))
        return g_strdup(words);
    const char *stop = g_strrstr(above, ". ");
    return g_strjoin(" ", stop ? stop + 2 : above, words, NULL);
}

static GPtrArray *find_headings(const Blocks *typed, const GArray *runs)
{
    GPtrArray *headings = g_ptr_array_new_with_free_func(g_free);
    guint next = 0;
    /* An average follows its runs, unless one stands above the first run. */
    gboolean averages_lead = FALSE;
    for (guint i = 0; i < typed->lines->len; i++) {
        const BlockLine *line = &g_array_index(typed->lines, BlockLine, i);
        gboolean is_average = outline_is_average(blocks_words(line->text));
        averages_lead |= is_average && runs->len > 0 &&
                         line->number < g_array_index(runs, FoundRun, 0).run->origin.line;
        if (is_average ? !averages_lead : !is_heading(typed, line))
            continue;
        g_autofree char *words = unwrapped(typed, line);
        if (is_average)
            g_strrstr(words, ": ")[1] = '\0';
        const char *title = sides_title(words);
        /* A heading such as "Run 1" has no title of its own, but it does end a warm-up above it. */
        const Heading *last = array_at(headings, headings->len - 1);
        gboolean ends_warm_up =
            !*title && last && !last->side && text_says(last->title, "warm[- ]?up");
        if (!*title && !ends_warm_up)
            continue;
        /* A line above the heading, such as one of a warm-up, may have begun the run. */
        for (; next < runs->len; next++) {
            const FoundRun *one = &g_array_index(runs, FoundRun, next);
            if ((one->headline ? one->headline->line : one->run->origin.line) > line->number)
                break;
        }
        if (ends_warm_up && last->run == next)
            continue;
        const char *form = ends_warm_up ? last->form : form_of(typed, line, title);
        Heading heading = {
            .title = title, .form = text_intern_string(form), .run = next, .is_case = ends_warm_up};
        if (!text_equal(form, FORM_OF_COMMAND) &&
            (!text_equal(form, FORM_OF_NAME) || sides_is_heading(words)))
            heading.side = sides_named_in(title, &heading.remark);
        g_ptr_array_add(headings, g_memdup2(&heading, sizeof heading));
    }
    return headings;
}

/* Whether VALUES has another value for KEY. If it has none yet, VALUE becomes that. */
static gboolean differs(GHashTable *values, gconstpointer key, gconstpointer value)
{
    gpointer known;
    if (g_hash_table_lookup_extended(values, key, NULL, &known))
        return known != value;
    g_hash_table_insert(values, (gpointer)key, (gpointer)value);
    return FALSE;
}

/* Whether headings of one title stand before each of COUNT runs, or after each. */
static gboolean is_noise(const GPtrArray *namesakes, guint count)
{
    guint before = 0, after = 0, last = G_MAXUINT;
    ARRAY_FOREACH(const Heading, heading, namesakes) {
        before += heading->run != last && heading->run < count;
        after += heading->run != last && heading->run > 0;
        last = heading->run;
    }
    return before == count || after == count;
}

/* Those of ALL that tell runs apart, with one spelling for each side. */
static GPtrArray *sift_headings(const GPtrArray *all, guint count)
{
    g_autoptr(GHashTable) by_title = array_groups_new();
    g_autoptr(GHashTable) spellings = text_table_new();
    g_autoptr(GHashTable) sides_above = g_hash_table_new(NULL, NULL);
    const char *side = NULL;
    ARRAY_FOREACH(Heading, heading, all) {
        GPtrArray *namesakes = array_under(by_title, heading->title);
        g_ptr_array_add(namesakes, heading);
        if (heading->side) {
            g_autofree char *key = g_ascii_strdown(heading->side, -1);
            side = g_hash_table_lookup(spellings, key);
            side = heading->side = side ? side : heading->side;
            g_hash_table_insert(spellings, g_steal_pointer(&key), (gpointer)side);
        } else if (side && differs(sides_above, heading->title, side)) {
            ((Heading *)namesakes->pdata[0])->is_case = TRUE;
        }
    }
    GPtrArray *kept = g_ptr_array_new();
    g_autoptr(GHashTable) noise = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH(Heading, heading, all) {
        const GPtrArray *namesakes = array_under(by_title, heading->title);
        const Heading *first = namesakes->pdata[0];
        if (heading == first && is_noise(namesakes, count))
            g_hash_table_add(noise, (gpointer)heading->title);
        heading->is_case = first->is_case;
        if (heading->run < count && !g_hash_table_contains(noise, heading->title))
            g_ptr_array_add(kept, heading);
    }
    return kept;
}

static const Heading *find_side(const Heading *lowest)
{
    return !lowest || lowest->place->has_sides ? lowest : find_side(lowest->above);
}

/* The heading from LOWEST upwards whose place HEADING takes, or NULL. */
static const Heading *find_replaced(const Heading *lowest, const Heading *heading,
                                    gboolean follows_side)
{
    if (heading->side && find_side(lowest))
        return find_side(lowest);
    for (const Heading *one = lowest; one && !(follows_side && one->place->has_sides);
         one = one->above)
        if (one->form == heading->form && !(heading->is_case && one->place->has_sides) &&
            !(heading->side && one->is_case))
            return one;
    return NULL;
}

static gboolean is_in_force(const Heading *lowest, const char *title)
{
    return lowest && (lowest->title == title || is_in_force(lowest->above, title));
}

/* Puts the COUNT headings of GROUP, which has no run in it, below or in place of those in force. */
static const Heading *enter_group(const Heading *lowest, Heading **group, guint count)
{
    for (; count > 0 && is_in_force(lowest, group[0]->title); count--)
        group++;
    guint first_side = 0;
    while (first_side < count && !group[first_side]->side)
        first_side++;
    for (guint i = count; i-- > 0;) {
        Heading *heading = group[i];
        const Heading *replaced = find_replaced(lowest, heading, i > first_side);
        heading->place = replaced ? replaced->place : heading;
        heading->place->has_sides |= heading->side != NULL;
        heading->place->has_variety |= heading->title != heading->place->title;
        lowest = replaced ? replaced->above : lowest;
    }
    for (guint i = 0; i < count; i++) {
        group[i]->above = lowest && lowest->depth == LIMIT_HEADINGS ? lowest->above : lowest;
        group[i]->depth = 1 + (group[i]->above ? group[i]->above->depth : 0);
        lowest = group[i];
    }
    return lowest;
}

/*
 * How much of the headings goes into a label. The least that keeps the runs apart is used, since
 * any more might be worded differently on each side, and keep the sides from being compared.
 */
typedef enum { NO_TITLES, VARYING_TITLES, ALL_TITLES, DETAILS } Detail;

typedef struct {
    const char *side, *section[DETAILS], *subsection[DETAILS];
} Path;

/* The titles from LOWEST up to END, outermost first, or NULL. SIDE gives only its remark. */
static const char *join_titles(const Heading *lowest, const Heading *end, const Heading *side,
                               Detail detail)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (const Heading *one = lowest; one != end; one = one->above) {
        const char *title = one == side ? one->remark : one->title;
        /* What stands above the first run and is never replaced is the title of the whole file. */
        if (!text_is_empty(title) &&
            (one->place->has_variety || (detail == ALL_TITLES && one->place->run > 0)))
            g_string_prepend(g_string_prepend(text, text->len ? ", " : ""), title);
    }
    return text->len ? scan_label(text->str) : NULL;
}

static const char *side_name(const Heading *heading)
{
    return heading->side ? heading->side : heading->title;
}

static Path path_to(const Heading *lowest, gboolean is_sided)
{
    const Heading *side = is_sided ? find_side(lowest) : NULL;
    Path path = {.side = side ? side_name(side) : NULL};
    const Heading *outer = side ? side->above : lowest;
    for (Detail detail = VARYING_TITLES; detail < DETAILS; detail++) {
        path.section[detail] = join_titles(outer, NULL, NULL, detail);
        path.subsection[detail] = join_titles(lowest, outer, side, detail);
    }
    return path;
}

/* Sets the section, or else the subsection, with the least detail that keeps all PATHS apart. */
static void label_runs(GArray *runs, const GPtrArray *paths, gboolean is_section)
{
    gboolean is_pooled = TRUE;
    for (Detail detail = NO_TITLES; is_pooled && detail < DETAILS; detail++) {
        g_autoptr(GHashTable) pools = g_hash_table_new(NULL, NULL);
        is_pooled = FALSE;
        ARRAY_FOREACH(const Path, path, paths) {
            FoundRun *one = &g_array_index(runs, FoundRun, path_index);
            const char *const *labels = is_section ? path->section : path->subsection;
            one->side = path->side;
            *(is_section ? &one->section : &one->subsection) = labels[detail];
            if (path_index > 0 && path == paths->pdata[path_index - 1] &&
                one->labels == one[-1].labels)
                continue;
            /*
             * A statement's position is ignored here, since the other side may have it at another.
             */
            const char *pool =
                text_intern("%p %p %p %p", (void *)one->side, (void *)one->section,
                            (void *)one->subsection, (void *)position_removed(one->labels));
            is_pooled |= differs(pools, pool, labels[ALL_TITLES]);
        }
    }
}

/* "Patched, cache on" and "Patched, cache off" beside a plain "Master" are two sides. */
static void make_sides_of_unshared_subsections(GArray *runs)
{
    g_autoptr(GHashTable) sides = g_hash_table_new(NULL, NULL);
    FOUND_FOREACH(one, runs)
    if (one->subsection && differs(sides, one->subsection, one->side))
        return;
    FOUND_FOREACH(one, runs)
    if (one->subsection)
        one->side = text_intern("%s, %s", one->side, g_steal_pointer(&one->subsection));
}

static void add_title(FoundRun *one, const Heading *heading, const Heading *side)
{
    const char *title = heading == side || heading->side ? heading->remark : heading->title;
    if (!text_is_empty(title))
        one->titles = labels_with(one->titles, title, "");
    if (heading->side && !side)
        one->only_side = heading->side;
}

/*
 * Gives every run the headings at the top of the file that were not KEPT. They tell no runs of this
 * file apart, but may tell them from another file's.
 */
static void give_constant_titles(GArray *runs, const GPtrArray *all, const GPtrArray *kept)
{
    FoundRun common = {0};
    guint next = 0;
    ARRAY_FOREACH(const Heading, heading, all) {
        if (heading == array_at(kept, next))
            next++;
        else if (heading->run == 0 && heading_index < LIMIT_HEADINGS)
            add_title(&common, heading, NULL);
    }
    FOUND_FOREACH(one, runs)
    {
        one->titles = common.titles;
        one->only_side = common.only_side;
    }
}

static void give_titles(GArray *runs, const GPtrArray *lowests, gboolean is_sided)
{
    ARRAY_FOREACH(const Heading, lowest, lowests) {
        FoundRun *one = &g_array_index(runs, FoundRun, lowest_index);
        if (lowest_index > 0 && lowest == lowests->pdata[lowest_index - 1]) {
            one->titles = one[-1].titles;
            one->only_side = one[-1].only_side;
            continue;
        }
        const Heading *side = is_sided ? find_side(lowest) : NULL;
        for (const Heading *heading = lowest; heading; heading = heading->above)
            add_title(one, heading, side);
    }
}

void outline_place_runs(const Blocks *typed, GArray *runs)
{
    g_autoptr(GPtrArray) all = find_headings(typed, runs);
    g_autoptr(GPtrArray) headings = sift_headings(all, runs->len);
    give_constant_titles(runs, all, headings);
    if (headings->len == 0)
        return;
    g_autoptr(GPtrArray) lowests = g_ptr_array_new(); /* for each run */
    Heading **group = (Heading **)headings->pdata, **end = group + headings->len;
    for (guint run = 0, count; run < runs->len; run++, group += count) {
        for (count = 0; group + count < end && group[count]->run == run;)
            count++;
        g_ptr_array_add(lowests, (gpointer)enter_group(array_at(lowests, run - 1), group, count));
    }
    g_autoptr(GHashTable) first_side = g_hash_table_new(NULL, NULL);
    gboolean is_sided = FALSE;
    ARRAY_FOREACH(const Heading, lowest, lowests)
        is_sided |= find_side(lowest) && differs(first_side, NULL, side_name(find_side(lowest)));

    give_titles(runs, lowests, is_sided);

    g_autoptr(GPtrArray) owned = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    for (guint run = 0; run < runs->len; run++) {
        if (run == 0 || lowests->pdata[run] != lowests->pdata[run - 1]) {
            Path path = path_to(lowests->pdata[run], is_sided);
            g_ptr_array_add(owned, g_memdup2(&path, sizeof path));
        }
        g_ptr_array_add(paths, owned->pdata[owned->len - 1]);
    }
    label_runs(runs, paths, TRUE);
    label_runs(runs, paths, FALSE);
    make_sides_of_unshared_subsections(runs);
}
