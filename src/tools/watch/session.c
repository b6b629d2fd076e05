// A watched run from start to finish, and what it reports apart from frames: classes, and the program's
// output.
#include "tools/watch/session.h"

#include "runtime/observer.h"
#include "tools/watch/output/output.h"
#include "tools/watch/output/phrases.h"
#include "tools/watch/record/deadlock.h"
#include "tools/watch/record/program_io.h"
#include "tools/watch/record/recorder.h"
#include "tools/watch/record/step_count.h"
#include "tools/watch/record/stream.h"
#include "tools/watch/settings.h"
#include "tools/watch/stepper/prompt.h"
#include "tools/watch/stepper/stepper.h"

#include <fcntl.h>
#include <pthread.h>
#include <unistd.h>

enum { TENDING_MICROSECONDS = 50 * 1000 };

static bool prepared;

bool watch_is_replay(const WatchOptions *options)
{
    return options->step != NULL && *options->step != '\0';
}

bool watch_has_input(const WatchOptions *options)
{
    return options->step == NULL || fcntl(STDIN_FILENO, F_GETFD) >= 0 ||
           watch_say("--step reads its commands from standard input, which is closed");
}

int watch_replay(const WatchOptions *options, const char *program)
{
    if (program != NULL && *program != '\0') {
        watch_say(
            "--step=FILE opens a saved trace, and runs no program: use --step, or record with --trace=FILE");
        return 1;
    }
    WatchOptions others = *options;
    others.step = others.detail = others.quiet_vm = others.worksheet = NULL;
    if (!watch_is_wanted(&others))
        return settings_read(options, "", "") ? stepper_replay(options->step) : 1;
    watch_say(
        "--step=FILE opens a saved trace, and takes no option for recording; its save command converts one");
    return 1;
}

static void on_class_changed(UNUSED Thread *thread, Class *class, ClassState state)
{
    static const char *const states[] = {[CLASS_LOADED] = "loaded",
                                         [CLASS_LINKED] = "linked",
                                         [CLASS_INITIALIZING] = "initializing",
                                         [CLASS_ERRONEOUS] = "erroneous",
                                         [CLASS_INITIALIZED] = "initialized"};
    if (!settings_is_users(class))
        return;
    Buffer name = {0};
    append_full_class_name(&name, class->name->text);
    stream_post(&(Event){EVENT_CLASS, .name = name.bytes, .state = states[state]});
    buffer_free(&name);
}

static void on_rejected(UNUSED Thread *thread, Class *class, const char *message)
{
    Buffer name = {0};
    Buffer text = {0};
    append_full_class_name(&name, class->name->text);
    append_safe_lines(&text, message, strlen(message));
    stream_post(&(Event){EVENT_VERIFY, .name = name.bytes, .text = buffer_text(&text)});
    buffer_free(&name);
    buffer_free(&text);
}

bool watch_prepare(const WatchOptions *options, const char *program, const char *class_path)
{
    if (!watch_is_wanted(options))
        return true;
    if (!settings_read(options, program != NULL ? program : "", class_path))
        return false;
    output_console();
    if (!stream_open())
        return false;
    if (options->profile != NULL && stream_writes_to(options->profile))
        return watch_say("--trace and --profile both name %s", options->profile);
    if (options->profile != NULL && !profile_open(options->profile))
        return false;
    if (options->count_steps != NULL && !step_count_open(options->count_steps))
        return false;
    Buffer name = {0};
    append_safe(&name, watch_settings.program);
    stream_post(&(Event){EVENT_START, .number = TRACE_VERSION, .name = buffer_text(&name)});
    buffer_free(&name);
    recorder_install();
    prepared = true;
    return true;
}

// With the stream's lock, which is never given back: no other thread gets past its next hook.
static int finish(const char *reason, int status)
{
    recorder_stop();
    bool written = stream_close(step_count, reason, status);
    if (watch_settings.options.count_steps != NULL)
        written &= step_count_close(reason);
    if (watch_settings.options.profile != NULL)
        written &= profile_close();
    if (step_count == 0 && watch_settings.options.only != NULL)
        watch_say("no method that --only=%s names has run; a class of the JDK needs its package, as in "
                  "java.util.ArrayList.add",
                  watch_settings.options.only);
    prepared = false;
    return written || status != 0 ? status : 1;
}

void session_stop_at_limit(void)
{
    stream_flush();
    watch_say("stopped after %lld steps, by --max-steps", (long long)watch_settings.max_steps);
    _exit(finish("max-steps", STATUS_MAX_STEPS));
}

void session_quit(void)
{
    _exit(finish("quit", 0));
}

int watch_finish(int status)
{
    if (!prepared)
        return status;
    Thread *thread = thread_current();
    if (thread != NULL && thread->state == THREAD_RUNNING)
        recorder_count_open_calls(thread);
    else
        stream_lock_from_outside();
    return finish("exit", status);
}

// While the program is blocked or busy in the library, no hook runs to show its last steps, to answer
// Ctrl-C, or to give the stepper back its prompt after a deadlock.
static void *tend(UNUSED void *argument)
{
    int64_t steps_seen = 0;
    while (stream_wants_events()) {
        usleep(TENDING_MICROSECONDS);
        stream_lock_from_outside();
        stream_flush();
        bool is_stuck = deadlock_was_found() && step_count == steps_seen;
        if ((prompt_interrupted() || is_stuck) && !stream_pause(0))
            session_quit();
        steps_seen = step_count;
        stream_unlock();
    }
    return NULL;
}

void watch_start(Thread *thread)
{
    if (!prepared)
        return;
    recorder_start(thread);
    if (stream_wants_events() || watch_settings.options.count_steps != NULL)
        program_io_start(thread);
    if (!stream_wants_events())
        return;
    observer.class_changed = on_class_changed;
    observer.rejected = on_rejected;
    stream_start();
    pthread_t tender;
    if (pthread_create(&tender, NULL, tend, NULL) != 0)
        fatal("cannot start a thread for watching");
    pthread_detach(tender);
}
