#include "cli/source_options.h"

#include "base/text.h"
#include "model/facts.h"

const Option source_options[] = {
    {"git", 0, "REPO", "build the variants from this repository, which is only read"},
    {"ref", 0, "REF", "the commit to build, by default HEAD; with --branch, its upstream"},
    {"patch", 0, "[VARIANT=]FILE...",
     "patches, a folder of them, a saved mail or -; for all variants but the baseline, or on top "
     "of those for one",
     TRUE},
    {"branch", 0, "REV", "run this branch against its merge base"},
    {"uncommitted", 0, NULL, "run the repository's work tree against HEAD"},
    {"each-patch", 0, NULL, "make a variant of each step of the series"},
    {NULL},
};

const Option recipe_options[] = {
    {"build-option", 0, "OPTION",
     "pass this to configure or meson, as in --build-option=--with-llvm", TRUE},
    {"layouts", 0, "N", "link each build only N ways; by default each round has a new layout"},
    {NULL},
};

static gboolean reads_input(json_t *patches)
{
    const char *variant;
    json_t *paths;
    json_object_foreach(patches, variant, paths) {
        JSON_FOREACH(path, paths)
            if (text_equal(json_string_value(path), "-"))
                return TRUE;
    }
    return FALSE;
}

void source_options_add_patch(Args *args, const char *word, json_t *given)
{
    int length = args_name_length(word);
    const char *file = length ? word + length + 1 : word;
    json_t *patches = json_ensure(given, "patch", JSON_OBJECT);
    if (!*file)
        error_input(args_error(args), "--patch %s needs a file after the =", word);
    if (text_equal(file, "-") && reads_input(patches))
        error_input(args_error(args), "only one patch can be read from standard input");
    json_array_append_new(json_ensure(patches, text_intern_span(word, length), JSON_ARRAY),
                          json_from_text(text_equal(file, "-") ? file : args_path(args, file)));
}

void source_options_parse_recipe(Args *args, json_t *given)
{
    if (args_has(args, "build-option"))
        json_object_set_new(given, "build_options",
                            json_from_texts(args_all(args, "build-option")));
    if (args_has(args, "layouts"))
        json_object_set_new(given, "layouts",
                            json_integer(args_int(args, "layouts", 1, MOST_LAYOUTS, 0)));
}

SourceRequest source_options_parse(Args *args, json_t *given)
{
    SourceRequest request = {.branch = args_get(args, "branch"),
                             .is_uncommitted = args_has(args, "uncommitted")};
    if (request.branch)
        request.upstream = args_get(args, "ref");
    else if (args_has(args, "ref"))
        json_object_set_new(given, "ref", json_from_text(args_get(args, "ref")));
    if (request.is_uncommitted && json_object_get(given, "ref"))
        error_input(args_error(args), "--uncommitted runs against HEAD, and takes no --ref");
    ARRAY_FOREACH(const char, word, args_all(args, "patch"))
        source_options_add_patch(args, word, given);
    if (args_has(args, "each-patch"))
        json_object_set_new(given, "each_patch", json_true());
    source_options_parse_recipe(args, given);
    return request;
}
