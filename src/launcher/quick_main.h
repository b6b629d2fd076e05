// Finding the usual kind of main method without the JDK's launcher, which reads jars and reflects in Java.
#pragma once

#include "launcher/options.h"

typedef struct {
    Class *class;
    Method *method;
} Main;

// False, with nothing pending, for whatever is unusual or wrong: the JDK's launcher must then decide.
bool quick_main_find(Thread *thread, const Options *options, Main *main);
