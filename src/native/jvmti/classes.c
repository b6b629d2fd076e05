// What agents ask about classes.
#include "classfile/descriptor.h"
#include "loader/loader.h"
#include "native/jvmti/transform.h"
#include "runtime/describe.h"

void jvmti_visit_classes(void (*visit)(Class *class, void *context), void *context)
{
    for (ClassLoader *loader = &bootstrap_loader; loader != NULL; loader = loader->next) {
        for (Class *class = loader->last_defined; class != NULL; class = class->defined_before)
            visit(class, context);
    }
}

typedef struct {
    void (*visit)(Method *method, void *context);
    void *context;
} BodyVisitor;

static void visit_bodies_of(Class *class, void *context)
{
    const BodyVisitor *visitor = context;
    for (Method *method = class->methods; method < class->methods + class->method_count; method++) {
        if (method->body != NULL)
            visitor->visit(method, visitor->context);
    }
    for (OldMethod *old = class->history != NULL ? class->history->old_methods : NULL; old != NULL;
         old = old->earlier)
        visitor->visit(&old->method, visitor->context);
}

void jvmti_visit_bodies(void (*visit)(Method *method, void *context), void *context)
{
    jvmti_visit_classes(visit_bodies_of, &(BodyVisitor){visit, context});
}

static void add_class(Class *class, void *classes)
{
    if (class->primitive == 0)
        LIST_ADD(*(ObjectList *)classes) = jni_local(jni_env.thread, class->mirror);
}

JVMTI_FUNCTION(GetLoadedClasses, jint *count, jclass **result)
{
    NOT_NULL(count && result);
    JVMTI_ENTRY;
    STOP_WORLD;
    ObjectList classes = {0};
    jvmti_visit_classes(add_class, &classes);
    return jvmti_give_objects(classes, count, result);
}

static void add_with_arrays(Class *class, ObjectList *classes)
{
    for (; class != NULL; class = class->array_class)
        add_class(class, classes);
}

JVMTI_FUNCTION(GetClassLoaderClasses, jobject object, jint *count, jclass **result)
{
    NOT_NULL(count && result);
    JVMTI_ENTRY;
    REQUIRE(jni_ref(object) == 0 || jvmti_is_instance(object, jdk.loader_class), INVALID_OBJECT);
    const ClassLoader *loader = loader_of_object(jni_ref(object));
    STOP_WORLD;
    ObjectList classes = {0};
    const void *name;
    void *class;
    for (size_t position = 0; table_next(&loader->classes, &position, &name, &class);)
        add_with_arrays(class, &classes);
    for (const char *letter = "ZBCSIJFD"; *letter != '\0'; letter++)
        add_with_arrays(class_primitive(*letter), &classes);
    return jvmti_give_objects(classes, count, result);
}

// A hidden class has a dot before its suffix, where its name in the VM has a plus.
static char *signature_of(const Class *class)
{
    SCRATCH_ARENA(scratch);
    char *signature =
        jvmti_copy_text(class->primitive != 0      ? (char[]){class->primitive, '\0'}
                        : class->component != NULL ? class->name->text
                                                   : arena_format(&scratch, "L%s;", class->name->text));
    if (class_element(class)->hidden)
        *strrchr(signature, '+') = '.';
    return signature;
}

JVMTI_FUNCTION(GetClassSignature, jclass mirror, char **signature, char **generic)
{
    JVMTI_ENTRY;
    TAKE_CLASS(mirror);
    const ClassFile *file = class->file;
    if (signature != NULL)
        *signature = signature_of(class);
    if (generic != NULL)
        *generic = file != NULL ? jvmti_generic_signature(file, file->attributes) : NULL;
    return OK;
}

char *jvmti_generic_signature(const ClassFile *file, Attributes attributes)
{
    return jvmti_copy_utf8(pool_utf8_bytes(file, attribute_index(file, attributes, ATTRIBUTE_Signature)));
}

// Defines a function whose result is one expression about `class`.
#define CLASS_QUERY(name, type, answer)                                                                      \
    JVMTI_FUNCTION(name, jclass mirror, type *result)                                                        \
    {                                                                                                        \
        NOT_NULL(result);                                                                                    \
        JVMTI_ENTRY;                                                                                         \
        TAKE_CLASS(mirror);                                                                                  \
        *result = (answer);                                                                                  \
        return OK;                                                                                           \
    }

static jint status_of(const Class *class)
{
    if (class->file == NULL)
        return class->primitive != 0 ? JVMTI_CLASS_STATUS_PRIMITIVE : JVMTI_CLASS_STATUS_ARRAY;
    return (class->state != CLASS_LOADED ? JVMTI_CLASS_STATUS_VERIFIED | JVMTI_CLASS_STATUS_PREPARED : 0) |
           (class->state == CLASS_INITIALIZED ? JVMTI_CLASS_STATUS_INITIALIZED : 0) |
           (class->state == CLASS_ERRONEOUS ? JVMTI_CLASS_STATUS_ERROR : 0);
}

CLASS_QUERY(GetClassStatus, jint, status_of(class))
CLASS_QUERY(GetClassModifiers, jint, class->modifiers | (class->flags & ACC_SUPER))
CLASS_QUERY(IsInterface, jboolean, class_is_interface(class))
CLASS_QUERY(IsArrayClass, jboolean, class->component != NULL)
CLASS_QUERY(IsModifiableClass, jboolean, class_is_modifiable(class))
CLASS_QUERY(GetClassLoader, jobject, jni_local(thread, class->loader->definer->object))

// Declares `class`, and `file`, which arrays and primitive types lack.
#define TAKE_CLASS_FILE(mirror)                                                                              \
    TAKE_CLASS(mirror);                                                                                      \
    const ClassFile *file = class->file;                                                                     \
    REQUIRE(file != NULL, ABSENT_INFORMATION)

JVMTI_FUNCTION(GetSourceFileName, jclass mirror, char **result)
{
    NEEDS(can_get_source_file_name);
    NOT_NULL(result);
    JVMTI_ENTRY;
    TAKE_CLASS_FILE(mirror);
    REQUIRE(class_file_source_name(file) != NULL, ABSENT_INFORMATION);
    *result = jvmti_copy_text(class_file_source_name(file)->text);
    return OK;
}

JVMTI_FUNCTION(GetSourceDebugExtension, jclass mirror, char **result)
{
    NEEDS(can_get_source_debug_extension);
    NOT_NULL(result);
    JVMTI_ENTRY;
    TAKE_CLASS_FILE(mirror);
    Attribute extension = attribute_find(file, file->attributes, ATTRIBUTE_SourceDebugExtension);
    REQUIRE(extension.bytes != NULL, ABSENT_INFORMATION);
    *result = jvmti_copy_utf8((Utf8){(const char *)extension.bytes, extension.length});
    return OK;
}

JVMTI_FUNCTION(GetClassVersionNumbers, jclass mirror, jint *minor, jint *major)
{
    NOT_NULL(minor && major);
    JVMTI_ENTRY;
    TAKE_CLASS_FILE(mirror);
    *minor = file->minor_version;
    *major = file->major_version;
    return OK;
}

JVMTI_FUNCTION(GetConstantPool, jclass mirror, jint *count, jint *length, unsigned char **bytes)
{
    enum { POOL_OFFSET = 10 }; // after the magic number, the version and the count
    NEEDS(can_get_constant_pool);
    NOT_NULL(count && length && bytes);
    JVMTI_ENTRY;
    TAKE_CLASS_FILE(mirror);
    *count = file->pool_count;
    *length = (jint)file->flags_offset - POOL_OFFSET;
    *bytes = memcpy(NEW_RESULT(char, *length), file->bytes + POOL_OFFSET, (size_t)*length);
    return OK;
}

// Starts a function that lists some part of a class that has been linked.
#define TAKE_PREPARED_CLASS(mirror)                                                                          \
    NOT_NULL(count != NULL && result != NULL);                                                               \
    JVMTI_ENTRY;                                                                                             \
    TAKE_CLASS(mirror);                                                                                      \
    REQUIRE(class->state != CLASS_LOADED, CLASS_NOT_PREPARED)

// A class that has been redefined may have its methods in another order than its file has.
static int compare_places(const void *first, const void *second)
{
    return (int)((*(Method *const *)first)->info - (*(Method *const *)second)->info);
}

JVMTI_FUNCTION(GetClassMethods, jclass mirror, jint *count, jmethodID **result)
{
    TAKE_PREPARED_CLASS(mirror);
    *count = class->method_count;
    *result = NEW_RESULT(jmethodID, *count);
    for (jint i = 0; i < *count; i++)
        (*result)[i] = (jmethodID)(class->methods + i);
    qsort(*result, class->method_count, sizeof(jmethodID), compare_places);
    return OK;
}

JVMTI_FUNCTION(GetClassFields, jclass mirror, jint *count, jfieldID **result)
{
    TAKE_PREPARED_CLASS(mirror);
    *count = class->field_count;
    *result = NEW_RESULT(jfieldID, *count);
    for (jint i = 0; i < *count; i++)
        (*result)[i] = (jfieldID)(class->fields + i);
    return OK;
}

JVMTI_FUNCTION(GetImplementedInterfaces, jclass mirror, jint *count, jclass **result)
{
    TAKE_PREPARED_CLASS(mirror);
    ObjectList interfaces = {0};
    for (size_t i = 0; class->file != NULL && i < class->interface_count; i++)
        add_class(class->interfaces[i], &interfaces);
    return jvmti_give_objects(interfaces, count, result);
}
