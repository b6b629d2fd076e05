// Fills in `jdk` as the well-known classes are loaded.
#include "runtime/jdk/jdk.h"

#include "runtime/object.h"

#include <string.h>

VM_STATE Jdk jdk;

typedef struct {
    const char *name;
    Class **class;
} KnownClass;

typedef struct {
    Class **owner;
    const char *name;
    const char *injected_descriptor;
    uint32_t *offset;
} KnownField;

#define KNOWN_CLASS(id, name) {name, &jdk.id##_class},
#define DECLARED_FIELD(owner, id, name) {&jdk.owner##_class, name, NULL, &jdk.owner##_##id},
#define INJECTED_FIELD(owner, id, name, descriptor) {&jdk.owner##_class, name, descriptor, &jdk.owner##_##id},
#define HOLDER_FIELD(id, name)                                                                               \
    {&jdk.thread_class, name, NULL, &jdk.holder_##id},                                                       \
        {&jdk.thread_holder_class, name, NULL, &jdk.holder_##id},

static const KnownClass known_classes[] = {JDK_CLASSES(KNOWN_CLASS)};
static const KnownField known_fields[] = {JDK_FIELDS(DECLARED_FIELD, INJECTED_FIELD)
                                              JDK_HOLDER_FIELDS(HOLDER_FIELD)};

// Where `jdk` keeps the class, or NULL if it is not well known.
static Class **known_place(const Class *class)
{
    for (size_t i = 0; !jdk.complete && i < COUNT_OF(known_classes); i++) {
        if (*known_classes[i].class == NULL && strcmp(known_classes[i].name, class->name->text) == 0)
            return known_classes[i].class;
    }
    return NULL;
}

static const Field *field_named(const Class *class, const char *name)
{
    for (size_t i = 0; i < (size_t) class->field_count + class->injected_count; i++) {
        if (strcmp(class->fields[i].name->text, name) == 0)
            return &class->fields[i];
    }
    return NULL;
}

uint32_t jdk_field_offset(const Class *class, const char *name)
{
    for (; class != NULL; class = class->super) {
        const Field *field = field_named(class, name);
        if (field != NULL)
            return field->offset;
    }
    return 0;
}

Method *jdk_method(const Class *class, const char *name, const char *descriptor)
{
    Symbol symbol = symbol_of(name);
    for (size_t i = 0; i < class->method_count; i++) {
        Method *method = &class->methods[i];
        if (method->name == symbol &&
            (descriptor == NULL || strcmp(method->descriptor->text, descriptor) == 0))
            return method;
    }
    return NULL;
}

Ref jdk_thread_holder(Ref thread_object)
{
    return jdk.thread_holder == 0 ? thread_object : object_get_ref(thread_object, jdk.thread_holder);
}

size_t jdk_injected_fields(const Class *class, Field injected[JDK_MAX_INJECTED])
{
    Class **place = known_place(class);
    size_t count = 0;
    for (size_t i = 0; place != NULL && i < COUNT_OF(known_fields); i++) {
        const KnownField *known = &known_fields[i];
        if (known->owner == place && known->injected_descriptor != NULL && !field_named(class, known->name)) {
            injected[count++] = (Field){.name = symbol_of(known->name),
                                        .descriptor = symbol_of(known->injected_descriptor),
                                        .flags = ACC_PRIVATE};
        }
    }
    return count;
}

// Subclasses inherit these kinds.
static void tell_collector(Class *class)
{
    const struct {
        const Class *class;
        ShapeKind kind;
    } kinds[] = {
        {jdk.class_class, SHAPE_MIRROR},          {jdk.loader_class, SHAPE_LOADER},
        {jdk.soft_reference_class, SHAPE_SOFT},   {jdk.weak_reference_class, SHAPE_WEAK},
        {jdk.final_reference_class, SHAPE_FINAL}, {jdk.phantom_reference_class, SHAPE_PHANTOM},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (kinds[i].class == class)
            class->shape.kind = kinds[i].kind;
    }
    heap_layout.mirror_shape = jdk.class_target;
    heap_layout.loader_roots = jdk.loader_roots;
    heap_layout.referent = jdk.reference_referent;
    heap_layout.queue = jdk.reference_queue;
    heap_layout.next = jdk.reference_next;
    heap_layout.discovered = jdk.reference_discovered;
    heap_layout.timestamp = jdk.soft_reference_timestamp;
    heap_layout.null_queue = narrow(jdk.null_queue_class);
}

void jdk_note_class(Class *class)
{
    Class **place = known_place(class);
    if (place == NULL)
        return;
    *place = class;
    for (size_t i = 0; i < COUNT_OF(known_fields); i++) {
        const Field *field = known_fields[i].owner == place ? field_named(class, known_fields[i].name) : NULL;
        if (field != NULL)
            *known_fields[i].offset = field->offset;
    }
    tell_collector(class);
    if (class == jdk.string_class &&
        (jdk.string_value != STRING_VALUE_OFFSET || jdk.string_hash != STRING_HASH_OFFSET ||
         jdk.string_coder != STRING_CODER_OFFSET || jdk.string_hash_is_zero != STRING_HASH_IS_ZERO_OFFSET))
        fatal("this JDK's java.lang.String has fields that minijvm does not know");
}

SourceLauncher jdk_source_launcher(const Image *image)
{
    Arena arena = {.scratch = true};
    SourceLauncher launcher = {0};
    if (image_read_class(image, &arena, NULL, "com/sun/tools/javac/launcher/SourceLauncher").bytes != NULL)
        launcher = (SourceLauncher){"jdk.compiler/com.sun.tools.javac.launcher.SourceLauncher",
                                    "sun.java.launcher.mode=source"};
    else if (image_read_class(image, &arena, NULL, "com/sun/tools/javac/launcher/Main").bytes != NULL)
        launcher.program = "jdk.compiler/com.sun.tools.javac.launcher.Main";
    arena_release(&arena);
    return launcher;
}
