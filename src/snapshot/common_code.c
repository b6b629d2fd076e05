// Loads and links, for the snapshot, the library code that most programs go on to use.
#include "snapshot/common_code.h"

#include "interp/interpreter.h"
#include "loader/initialize.h"
#include "loader/loader.h"

#include <stdlib.h>
#include <string.h>

// Each line is a class, and then its methods as NAME/ARGUMENT_SLOTS. It serves every JDK, so any may be
// absent.
static const char *const lines[] = {
#include "snapshot/common_code.inc"
};

static Class *link_class(Thread *thread, const char *line)
{
    Class *class = loader_find_bootstrap(thread, symbol_intern(line, strcspn(line, " ")));
    bool linked = class != NULL && class_link(thread, class);
    thread->exception = 0;
    return linked ? class : NULL;
}

static void prepare_methods(Thread *thread, const Class *class, const char *line)
{
    for (const char *word = strchr(line, ' '); word != NULL; word = strchr(word + 1, ' ')) {
        const char *slash = strchr(word, '/');
        Symbol name = symbol_intern(word + 1, (size_t)(slash - word - 1));
        long slots = strtol(slash + 1, NULL, 10);
        for (size_t i = 0; i < class->method_count; i++) {
            if (class->methods[i].name == name && class->methods[i].argument_slots == slots)
                interpreter_prepare_ahead(thread, &class->methods[i]);
        }
    }
}

// Package.getPackages must not list a package before the program uses it.
static void hide_packages_since(const Class *last_of_boot)
{
    const Class *class = bootstrap_loader.last_defined;
    for (; class != last_of_boot; class = class->defined_before)
        class->package->has_classes = false;
    for (; class != NULL; class = class->defined_before)
        class->package->has_classes = true;
}

// All classes come first, so that the methods can be linked to them.
void common_code_prepare(Thread *thread)
{
    const Class *last_of_boot = bootstrap_loader.last_defined;
    const Class *classes[COUNT_OF(lines)];
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        classes[i] = link_class(thread, lines[i]);
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        if (classes[i] != NULL)
            prepare_methods(thread, classes[i], lines[i]);
    }
    hide_packages_since(last_of_boot);
}
