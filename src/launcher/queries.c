// Has the JDK's launcher answer the options that ask about settings and modules.
#include "launcher/queries.h"

#include "launcher/messages.h"
#include "runtime/call.h"
#include "runtime/exception.h"
#include "runtime/java_string.h"
#include "runtime/jdk/methods.h"
#include "util/c_string.h"

static bool show_settings(Thread *thread, const Options *options)
{
    Ref option = string_from_text(thread, options->show_settings);
    return option != 0 &&
           call_static(thread, JDK_SHOW_SETTINGS, NULL, true, option, (int64_t)options->heap.initial,
                       (int64_t)options->heap.limit, (int64_t)options->stack_size);
}

static bool describe_module(Thread *thread, const char *module)
{
    Ref name = string_from_text(thread, module);
    return name != 0 && call_static(thread, JDK_DESCRIBE_MODULE, NULL, name);
}

bool queries_are_asked(const Options *options)
{
    bool shapes_the_boot =
        options->module_properties.count > 0 || options->boot_class_path != NULL || options->agents.count > 0;
    for (size_t i = 0; i < options->properties.count; i++) {
        const char *property = options->properties.items[i];
        shapes_the_boot |= text_starts_with(property, "java.") || text_starts_with(property, "jdk.");
    }
    return options->show_settings != NULL || options->describe_module != NULL || options->list_modules ||
           options->validate_modules || (options->action == ACTION_VERSION && shapes_the_boot);
}

bool queries_answer(Thread *thread, const Options *options, int *status)
{
    bool answered = options->show_settings == NULL || show_settings(thread, options);
    if (answered && options->list_modules)
        answered = call_static(thread, JDK_LIST_MODULES, NULL);
    else if (answered && options->describe_module != NULL)
        answered = describe_module(thread, options->describe_module);
    if (!answered) {
        Ref failure = exception_take(thread);
        call_instance(thread, "java/lang/Throwable", "printStackTrace", "()V", NULL, failure);
    }
    if (options->action == ACTION_VERSION)
        print_version(options);
    *status = answered ? 0 : 1;
    return !answered || options->mode == LAUNCH_NOTHING || options->list_modules ||
           options->describe_module != NULL || options->validate_modules;
}
