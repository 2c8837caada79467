/* A headless Chromium, driven through its DevTools pipe. */
#pragma once

#include <glib.h>

/* Starts it at the first call. PATH is in the test's folder, and may end in "#FRAGMENT". */
void browser_open(const char *path);
void browser_close(void);

/* Sends a command of the DevTools protocol with PARAMETERS in JSON. Returns the answer. */
const char *browser_send(const char *method, const char *parameters, ...) G_GNUC_PRINTF(2, 3);

/* Waits for an event whose JSON has PART in it. */
void browser_await(const char *part);
void browser_forget_events(void);

/* The value of a JavaScript expression, as a string. $ and $$ find one element and an array. */
const char *browser_ask(const char *expression, ...) G_GNUC_PRINTF(1, 2);

void browser_resize(int width, int height);

/* These go through the browser's own handling of the mouse and the keys. */
void browser_click(const char *selector);
void browser_type(const char *text);
void browser_press_tab(void);
void browser_press_enter(void);
