// The names that error messages use.
#include "runtime/describe.h"

#include "classfile/descriptor.h"
#include "runtime/java_string.h"
#include "runtime/jdk/jdk.h"
#include "runtime/module.h"

#include <string.h>

static char *dotted(Arena *arena, Symbol name)
{
    char *text = arena_copy(arena, name->text, name->length + 1);
    for (char *slash = strchr(text, '/'); slash != NULL; slash = strchr(slash, '/'))
        *slash = '.';
    return text;
}

static const char *move_to_arena(Arena *arena, Buffer *buffer)
{
    const char *text = arena_copy(arena, buffer_text(buffer), buffer->length + 1);
    buffer_free(buffer);
    return text;
}

const char *describe_name(Arena *arena, Symbol name)
{
    return dotted(arena, name);
}

// Inside the VM a hidden class's suffix follows a '+', so that its package can still be read off its name.
const char *describe_class(Arena *arena, const Class *class)
{
    char *text = dotted(arena, class->name);
    if (class_element(class)->hidden)
        *strrchr(text, '+') = '/';
    return text;
}

const char *describe_type(Arena *arena, const char *descriptor)
{
    Buffer text = {0};
    descriptor_format_type(&text, descriptor, NAMES_QUALIFIED);
    return move_to_arena(arena, &text);
}

const char *describe_signature(Arena *arena, const Class *class, Symbol name, Symbol descriptor)
{
    Buffer text = {0};
    descriptor_format_type(&text, descriptor_return_type(descriptor), NAMES_QUALIFIED);
    buffer_append_byte(&text, ' ');
    if (class != NULL)
        buffer_format(&text, "%s.", describe_class(arena, class));
    buffer_append_text(&text, name->text);
    descriptor_format_arguments(&text, descriptor, NAMES_QUALIFIED);
    return move_to_arena(arena, &text);
}

const char *describe_method(Arena *arena, const Method *method)
{
    return describe_signature(arena, method->class, method->name, method->descriptor);
}

const char *describe_string(Arena *arena, Ref string)
{
    Buffer text = {0};
    string_append_utf8(&text, string);
    return move_to_arena(arena, &text);
}

const char *describe_kind(const Class *class)
{
    if (class_is_interface(class))
        return "interface";
    return class->flags & ACC_ABSTRACT ? "abstract class" : "class";
}

const char *describe_loader(Arena *arena, const ClassLoader *loader)
{
    loader = loader->definer;
    if (loader->object == 0)
        return "'bootstrap'";
    Ref name = object_get_ref(loader->object, jdk.loader_name_and_id);
    return name != 0 ? describe_string(arena, name) : describe_class(arena, object_class(loader->object));
}

static const char *describe_place(Arena *arena, const Class *class)
{
    const Module *module = class_module(class);
    const char *loader = describe_loader(arena, class->loader);
    if (module->name == NULL)
        return arena_format(arena, "unnamed module of loader %s", loader);
    bool is_jdk = module->location != NULL && strncmp(module->location->text, "jrt:/", strlen("jrt:/")) == 0;
    if (module->version == NULL || is_jdk)
        return arena_format(arena, "module %s of loader %s", module->name->text, loader);
    return arena_format(arena, "module %s@%s of loader %s", module->name->text, module->version->text,
                        loader);
}

const char *describe_home(Arena *arena, const Class *class)
{
    return arena_format(arena, "%s is in %s", describe_class(arena, class), describe_place(arena, class));
}

const char *describe_home_and_parent(Arena *arena, const Class *class)
{
    const ClassLoader *loader = class->loader->definer;
    if (loader->roots.permanent)
        return describe_home(arena, class);
    return arena_format(arena, "%s, parent loader %s", describe_home(arena, class),
                        describe_loader(arena, loader->parent));
}

const char *describe_homes(Arena *arena, const Class *first, const Class *second)
{
    if (class_module(first) != class_module(second))
        return arena_format(arena, "%s; %s", describe_home(arena, first), describe_home(arena, second));
    return arena_format(arena, "%s and %s are in %s", describe_class(arena, first),
                        describe_class(arena, second), describe_place(arena, first));
}
