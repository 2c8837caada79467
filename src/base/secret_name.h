/* Whether the name of a variable, a setting or a label says that its value is a secret. */
#pragma once

typedef enum {
    SECRECY_NONE,
    SECRECY_LIKELY, /* such as "pass" and "token", which may also name a counter */
    SECRECY_SURE,
} Secrecy;

Secrecy secret_name_rate(const char *name);

#define SECRET_STAND_IN "hidden"
