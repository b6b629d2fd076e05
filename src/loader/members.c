// From the members of a class file to those of a class.
#include "loader/members.h"

#include "classfile/descriptor.h"
#include "runtime/jdk/jdk.h"

#include <string.h>

// The JDK's annotations that speak to the VM.
enum {
    MARK_STABLE = 1,
    MARK_HIDDEN = 2,
    MARK_CALLER_SENSITIVE = 4,
    MARK_LAMBDA_FORM = 8,
    MARK_FORCE_INLINE = 16,
    MARK_DONT_INLINE = 32,
};

static unsigned mark_named(Utf8 type)
{
#define MARK(text, mark)                                                                                     \
    {                                                                                                        \
        text, sizeof(text) - 1, mark                                                                         \
    }
    static const struct {
        const char *type;
        size_t length;
        unsigned mark;
    } marks[] = {
        MARK(JDK_STABLE, MARK_STABLE),
        MARK(JDK_HIDDEN, MARK_HIDDEN),
        MARK(JDK_CALLER_SENSITIVE, MARK_CALLER_SENSITIVE),
        MARK(JDK_LAMBDA_FORM, MARK_LAMBDA_FORM),
        MARK(JDK_FORCE_INLINE, MARK_FORCE_INLINE),
        MARK(JDK_DONT_INLINE, MARK_DONT_INLINE),
    };
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        if (type.length == marks[i].length && memcmp(type.bytes, marks[i].type, type.length) == 0)
            return marks[i].mark;
    }
    return 0;
}

// JVMS 4.7.16. The marks have no elements. The JDK's other annotations, such as @Deprecated, have only
// constants, and an element of any other kind ends the search.
static unsigned marks_of(const ClassFile *file, const MemberInfo *member)
{
    enum { HEADER_SIZE = 4, NAME_SIZE = 2, CONSTANT_ELEMENT_SIZE = 5 };
    if (member->attributes.count == (member->code != NULL)) // most have no other, and need not be looked at
        return 0;
    Attribute attribute = attribute_find(file, member->attributes, ATTRIBUTE_RuntimeVisibleAnnotations);
    unsigned marks = 0;
    for (uint32_t at = 2; at + HEADER_SIZE <= attribute.length;) {
        marks |= mark_named(pool_utf8_bytes(file, read_u2(attribute.bytes + at)));
        int elements = read_u2(attribute.bytes + at + 2);
        for (at += HEADER_SIZE; elements > 0; elements--, at += CONSTANT_ELEMENT_SIZE) {
            if (at + NAME_SIZE >= attribute.length ||
                strchr("BCDFIJSZsc", attribute.bytes[at + NAME_SIZE]) == NULL)
                return marks;
        }
    }
    return marks;
}

static void create_fields(Class *class, bool heed_annotations)
{
    const ClassFile *file = class->file;
    bool may_inject = !jdk.complete;
    class->field_count = file->field_count;
    class->fields =
        ARENA_NEW(&class->loader->arena, Field, file->field_count + (may_inject ? JDK_MAX_INJECTED : 0));
    for (size_t i = 0; i < file->field_count; i++) {
        const FieldInfo *info = &file->fields[i];
        class->fields[i] = (Field){
            .class = class,
            .name = info->name,
            .descriptor = info->descriptor,
            .flags = info->flags,
            .stable = heed_annotations && (marks_of(file, info) & MARK_STABLE),
            .trusted_final = (info->flags & ACC_FINAL) &&
                             ((info->flags & ACC_STATIC) || class->hidden || class->is_record),
        };
    }
    if (may_inject)
        class->injected_count = (uint8_t)jdk_injected_fields(class, class->fields + file->field_count);
}

// JLS 12.6: an object needs finalizing unless its finalize method does nothing.
static void note_finalizer(Class *class, const Method *method)
{
    if (method->descriptor == jdk.no_arguments && !(method->flags & ACC_STATIC) &&
        strcmp(method->name->text, "finalize") == 0)
        class->has_finalizer = method->info->code == NULL || method->info->code->length > 1;
}

static void create_methods(Class *class, bool heed_annotations)
{
    const ClassFile *file = class->file;
    class->method_count = file->method_count;
    class->methods = ARENA_NEW(&class->loader->arena, Method, file->method_count);
    class->has_finalizer = class->super != NULL && class->super->has_finalizer;
    for (size_t i = 0; i < file->method_count; i++) {
        const MethodInfo *info = &file->methods[i];
        unsigned marks = heed_annotations ? marks_of(file, info) : 0;
        class->methods[i] = (Method){
            .vtable_index = NOT_VIRTUAL,
            .class = class,
            .name = info->name,
            .descriptor = info->descriptor,
            .info = info,
            .flags = info->flags,
            .argument_slots =
                (uint16_t)(descriptor_argument_slots(info->descriptor) + !(info->flags & ACC_STATIC)),
            .hidden = class->hidden || (marks & MARK_HIDDEN),
            .caller_sensitive = marks & MARK_CALLER_SENSITIVE,
            .lambda_form = marks & MARK_LAMBDA_FORM,
            .force_inline = marks & MARK_FORCE_INLINE,
            .dont_inline = marks & MARK_DONT_INLINE,
        };
        note_finalizer(class, &class->methods[i]);
        if (class_is_interface(class) && !(info->flags & (ACC_STATIC | ACC_ABSTRACT)))
            class->has_default_methods = true;
    }
}

void members_create(Class *class, bool heed_annotations)
{
    create_fields(class, heed_annotations);
    create_methods(class, heed_annotations);
}
