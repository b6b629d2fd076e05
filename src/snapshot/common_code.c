#include "snapshot/common_code.h"

#include "interp/translate.h"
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

static void translate_methods(const Class *class, const char *line)
{
    for (const char *word = strchr(line, ' '); word != NULL; word = strchr(word + 1, ' ')) {
        const char *slash = strchr(word, '/');
        Symbol name = symbol_find(word + 1, (size_t)(slash - word - 1));
        long slots = strtol(slash + 1, NULL, 10);
        for (size_t i = 0; i < class->method_count; i++) {
            if (class->methods[i].name == name && class->methods[i].argument_slots == slots)
                translate_method_ahead(&class->methods[i]);
        }
    }
}

// All classes come first, so that translation finds them.
void common_code_prepare(Thread *thread)
{
    const Class *classes[COUNT_OF(lines)];
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        classes[i] = link_class(thread, lines[i]);
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        if (classes[i] != NULL)
            translate_methods(classes[i], lines[i]);
    }
}
