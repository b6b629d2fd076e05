// Field.get, Field.set and their kin, for a field that any caller may use. The JDK would make an accessor for
// each field, from JDK 21 on out of method handles. Errors and the other fields are left to it.
#include "intrinsics/intrinsic.h"
#include "native/reflect/reflection.h"
#include "runtime/box.h"
#include "runtime/module.h"

LAYOUT(reflected, "java/lang/reflect/Field", "ZLjava/lang/Class;", override, type);

typedef struct {
    void *address; // NULL if the JDK must do it
    char type;     // a descriptor's first letter
} Place;

static bool is_open_to_all(const Field *field)
{
    const Package *package = field->class->package;
    return (field->flags & field->class->flags & ACC_PUBLIC) &&
           (package->module->name == NULL || package->exported_to_all);
}

// `args` begin with the Field and the object.
static Place locate(const Slot *args, bool writes)
{
    const Field *field = reflection_field_of(args[0].ref);
    if (!reflected_known() || (field->flags & ACC_VOLATILE))
        return (Place){0};
    bool accessible = OBJECT_FIELD(bool, args[0].ref, reflected.override);
    if (!accessible && !is_open_to_all(field))
        return (Place){0};
    if (writes && (field->flags & ACC_FINAL) && (!accessible || field->trusted_final))
        return (Place){0};
    Ref holder = field->flags & ACC_STATIC ? field->class->mirror : args[1].ref;
    bool usable = field->flags & ACC_STATIC
                      ? class_is_initialized(field->class)
                      : holder != 0 && class_is_subclass(object_class(holder), field->class);
    return (Place){usable ? (char *)ref_address(holder) + field->offset : NULL, field->descriptor->text[0]};
}

static bool is_reference(char type)
{
    return type == 'L' || type == '[';
}

static bool get_as(Slot *args, char wanted)
{
    Place place = locate(args, false);
    if (place.address == NULL)
        return false;
    Slot value = value_load(place.address, place.type);
    if (wanted == 'L' ? !is_reference(place.type) : !widen_value(place.type, wanted, &value))
        return false;
    args[0] = value;
    return true;
}

static bool store_primitive(Place place, char given, Slot value)
{
    if (place.address == NULL || !widen_value(given, place.type, &value))
        return false;
    value_store(place.address, place.type, value);
    return true;
}

INTRINSIC(get_reference)
{
    return get_as(args, 'L');
}

static Slot get_boxed(Thread *thread, Slot *args)
{
    Place place = locate(args, false);
    if (place.address == NULL)
        return native_decline(thread);
    return ref_result(box_value(thread, place.type, value_load(place.address, place.type)));
}

INTRINSIC(set_object)
{
    Place place = locate(args, true);
    Slot value = args[2];
    if (!is_reference(place.type)) {
        char given = unbox_value(args[2].ref, &value);
        return store_primitive(place, given, value);
    }
    const Class *type = class_of_mirror(object_get_ref(args[0].ref, reflected.type));
    if (place.address == NULL || (value.ref != 0 && !class_is_assignable(object_class(value.ref), type)))
        return false;
    value_store(place.address, 'L', value);
    return true;
}

#define PRIMITIVE_TYPES(X)                                                                                   \
    X(Boolean, 'Z')                                                                                          \
    X(Byte, 'B') X(Char, 'C') X(Short, 'S') X(Int, 'I') X(Long, 'J') X(Float, 'F') X(Double, 'D')

#define ACCESSORS(name, letter)                                                                              \
    INTRINSIC(get##name)                                                                                     \
    {                                                                                                        \
        return get_as(args, letter);                                                                         \
    }                                                                                                        \
    INTRINSIC(set##name)                                                                                     \
    {                                                                                                        \
        return store_primitive(locate(args, true), letter, args[2]);                                         \
    }
PRIMITIVE_TYPES(ACCESSORS)

#define ENTRIES(name, letter)                                                                                \
    {"get" #name, NULL, .intrinsic = get##name}, {"set" #name, NULL, .intrinsic = set##name},

NATIVES(field, "java/lang/reflect/Field", {"get", NULL, .override = get_boxed, .intrinsic = get_reference},
        {"set", NULL, .intrinsic = set_object}, PRIMITIVE_TYPES(ENTRIES));
