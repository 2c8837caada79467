#include "reports/charts/pictures.h"

#include "base/array.h"
#include "base/error.h"
#include "base/file.h"
#include "base/process.h"
#include "base/text.h"
#include "process/at_once.h"

#include <unistd.h>

static void draw(gpointer item, gconstpointer temporary_folder)
{
    static const char *const switches[] = {
        [PICTURE_PNG] = "png=1", [PICTURE_SVG] = "svg=1", [PICTURE_TEXT] = "text=1"};
    Picture *picture = item;
    const GString *script = picture->chart->script;
    g_autofree char *path = g_build_filename(temporary_folder, "pgverdict-XXXXXX.gp", NULL);
    int fd = g_mkstemp(path);
    if (fd < 0 || !file_write_all(fd, script->str, script->len)) {
        error_errno(&picture->failure, ERROR_SYSTEM, "write", path);
    } else {
        ProcessSpec spec = {.argv = WORDS("gnuplot", "-d", "-e", switches[picture->format], path)};
        gsize length = 0;
        char *output = process_capture(&spec, &length, &picture->failure);
        picture->bytes = output ? g_bytes_new_take(output, length) : NULL;
    }
    if (fd >= 0) {
        close(fd);
        unlink(path);
    }
}

static void picture_free(gpointer data)
{
    Picture *picture = data;
    g_clear_pointer(&picture->bytes, g_bytes_unref);
    g_clear_error(&picture->failure);
    g_free(picture);
}

GPtrArray *pictures_draw(const GPtrArray *charts, PictureFormat format)
{
    GPtrArray *pictures = g_ptr_array_new_with_free_func(picture_free);
    ARRAY_FOREACH(const Chart, chart, charts)
        g_ptr_array_add(pictures,
                        g_memdup2(&(Picture){.chart = chart, .format = format}, sizeof(Picture)));
    at_once_on_processors(pictures, pictures->len, draw, g_get_tmp_dir());
    return pictures;
}

gboolean picture_check(const Picture *picture, GError **error)
{
    if (picture->failure)
        g_propagate_error(error, g_error_copy(picture->failure));
    return picture->failure == NULL;
}
