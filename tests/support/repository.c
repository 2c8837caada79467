#include "tests/support/repository.h"

#include "tests/support/support.h"

void repository_create(const char *more)
{
    g_autofree char *built = g_canonicalize_filename("built", NULL);
    g_setenv("BUILT", built, TRUE);
    sh("git init -q repo 2>&1 && git -C repo config user.name t && git -C repo config user.email "
       "t@example.org");
    put("repo/bonus", "0\n");
    put("repo/build",
        "echo >>\"$BUILT\"\n"
        "if [ \"$(cat level)\" = 0 ]; then echo 'level:1: error: it is zero'; seq 20; exit 2; fi\n"
        "mkdir -p \"$prefix/bin\"\n"
        "echo $(($(cat level) + $(cat bonus))) >\"$prefix/bin/score\"\n");
    put("score.yaml",
        text_intern("name: score\n"
                    "build: {command: sh build}\n"
                    "metrics: {score: {better: higher}}\n"
                    "steps:\n"
                    "  - command: test ! -e stop-$round || kill -INT $PPID; cat \"$bindir/score\"\n"
                    "    value: score\n%s",
                    more));
}

const char *repository_commit(int level)
{
    put("repo/level", text_intern("%d\n", level));
    const char *id = sh(
        "cd repo && git add . && git commit -q --allow-empty -m 'Level %d' && git rev-parse HEAD",
        level);
    return text_intern_span(id, strlen(id) - 1);
}
