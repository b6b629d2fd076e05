// A home: a folder that looks like a JDK, but whose commands run on minijvm. See docs/build-tools.md.
//
// It holds a link to the real JDK, links to that JDK's folders, and in bin/ a script for each command. The
// script's first line has the system run `minijvm --home-command SCRIPT ARGUMENT...`.
#pragma once

#include "launcher/options.h"

#define HOME_COMMAND_OPTION "--home-command"

// --home: makes the home or brings it up to date, and prints its path. On false it has said why.
bool home_make(Options *options);

typedef struct {
    const char *home;     // the folder that holds bin/
    bool is_java;         // and not one of the JDK's tools
    StringList arguments; // the same command, as `java` would be given it
} HomeCommand;

// Reads what was given to a home's script. On false it has said why.
bool home_read_command(Arena *arena, const char *script, StringList given, HomeCommand *command);
