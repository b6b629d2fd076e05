// The runner's command line, with every default filled in.
#pragma once

#include "tools/conform/lasting_strings.h"

#include <stdint.h>

#define SOURCE_MARK "\1\1"

// One way to compile.
typedef struct {
    int release; // 0 for the JDK's own
    bool debug_info;
    bool ecj;
} Variant;

typedef struct {
    Words paths;
    Words filters;
    int shard; // from 0
    int shard_count;

    const char *java_home;
    bool java_home_given;
    int java_release;
    const char *ecj_jar;
    const char *minijvm; // beside this program, or else just that word
    Words vm;
    Words reference;

    Variant *variants;
    size_t variant_count;
    Words modes; // options for the VM, with "" for its default mode

    int jobs;
    double timeout;
    size_t output_limit;
    const char *cache;

    Words known_failures;
    const char *junit;
    bool tap;
    bool verbose;
    bool fail_fast;

    bool record;
    bool coverage;
    size_t random_count;
    uint64_t seed;
    int shrink_count;

    bool ladder;
    const char *page;

    const char *grade; // the folder of tests
    Words compiler;    // makes a program from a test's source, for which SOURCE_MARK stands
    const char *main_class;
    long long max_steps;
    size_t memory;
    bool no_sandbox;
    Words readable;
    const char *csv;
    const char *feedback;
} Options;

extern Options options;

// Exits on misuse, and after --help or --version.
void options_parse(int argc, char **argv);
// The second half of options_parse, for a program that sets the options itself.
void options_fill_defaults(void);

// These exit with a message that names the option if the text will not do.
long long parse_number(const char *option, const char *text, long long least, long long most);
Words parse_command(const char *option, const char *text);

// The feature release of the JDK in this folder, such as 17; 0 if there is none.
int jdk_release(const char *home);
