// Signals: those that Java code handles, the thread dump on SIGQUIT, and faults in the VM itself.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// -Xrs: SIGINT, SIGTERM, SIGHUP and SIGQUIT are left to the system. Set it before signals_start.
extern bool signals_are_reduced;

// For the part that lets tools attach. The dispatcher's OS thread calls them, but not as a running Java
// thread. Each may be NULL.
typedef struct {
    bool (*take_quit)(void); // true if this SIGQUIT came from a tool, and asks for no thread dump
    void (*settle)(void);    // once, if the run lasts long enough for anybody to look for it
} SignalHooks;

extern SignalHooks signal_hooks;

// From now on a fault prints the Java stack before the process dies.
void signals_report_faults(void);
// Installs the handlers that the boot asked for, and starts the OS thread that passes signals on to Java.
void signals_start(void);

// What jdk.internal.misc.Signal calls a handler. Any other value is a C function.
enum { SIGNAL_REFUSED = -1, SIGNAL_DEFAULT, SIGNAL_IGNORE, SIGNAL_JAVA };

// Returns the handler before, or SIGNAL_REFUSED.
int64_t signals_set_handler(int number, int64_t handler);
// For a name such as "INT". -1 if there is none.
int signals_find(const char *name);
