// Inflates and parses on a spare processor the classes that the program's last run went on to load.
#pragma once

#include <stdbool.h>

// After the boot: from now on loading takes what is ready, heeds the verdicts, and adds to the reading list.
void read_ahead_start(int jdk_release, bool has_list);
// Gets the next class of the reading list ready. False if there is none to do for now. It is for one OS
// thread of the VM's own, and needs no lock.
bool read_ahead_step(void);
