/* Every file in docs/how-to/recipes.md, scaled down. */
#include "tests/support/support.h"

TEST(every_recipe_gives_a_comparison)
{
    sh("awk '/^```yaml/ { file = \"recipe\" ++n \".yaml\"; next } /^```/ { file = \"\" } "
       "file { print >file }' \"$SOURCE/docs/how-to/recipes.md\"");
    g_auto(GStrv) files = g_strsplit(sh("ls recipe*.yaml"), "\n", -1);
    g_assert_cmpuint(g_strv_length(files), >, 4);
    for (char **file = files; **file; file++)
        assert_has(tool("run %s --rounds 1 --set scale=1 %s", *file,
                        strstr(get(*file), "seconds") ? "--set seconds=1" : ""),
                   "one run a side");
}
