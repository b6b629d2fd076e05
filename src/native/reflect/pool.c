// jdk.internal.reflect.ConstantPool, through which the JDK parses annotations. Each native takes the pool
// object, the mirror that stands for the pool, and an index.
#include "loader/resolve.h"
#include "native/native.h"
#include "native/reflect/reflection.h"
#include "runtime/call.h"
#include "runtime/exception.h"
#include "runtime/java_string.h"
#include "runtime/jdk/jdk.h"

#define TAG(name) (1U << CONSTANT_##name)
#define METHOD_TAGS (TAG(Methodref) | TAG(InterfaceMethodref))
#define MEMBER_TAGS (METHOD_TAGS | TAG(Fieldref))

static Slot get_constant_pool(Thread *thread, Slot *args)
{
    if (class_of_mirror(args[0].ref)->file == NULL)
        return NO_RESULT;
    Class *class = call_class(thread, JDK_CONSTANT_POOL);
    Ref pool = class == NULL ? 0 : object_new(thread, class);
    if (pool != 0)
        object_set_ref(pool, jdk.pool_owner, args[0].ref);
    return ref_result(pool);
}

NATIVES(class, "java/lang/Class", {"getConstantPool", NULL, .function = get_constant_pool});

static bool check_entry(Thread *thread, const ClassFile *file, int32_t index, unsigned tags)
{
    const char *error = "java/lang/IllegalArgumentException";
    if (index < 1 || index >= file->pool_count)
        return throw_new(thread, error, "Constant pool index out of bounds");
    return (tags >> pool_tag(file, (uint32_t)index) & 1) ||
           throw_new(thread, error, "Wrong type at constant pool index");
}

// A native that gives `answer`, from `class`, `file` and `index`, if the entry has one of the tags.
#define POOL_QUERY(name, tags, member, answer)                                                               \
    static Slot name(Thread *thread, Slot *args)                                                             \
    {                                                                                                        \
        Class *class = class_of_mirror(args[1].ref);                                                         \
        const ClassFile *file = class->file;                                                                 \
        uint16_t index = (uint16_t)args[2].i;                                                                \
        return check_entry(thread, file, args[2].i, tags) ? (Slot){.member = (answer)} : NO_RESULT;          \
    }

static Ref mirror_of(const Class *class)
{
    return class == NULL ? 0 : class->mirror;
}

static Ref text_of(Thread *thread, Utf8 text)
{
    return string_from_utf8(thread, text.bytes, text.length);
}

static Ref member_at(Thread *thread, Class *class, uint16_t index, bool may_load)
{
    if (!may_load && peek_class(class, pool_operand(class->file, index, 0)) == NULL)
        return 0;
    if (pool_tag(class->file, index) == CONSTANT_Fieldref) {
        Field *field = resolve_field(thread, class, index);
        return field == NULL ? 0 : reflection_new_field(thread, field);
    }
    Method *method = resolve_method(thread, class, index);
    return method == NULL ? 0 : reflection_new_executable(thread, method);
}

// The names in a NameAndType entry, or in a member's entry, whose class comes first.
static Ref names_at(Thread *thread, const ClassFile *file, uint16_t index)
{
    const Ref *first = thread->handle_top;
    if (pool_tag(file, index) != CONSTANT_NameAndType) {
        handle_new(thread, string_intern_symbol(thread, pool_member(file, index).class_name));
        index = pool_operand(file, index, 1);
    }
    for (int i = 0; i < 2 && thread->exception == 0; i++)
        handle_new(thread, text_of(thread, pool_utf8_bytes(file, pool_operand(file, index, i))));
    return reflection_gather(thread, jdk.string_class, first);
}

POOL_QUERY(get_tag, ~0U, i, pool_tag(file, index))
POOL_QUERY(get_int, TAG(Integer), i, pool_int(file, index))
POOL_QUERY(get_long, TAG(Long), j, pool_long(file, index))
POOL_QUERY(get_float, TAG(Float), f, pool_float(file, index))
POOL_QUERY(get_double, TAG(Double), d, pool_double(file, index))
POOL_QUERY(get_utf8, TAG(Utf8), ref, text_of(thread, pool_utf8_bytes(file, index)))
POOL_QUERY(get_string, TAG(String), ref,
           string_intern_symbol(thread, pool_utf8(file, pool_operand(file, index, 0))))
POOL_QUERY(get_class, TAG(Class), ref, mirror_of(resolve_class(thread, class, index)))
POOL_QUERY(get_loaded_class, TAG(Class), ref, mirror_of(peek_class(class, index)))
POOL_QUERY(get_field, TAG(Fieldref), ref, member_at(thread, class, index, true))
POOL_QUERY(get_loaded_field, TAG(Fieldref), ref, member_at(thread, class, index, false))
POOL_QUERY(get_method, METHOD_TAGS, ref, member_at(thread, class, index, true))
POOL_QUERY(get_loaded_method, METHOD_TAGS, ref, member_at(thread, class, index, false))
POOL_QUERY(get_class_index, MEMBER_TAGS, i, pool_operand(file, index, 0))
POOL_QUERY(get_name_and_type_index, MEMBER_TAGS | TAG(InvokeDynamic), i, pool_operand(file, index, 1))
POOL_QUERY(get_member_names, MEMBER_TAGS, ref, names_at(thread, file, index))
POOL_QUERY(get_name_and_type, TAG(NameAndType), ref, names_at(thread, file, index))

static Slot get_size(Thread *thread UNUSED, Slot *args)
{
    return int_result(class_of_mirror(args[1].ref)->file->pool_count);
}

NATIVES(pool, JDK_CONSTANT_POOL, {"getSize0", NULL, .function = get_size},
        {"getTagAt0", NULL, .function = get_tag}, {"getIntAt0", NULL, .function = get_int},
        {"getLongAt0", NULL, .function = get_long}, {"getFloatAt0", NULL, .function = get_float},
        {"getDoubleAt0", NULL, .function = get_double}, {"getUTF8At0", NULL, .function = get_utf8},
        {"getStringAt0", NULL, .function = get_string}, {"getClassAt0", NULL, .function = get_class},
        {"getClassAtIfLoaded0", NULL, .function = get_loaded_class},
        {"getFieldAt0", NULL, .function = get_field},
        {"getFieldAtIfLoaded0", NULL, .function = get_loaded_field},
        {"getMethodAt0", NULL, .function = get_method},
        {"getMethodAtIfLoaded0", NULL, .function = get_loaded_method},
        {"getClassRefIndexAt0", NULL, .function = get_class_index},
        {"getNameAndTypeRefIndexAt0", NULL, .function = get_name_and_type_index},
        {"getMemberRefInfoAt0", NULL, .function = get_member_names},
        {"getNameAndTypeRefInfoAt0", NULL, .function = get_name_and_type});
