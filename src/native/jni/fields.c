// JNI: reading and writing fields. A jfieldID is a Field.
#include "native/jni/env.h"
#include "runtime/volatile.h"

// Statics lie in the mirror of the class that declares them, so one function serves both kinds of field.
static Ref holder_of(jobject object, const Field *field)
{
    return field->flags & ACC_STATIC ? field->class->mirror : jni_ref(object);
}

static void end_write(const Thread *thread, const Field *field)
{
    if (field->flags & ACC_VOLATILE)
        volatile_after_write(thread);
}

static jobject get_object(JNIEnv *env UNUSED, jobject object, jfieldID id)
{
    JNI_ENTRY;
    const Field *field = (const Field *)id;
    Ref value = object_get_ref(holder_of(object, field), field->offset);
    volatile_after_read();
    return jni_local(thread, value);
}

static void set_object(JNIEnv *env UNUSED, jobject object, jfieldID id, jobject value)
{
    JNI_ENTRY;
    const Field *field = (const Field *)id;
    volatile_before_write();
    object_set_ref(holder_of(object, field), field->offset, jni_ref(value));
    end_write(thread, field);
}

#define DEFINE_FIELD_FUNCTIONS(Name, type, letter, member)                                                   \
    static type get_##type(JNIEnv *env UNUSED, jobject object, jfieldID id)                                  \
    {                                                                                                        \
        JNI_ENTRY;                                                                                           \
        const Field *field = (const Field *)id;                                                              \
        type value;                                                                                          \
        __atomic_load(&OBJECT_FIELD(type, holder_of(object, field), field->offset), &value,                  \
                      __ATOMIC_RELAXED);                                                                     \
        volatile_after_read();                                                                               \
        return value;                                                                                        \
    }                                                                                                        \
    static void set_##type(JNIEnv *env UNUSED, jobject object, jfieldID id, type value)                      \
    {                                                                                                        \
        JNI_ENTRY;                                                                                           \
        const Field *field = (const Field *)id;                                                              \
        type stored = (letter) == 'Z' ? (type)((int)value & 1) : value;                                      \
        volatile_before_write();                                                                             \
        __atomic_store(&OBJECT_FIELD(type, holder_of(object, field), field->offset), &stored,                \
                       __ATOMIC_RELAXED);                                                                    \
        end_write(thread, field);                                                                            \
    }

JNI_PRIMITIVE_TYPES(DEFINE_FIELD_FUNCTIONS)

#define ADD_FIELD_FUNCTIONS(Name, type, letter, member)                                                      \
    functions->Get##Name##Field = functions->GetStatic##Name##Field = get_##type;                            \
    functions->Set##Name##Field = functions->SetStatic##Name##Field = set_##type;

void jni_add_fields(JniTable *table)
{
    JniFunctions *functions = &table->functions;
    ADD_FIELD_FUNCTIONS(Object, object, 'L', ref)
    JNI_PRIMITIVE_TYPES(ADD_FIELD_FUNCTIONS)
}
