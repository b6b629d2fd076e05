#include "snapshot/common_code.h"

#include "loader/initialize.h"
#include "loader/loader.h"
#include "native/native.h"
#include "optimizer/translate.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_HELPERS = 3 };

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

typedef struct {
    const Class *classes[COUNT_OF(lines)];
    size_t next;
} Work;

// Translation touches no Java thread and never collects, so plain OS threads can share it.
static void *translate_share(void *argument)
{
    Work *work = argument;
    for (size_t i; (i = __atomic_fetch_add(&work->next, 1, __ATOMIC_RELAXED)) < COUNT_OF(lines);) {
        if (work->classes[i] != NULL)
            translate_methods(work->classes[i], lines[i]);
    }
    return NULL;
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

// All classes come first, so that translation finds them.
void common_code_prepare(Thread *thread)
{
    const Class *last_of_boot = bootstrap_loader.last_defined;
    Work work = {0};
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        work.classes[i] = link_class(thread, lines[i]);
    pthread_t helpers[MOST_HELPERS];
    int count = 0;
    for (int others = native_available_processors(thread, NULL).i - 1;
         count < others && count < MOST_HELPERS &&
         pthread_create(&helpers[count], NULL, translate_share, &work) == 0;)
        count++;
    translate_share(&work);
    while (count > 0)
        pthread_join(helpers[--count], NULL);
    hide_packages_since(last_of_boot);
}
