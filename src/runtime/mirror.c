// Mirrors, and the classes that have no class file: arrays and the primitive types.
#include "runtime/mirror.h"

#include "classfile/descriptor.h"
#include "runtime/describe.h"
#include "runtime/jdk/jdk.h"
#include "runtime/module.h"
#include "runtime/object.h"

#include <string.h>

static const char primitive_letters[] = "ZBCSIJFDV";
static VM_STATE Class *primitive_classes[sizeof primitive_letters - 1];
static VM_STATE Class *array_interfaces[2];
static Lock array_lock = {.rank = RANK_OUTER};

void mirror_create(Class *class)
{
    if (class->shape.mirror_size == 0)
        class->shape.mirror_size = jdk.class_class->shape.size;
    Object *object = heap_allocate_old(class->shape.mirror_size);
    object->shape = narrow(jdk.class_class);
    Ref mirror = ref_at(object);
    OBJECT_FIELD(Narrow, mirror, jdk.class_target) = narrow(class);
    if (class->loader->object != 0)
        object_set_ref(mirror, jdk.class_loader, class->loader->object);
    if (class_module(class)->object != 0)
        object_set_ref(mirror, jdk.class_module, class_module(class)->object);
    if (class->component != NULL)
        object_set_ref(mirror, jdk.class_component_type, class->component->mirror);
    if (jdk.class_modifiers != 0)
        OBJECT_FIELD(uint16_t, mirror, jdk.class_modifiers) = class->modifiers;
    if (jdk.class_primitive != 0)
        OBJECT_FIELD(bool, mirror, jdk.class_primitive) = class->primitive != 0;
    class->mirror = mirror;
    root_set_add(&class->loader->roots, &class->mirror);
}

void class_enlist(Class *class)
{
    ClassLoader *loader = class->loader;
    lock_acquire(&loader->lock);
    class->defined_before = loader->last_defined;
    __atomic_store_n(&loader->last_defined, class, __ATOMIC_RELEASE);
    lock_release(&loader->lock);
}

Class *class_of_mirror(Ref mirror)
{
    return widen(OBJECT_FIELD(Narrow, mirror, jdk.class_target));
}

void primitive_classes_create(void)
{
    for (size_t i = 0; i < COUNT_OF(primitive_classes); i++) {
        Class *class = ARENA_NEW(&bootstrap_loader.arena, Class, 1);
        class->primitive = primitive_letters[i];
        class->name = symbol_of(descriptor_primitive_name(class->primitive));
        class->loader = &bootstrap_loader;
        class->shape.roots = &bootstrap_loader.roots;
        class->package = jdk.object_class->package;
        class->flags = class->modifiers = ACC_PUBLIC | ACC_FINAL | ACC_ABSTRACT;
        class->state = CLASS_INITIALIZED;
        mirror_create(class);
        class_enlist(class);
        primitive_classes[i] = class;
    }
    array_interfaces[0] = jdk.cloneable_class;
    array_interfaces[1] = jdk.serializable_class;
    jdk.byte_array_class = class_array_of(class_primitive('B'));
    jdk.object_array_class = class_array_of(jdk.object_class);
}

Class *class_primitive(char letter)
{
    return primitive_classes[strchr(primitive_letters, letter) - primitive_letters];
}

static Symbol array_name(const Class *component)
{
    SCRATCH_ARENA(scratch);
    if (component->primitive != 0)
        return symbol_intern((char[]){'[', component->primitive}, 2);
    if (component->component != NULL)
        return symbol_of_in(&component->loader->arena, arena_format(&scratch, "[%s", component->name->text));
    return symbol_of_in(&component->loader->arena, arena_format(&scratch, "[L%s;", component->name->text));
}

// JVMS 5.3.3.
static Class *create_array_class(Class *component)
{
    Class *object = jdk.object_class;
    size_t vtable_size = object->vtable_length * sizeof(Method *);
    Class *class = arena_allocate(&component->loader->arena, sizeof(Class) + vtable_size);
    class->shape.kind = component->primitive != 0 ? SHAPE_PRIMITIVE_ARRAY : SHAPE_REFERENCE_ARRAY;
    class->shape.element_shift = (uint8_t)type_size_shift(component->primitive);
    class->shape.roots = &component->loader->roots;
    class->display[0] = narrow(object);
    class->depth = 1;
    class->super = object;
    class->component = component;
    class->name = array_name(component);
    class->loader = component->loader;
    class->package = component->package;
    class->flags = (component->flags & ACC_PUBLIC) | ACC_FINAL | ACC_ABSTRACT;
    class->modifiers =
        (component->modifiers & (ACC_PUBLIC | ACC_PRIVATE | ACC_PROTECTED)) | ACC_FINAL | ACC_ABSTRACT;
    class->state = CLASS_INITIALIZED;
    class->interfaces = class->all_interfaces = array_interfaces;
    class->all_interface_count = class->interface_count = COUNT_OF(array_interfaces);
    class->vtable_length = object->vtable_length;
    memcpy(class->vtable, object->vtable, vtable_size);
    mirror_create(class);
    class_enlist(class);
    return class;
}

Class *class_array_of(Class *component)
{
    Class *class = __atomic_load_n(&component->array_class, __ATOMIC_ACQUIRE);
    if (LIKELY(class != NULL))
        return class;
    lock_acquire(&array_lock);
    if (component->array_class == NULL)
        __atomic_store_n(&component->array_class, create_array_class(component), __ATOMIC_RELEASE);
    lock_release(&array_lock);
    return component->array_class;
}
