#include "tests/browser/browser.h"

#include "tests/support/support.h"

#include <sys/wait.h>
#include <unistd.h>

/* It reads commands from descriptor 3 and answers on 4. No name resolves, so it stays offline. */
#define START                                                                                      \
    "exec ${CHROMIUM:-chromium} --headless --disable-gpu --disable-quic --no-first-run "           \
    "--disable-background-networking --disable-component-update --disable-sync "                   \
    "--host-resolver-rules='MAP * ~NOTFOUND' --user-data-dir=\"$PWD/profile\" "                    \
    "--remote-debugging-pipe %s about:blank 3<&0 4>&1 >chromium.log 2>&1"

static struct {
    GPid pid;
    FILE *commands, *answers;
    const char *session;
    int last_id;
    GQueue events; /* interned; those that came while an answer was awaited */
} browser;

/* A fault in the page's script, or anything that its policy refused, fails the test. */
static const char *read_message(void)
{
    g_autofree char *message = NULL;
    if (getdelim(&message, &(size_t){0}, '\0', browser.answers) <= 0)
        g_error("Chromium has ended:\n%s", get("chromium.log"));
    assert_lacks(message, "\"Runtime.exceptionThrown\"");
    assert_lacks(message, "\"level\":\"error\"");
    return text_intern_string(message);
}

const char *browser_send(const char *method, const char *parameters, ...)
{
    g_autofree char *object = TEXT_FORMAT_ARGUMENTS(parameters);
    fprintf(browser.commands, "{\"id\": %d, %s\"method\": \"%s\", \"params\": %s}%c",
            ++browser.last_id,
            browser.session ? text_intern("\"sessionId\": \"%s\", ", browser.session) : "", method,
            object, '\0');
    fflush(browser.commands);
    for (;;) {
        const char *message = read_message();
        if (text_after(message, text_intern("{\"id\":%d,\"result\"", browser.last_id)))
            return message;
        if (text_after(message, "{\"id\""))
            g_error("%s %s failed: %s", method, object, message);
        g_queue_push_tail(&browser.events, (gpointer)message);
    }
}

void browser_await(const char *part)
{
    const char *event = "";
    while (!strstr(event, part))
        event = browser.events.length ? g_queue_pop_head(&browser.events) : read_message();
}

void browser_forget_events(void)
{
    g_queue_clear(&browser.events);
}

/* It ends once its pipe is closed, and must have done so before its profile is removed. */
void browser_close(void)
{
    fclose(browser.commands);
    waitpid(browser.pid, NULL, 0);
    fclose(browser.answers);
}

static void start(void)
{
    /* Chromium does not start as root with its sandbox. */
    const char *command = text_intern(START, geteuid() == 0 ? "--no-sandbox" : "");
    int in, out;
    g_assert_true(g_spawn_async_with_pipes(NULL, (char **)WORDS("/bin/sh", "-c", command), NULL,
                                           G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL, &browser.pid, &in,
                                           &out, NULL, NULL));
    browser.commands = fdopen(in, "w");
    browser.answers = fdopen(out, "r");
    const char *target = json_at(browser_send("Target.createTarget", "{\"url\": \"about:blank\"}"),
                                 "result.targetId");
    browser.session = json_at(
        browser_send("Target.attachToTarget", "{\"targetId\": \"%s\", \"flatten\": true}", target),
        "result.sessionId");
    for (const char *const *method = WORDS("Page.enable", "Runtime.enable", "Log.enable"); *method;
         method++)
        browser_send(*method, "{}");
    browser_send("Emulation.setFocusEmulationEnabled", "{\"enabled\": true}");
    browser_resize(1920, 1080);
}

static const char *quoted(const char *text)
{
    g_autoptr(json_t) string = json_string(text);
    g_autofree char *json = json_dumps(string, JSON_ENCODE_ANY);
    return text_intern_string(json);
}

static void load(const char *address)
{
    browser_forget_events();
    const char *loader =
        json_at(browser_send("Page.navigate", "{\"url\": %s}", quoted(address)), "result.loaderId");
    browser_await(text_intern("\"loaderId\":\"%s\",\"name\":\"load\"", loader));
}

void browser_open(const char *path)
{
    static int visits;
    if (!browser.pid)
        start();
    browser_send("Page.setLifecycleEventsEnabled", "{\"enabled\": true}");
    /* With only its fragment changed, a page would not be loaded again. */
    if (visits++)
        load("about:blank");
    g_autofree char *folder = g_get_current_dir(), *base = g_filename_to_uri(folder, NULL, NULL);
    load(text_intern("%s/%s", base, path));
}

const char *browser_ask(const char *expression, ...)
{
    g_autofree char *code = TEXT_FORMAT_ARGUMENTS(expression);
    const char *answer =
        browser_send("Runtime.evaluate", "{\"expression\": %s, \"includeCommandLineAPI\": true}",
                     quoted(text_intern("String(%s)", code)));
    assert_lacks(answer, "\"exceptionDetails\"");
    return json_at(answer, "result.result.value");
}

void browser_resize(int width, int height)
{
    browser_send("Emulation.setDeviceMetricsOverride",
                 "{\"width\": %d, \"height\": %d, \"deviceScaleFactor\": 1, \"mobile\": false}",
                 width, height);
}

void browser_click(const char *selector)
{
    browser_ask("$(%s).scrollIntoView({block: 'center'})", quoted(selector));
    const char *place =
        browser_ask("(box => `\"x\": ${box.x + box.width / 2}, \"y\": ${box.y + box.height / 2}`)"
                    "($(%s).getBoundingClientRect())",
                    quoted(selector));
    for (const char *const *type = WORDS("mousePressed", "mouseReleased"); *type; type++)
        browser_send("Input.dispatchMouseEvent",
                     "{\"type\": \"%s\", %s, \"button\": \"left\", \"clickCount\": 1}", *type,
                     place);
}

void browser_type(const char *text)
{
    browser_send("Input.insertText", "{\"text\": %s}", quoted(text));
}

static void press(const char *key, int code, const char *text)
{
    for (const char *const *type = WORDS("keyDown", "keyUp"); *type; type++)
        browser_send("Input.dispatchKeyEvent",
                     "{\"type\": \"%s\", \"key\": \"%s\", \"windowsVirtualKeyCode\": %d, "
                     "\"text\": %s}",
                     *type, key, code, quoted(text));
}

void browser_press_tab(void)
{
    press("Tab", '\t', "");
}

void browser_press_enter(void)
{
    press("Enter", '\r', "\r");
}
