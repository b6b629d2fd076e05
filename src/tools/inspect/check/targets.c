// --check: prints the faults of each target, and the totals.
#include "tools/inspect/check/targets.h"

#include "classfile/bytes.h"
#include "tools/inspect/check/checker.h"
#include "tools/inspect/check/references.h"
#include "util/c_string.h"
#include "util/terminal.h"

#include <stdlib.h>

enum { MAJOR_VERSION_OFFSET = 6 };

typedef struct {
    ClassLibrary library;
    int newest_refused; // release of a class
    size_t class_count;
    size_t faulty_count;
    size_t unchecked_count;

    // Of the class being checked.
    const TargetClass *target;
    bool faulty;
    Table missing;
    Buffer missing_names;
} Check;

static const char *dotted(const Check *check, const char *name)
{
    return text_replace(arena_copy_text(check->target->arena, name, strlen(name)), '/', '.');
}

static bool print_fault(void *context, const VerifyFault *fault)
{
    Check *check = context;
    printf("%s: %s: %s\n", terminal_escaped(check->target->arena, check->target->location),
           dotted(check, fault->error_class), fault->message);
    check->faulty = true;
    return true;
}

__attribute__((format(printf, 3, 4))) static void print_error(Check *check, const char *error_class,
                                                              const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(check->target->arena, format, arguments);
    va_end(arguments);
    print_fault(check, &(VerifyFault){.error_class = error_class,
                                      .message = terminal_escaped(check->target->arena, message)});
}

static void note_missing(Check *check, Symbol name)
{
    if (table_get(&check->missing, name) != NULL)
        return;
    table_put(&check->missing, check->target->arena, name, check);
    buffer_format(&check->missing_names, "%s%s", check->missing_names.length > 0 ? ", " : "",
                  dotted(check, name->text));
}

static const KnownClass *load(void *context, Symbol name)
{
    Check *check = context;
    const KnownClass *class = library_find(&check->library, name);
    Symbol missing = class != NULL ? verify_missing_ancestor(class) : name;
    if (missing != NULL)
        note_missing(check, missing);
    return class;
}

static const char incompatible[] = "java/lang/IncompatibleClassChangeError";

// JVMS 4.10.1.5.
static void check_final_methods(Check *check, const KnownClass *class, const KnownClass *super)
{
    for (size_t i = 0; i < super->file->method_count; i++) {
        const MethodInfo *final = &super->file->methods[i];
        if ((final->flags & (ACC_FINAL | ACC_PRIVATE | ACC_STATIC)) != ACC_FINAL ||
            final->descriptor == NULL ||
            !((final->flags & (ACC_PUBLIC | ACC_PROTECTED)) || verify_same_package(class, super)))
            continue;
        const MethodInfo *own = verify_find_member(class->file, final->name, final->descriptor);
        if (own != NULL && !(own->flags & (ACC_PRIVATE | ACC_STATIC))) {
            print_error(check, incompatible, "class %s overrides final method %s.%s%s",
                        dotted(check, class->file->name->text), dotted(check, super->file->name->text),
                        own->name->text, own->descriptor->text);
        }
    }
}

// JVMS 5.3.5.
static void check_supertypes(Check *check, const KnownClass *class)
{
    const char *name = dotted(check, class->file->name->text);
    for (size_t i = 0; i < class->file->interface_count; i++) {
        const KnownClass *interface =
            load(check, pool_class_name(class->file, class_file_interface(class->file, i)));
        if (interface != NULL && !(interface->file->flags & ACC_INTERFACE)) {
            print_error(check, incompatible, "class %s can not implement %s, because it is not an interface",
                        name, dotted(check, interface->file->name->text));
        }
    }
    if (class->super != NULL && (class->super->file->flags & (ACC_FINAL | ACC_INTERFACE))) {
        print_error(check, incompatible, "class %s cannot inherit from %s %s", name,
                    class->super->file->flags & ACC_FINAL ? "final class" : "interface",
                    dotted(check, class->super->file->name->text));
    }
    for (const KnownClass *super = class->super; super != NULL; super = super->super) {
        if (super->file->name == class->file->name) {
            print_error(check, "java/lang/ClassCircularityError", "%s is its own superclass", name);
            return;
        }
        check_final_methods(check, class, super);
    }
    if (verify_missing_ancestor(class) != NULL)
        note_missing(check, verify_missing_ancestor(class));
}

// No class loader would read these: a module's descriptor, and what a jar keeps for later releases.
static bool is_never_loaded(const Check *check, const char *location, const char *file_name)
{
    static const char versions[] = "!/META-INF/versions/";
    const char *versioned = strstr(location, versions);
    return text_equals(file_name, "module-info.class") ||
           (versioned != NULL && strtol(versioned + strlen(versions), NULL, 10) > check->library.release);
}

static bool check_target(const TargetClass *target, void *context)
{
    Check *check = context;
    const char *file_name = basename(target->location);
    if (is_never_loaded(check, target->location, file_name))
        return true;
    check->target = target;
    check->faulty = false;
    check->missing = (Table){0};

    ClassFileError error;
    const KnownClass *class = library_load_target(&check->library, target, &error);
    if (class == NULL) {
        const char *explained = checker_explain_format_fault(target);
        if (explained != NULL && text_starts_with(error.message, "Arguments can't fit"))
            print_fault(check, &(VerifyFault){.error_class = error.class_name, .message = explained});
        else
            print_error(check, error.class_name, "%s (at byte %u)", error.message, error.offset);
        if (text_ends_with(error.class_name, "UnsupportedClassVersionError")) {
            int release = read_u2(target->bytes + MAJOR_VERSION_OFFSET) - JAVA_VERSION(0);
            check->newest_refused = release > check->newest_refused ? release : check->newest_refused;
        }
    } else {
        VerifyClient client = {load, print_fault, check, .trust_missing_classes = true};
        check_supertypes(check, class);
        verify_methods(class, &client);
        // A copy of one of the JDK's classes is never loaded, and its neighbours are not those that would be
        // found.
        if (class->loader == NULL || !library_is_jdk_name(&check->library, class->name))
            references_check_class(&check->library, class, &client);
    }
    if (check->missing_names.length > 0) {
        printf("%s: unchecked where it depends on classes that were not found: %s\n",
               terminal_escaped(target->arena, target->location),
               terminal_escaped(target->arena, buffer_text(&check->missing_names)));
        check->unchecked_count++;
        buffer_free(&check->missing_names);
    }
    check->class_count++;
    check->faulty_count += check->faulty;
    return !check->faulty;
}

bool check_targets(const Targets *targets, int *needed_release)
{
    Check check = {.library = library_open(targets)};
    bool sound = targets_visit(targets, check_target, &check);
    if (check.class_count > 0) {
        printf("Checked %zu class%s: %zu faulty", check.class_count, check.class_count == 1 ? "" : "es",
               check.faulty_count);
        if (check.unchecked_count > 0)
            printf(", %zu partly unchecked (-cp says where to find more classes)", check.unchecked_count);
        puts(".");
    }
    *needed_release = check.newest_refused > check.library.release ? check.newest_refused : 0;
    library_close(&check.library);
    return sound;
}
