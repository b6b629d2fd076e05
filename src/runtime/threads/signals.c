// Handles signals. A handler only counts its signal and posts a semaphore. The dispatcher does the rest, and
// becomes a Java thread when the first signal comes.
#include "runtime/threads/signals.h"

#include "runtime/call.h"
#include "runtime/frame.h"
#include "runtime/jdk/methods.h"
#include "runtime/stack_trace.h"
#include "runtime/threads/requests.h"
#include "runtime/threads/thread_dump.h"
#include "runtime/threads/thread_list.h"

#include <errno.h>
#include <execinfo.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { REPORTED_FRAMES = 64, FAULT_STACK_SIZE = 64 << 10, DISPATCHER_STACK_SIZE = 1 << 20 };

static const int faults[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT};

VM_STATE static uint64_t handled_since_boot; // bit n - 1 for signal n
bool signals_are_reduced;
SignalHooks signal_hooks;
static bool started;
static uint32_t pending[NSIG];
static sem_t arrivals;

static void print_java_stack(const Thread *thread)
{
    (void)fputs("The Java stack, as last recorded:\n", stderr);
    int count = 0;
    for (FrameWalk walk = frame_walk(thread); count < REPORTED_FRAMES && frame_walk_next(&walk); count++) {
        Buffer line = {0};
        stack_trace_format_frame(&line, walk.method, walk.bci);
        (void)fprintf(stderr, "\tat %s\n", buffer_text(&line));
        buffer_free(&line);
    }
}

// The process is lost, so this risks functions that a handler should not call.
static void report_fault(int number, siginfo_t *fault, UNUSED void *context)
{
    Thread *thread = thread_current();
    if (number == SIGBUS && fault->si_code == BUS_ADRERR) {
        if ((uintptr_t)fault->si_addr < THREAD_STACKS_START)
            vm_give_up(
                "the JDK's lib/modules, the start-up snapshot or minijvm itself was cut short while in use");
        if (thread != NULL && thread->state == THREAD_RUNNING &&
            thread_survive_bus_error(thread, fault->si_addr))
            return;
    }
    (void)signal(number, SIG_DFL);
    if (number != SIGABRT)
        (void)fprintf(stderr, "minijvm: internal error: %s at address %p\n", strsignal(number),
                      fault->si_addr);
    void *callers[REPORTED_FRAMES];
    backtrace_symbols_fd(callers, backtrace(callers, REPORTED_FRAMES / 4), STDERR_FILENO);
    if (thread != NULL && thread->frame != NULL)
        print_java_stack(thread);
    (void)raise(number);
}

// A parent may have blocked signals, as java does SIGQUIT, and every later thread inherits this one's mask.
static void unblock_signals(void)
{
    static const int needed[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGHUP, SIGINT, SIGTERM, SIGQUIT};
    sigset_t set;
    sigemptyset(&set);
    for (size_t i = 0; i < COUNT_OF(needed); i++)
        sigaddset(&set, needed[i]);
    pthread_sigmask(SIG_UNBLOCK, &set, NULL);
}

void signals_report_faults(void)
{
    unblock_signals();
    static char fault_stack[FAULT_STACK_SIZE];
    struct sigaction action = {.sa_sigaction = report_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK};
#ifdef MINIJVM_ADDRESS_SANITIZER // which has a stack and reports of its own
    (void)fault_stack;
    sigaction(SIGBUS, &action, NULL);
#else
    sigaltstack(&(stack_t){.ss_sp = fault_stack, .ss_size = sizeof fault_stack}, NULL);
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        sigaction(faults[i], &action, NULL);
#endif
}

static void note_signal(int number)
{
    int saved_errno = errno;
    __atomic_fetch_add(&pending[number], 1, __ATOMIC_SEQ_CST);
    sem_post(&arrivals);
    errno = saved_errno;
}

// Unlike SIG_IGN, this is not passed on to child processes.
static void disregard_signal(UNUSED int number)
{
}

static sighandler_t install(int number, sighandler_t handler)
{
    struct sigaction before;
    if (sigaction(number, &(struct sigaction){.sa_handler = handler, .sa_flags = SA_RESTART}, &before) != 0)
        return SIG_ERR;
    return before.sa_handler;
}

static void dispatch(Thread *thread, int number)
{
    if (number == SIGQUIT)
        threads_dump(thread);
    else if (!call_static(thread, JDK_DISPATCH_SIGNAL, NULL, number))
        (void)fprintf(stderr, "minijvm: the handler for SIG%s could not be started\n", sigabbrev_np(number));
    thread->exception = 0;
}

// A signal cuts the wait short, and is left for the caller.
static void settle(void)
{
    enum { SHORT_RUN_NANOSECONDS = 200000000, NANOSECONDS_PER_SECOND = 1000000000 };
    int64_t end = monotonic_nanoseconds() + SHORT_RUN_NANOSECONDS;
    if (sem_clockwait(&arrivals, CLOCK_MONOTONIC,
                      &(struct timespec){end / NANOSECONDS_PER_SECOND, end % NANOSECONDS_PER_SECOND}) == 0)
        sem_post(&arrivals);
    signal_hooks.settle();
}

static void *run_dispatcher(UNUSED void *unused)
{
    if (signal_hooks.settle != NULL)
        settle();
    for (Thread *thread = NULL;;) {
        if (sem_wait(&arrivals) != 0)
            continue;
        if (pending[SIGQUIT] > 0 && signal_hooks.take_quit != NULL && signal_hooks.take_quit())
            __atomic_store_n(&pending[SIGQUIT], 0, __ATOMIC_SEQ_CST);
        if (thread != NULL)
            thread_leave_safe(thread);
        else if ((thread = thread_attach_system("Signal Dispatcher")) == NULL)
            continue;
        for (int number = 1; number < NSIG; number++) {
            for (uint32_t count = __atomic_exchange_n(&pending[number], 0, __ATOMIC_SEQ_CST); count > 0;
                 count--)
                dispatch(thread, number);
        }
        thread_enter_safe(thread);
    }
    return NULL;
}

static bool is_reserved(int number)
{
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        if (number == faults[i] && number != SIGABRT)
            return true;
    }
    return number <= 0 || number >= NSIG || number == SIGQUIT;
}

static bool asks_to_shut_down(int number)
{
    return number == SIGHUP || number == SIGINT || number == SIGTERM;
}

int64_t signals_set_handler(int number, int64_t handler)
{
    if (is_reserved(number) || (started && signals_are_reduced && asks_to_shut_down(number)))
        return SIGNAL_REFUSED;
    if (!started) {
        handled_since_boot |= (uint64_t)(handler == SIGNAL_JAVA) << (number - 1);
        return SIGNAL_DEFAULT;
    }
    sighandler_t before = install(number, handler == SIGNAL_JAVA ? note_signal : (sighandler_t)handler);
    // As under java, a program that was started to ignore these, by nohup for one, goes on ignoring them.
    if (before == SIG_IGN && asks_to_shut_down(number))
        install(number, SIG_IGN);
    return before == note_signal ? SIGNAL_JAVA : (int64_t)before;
}

int signals_find(const char *name)
{
    for (int number = 1; number < NSIG; number++) {
        if (sigabbrev_np(number) != NULL && strcmp(sigabbrev_np(number), name) == 0)
            return number;
    }
    return strcmp(name, "IO") == 0 ? SIGIO : -1;
}

void signals_start(void)
{
    started = true;
    sem_init(&arrivals, 0, 0);
    install(SIGPIPE, disregard_signal);
    install(SIGXFSZ, disregard_signal);

    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, DISPATCHER_STACK_SIZE);
    pthread_t dispatcher = 0;
    bool has_dispatcher = pthread_create(&dispatcher, &attributes, run_dispatcher, NULL) == 0;
    pthread_attr_destroy(&attributes);
    if (!has_dispatcher)
        return;
    if (!signals_are_reduced)
        install(SIGQUIT, note_signal);
    for (int number = 1; number < NSIG; number++) {
        if (handled_since_boot >> (number - 1) & 1)
            signals_set_handler(number, SIGNAL_JAVA);
    }
}
