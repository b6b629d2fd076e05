// Stands in for the watchers in a build that lacks them: their options are then unknown.
#include "watch/watch.h"

#define FALLBACK __attribute__((weak))

FALLBACK const char watch_help[] = "";
FALLBACK bool watch_take_option(UNUSED WatchOptions *options, UNUSED const char *argument)
{
    return false;
}
FALLBACK bool watch_is_replay(UNUSED const WatchOptions *options)
{
    return false;
}
FALLBACK int watch_replay(UNUSED const WatchOptions *options)
{
    return 1;
}
FALLBACK bool watch_prepare(UNUSED const WatchOptions *options, UNUSED const char *program,
                            UNUSED const char *class_path)
{
    return true;
}
FALLBACK bool watch_needs_fresh_boot(void)
{
    return false;
}
FALLBACK void watch_start(UNUSED Thread *thread)
{
}
FALLBACK int watch_finish(int status)
{
    return status;
}
