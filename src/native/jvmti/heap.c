// Shows agents the heap: every object in turn, or the references that lead from the roots. The world is
// stopped throughout, so objects stay where they are.
#include "heap/collector.h"
#include "heap/global_handle.h"
#include "heap/object_cells.h"
#include "loader/loader.h"
#include "native/jvmti/tags.h"
#include "runtime/describe.h"
#include "runtime/java_string.h"
#include "runtime/threads/collection.h"
#include "runtime/threads/thread_list.h"

typedef struct {
    Environment *environment;
    const jvmtiHeapCallbacks *callbacks;
    void *data;
    jint filter;
    const Class *class; // if not NULL, only its instances are reported
    bool follows_references;
    bool is_aborted;
    Arena *arena;
    Table reached; // objects, and the root sets of loaders
    LIST(Ref) to_visit;
    // Of the roots that are being reported.
    jvmtiHeapReferenceKind root_kind;
    jvmtiHeapReferenceInfo root_info;
} Tour;

static Tour tour;

// An object as a callback sees it. The callback may change `tag`.
typedef struct {
    Ref object;
    jlong class_tag, size, tag, first_tag;
    jint length;
} Sight;

static Sight look_at(Ref object)
{
    const Class *class = object_class(object);
    jlong tag = tag_get(tour.environment, object);
    return (Sight){object,
                   tag_get(tour.environment, class->mirror),
                   (jlong)size_of(ref_address(object), &class->shape),
                   tag,
                   tag,
                   class->component != NULL ? array_length(object) : -1};
}

static bool passes_filter(const Sight *sight)
{
    jint kinds = (sight->tag != 0 ? JVMTI_HEAP_FILTER_TAGGED : JVMTI_HEAP_FILTER_UNTAGGED) |
                 (sight->class_tag != 0 ? JVMTI_HEAP_FILTER_CLASS_TAGGED : JVMTI_HEAP_FILTER_CLASS_UNTAGGED);
    return !tour.is_aborted && !(tour.filter & kinds) &&
           (tour.class == NULL || tour.class == object_class(sight->object));
}

static void heed(const Sight *sight, jint answer)
{
    if (sight->tag != sight->first_tag)
        tag_set(tour.environment, sight->object, sight->tag);
    tour.is_aborted |= (answer & JVMTI_VISIT_ABORT) != 0;
}

static bool is_first_visit(const void *thing)
{
    bool is_first = table_get(&tour.reached, thing) == NULL;
    if (is_first)
        table_put(&tour.reached, tour.arena, thing, &tour);
    return is_first;
}

// `referrer` is null for a root.
static void report_reference(jvmtiHeapReferenceKind kind, const jvmtiHeapReferenceInfo *info, Ref referrer,
                             Ref object)
{
    if (object == 0 || !tour.follows_references)
        return;
    Sight sight = look_at(object);
    jint answer = JVMTI_VISIT_OBJECTS;
    if (tour.callbacks->heap_reference_callback != NULL && passes_filter(&sight)) {
        Sight from = referrer != 0 ? look_at(referrer) : (Sight){0};
        jlong *from_tag = referrer == object ? &sight.tag : referrer != 0 ? &from.tag : NULL;
        answer =
            tour.callbacks->heap_reference_callback(kind, info, sight.class_tag, from.class_tag, sight.size,
                                                    &sight.tag, from_tag, sight.length, tour.data);
        heed(&sight, answer);
        heed(&from, answer);
    }
    if ((answer & JVMTI_VISIT_OBJECTS) && is_first_visit(ref_address(object)))
        LIST_ADD_IN(tour.arena, tour.to_visit) = object;
}

static void report_field(Ref holder, const Field *field, jint index)
{
    jvmtiHeapReferenceKind kind =
        field->flags & ACC_STATIC ? JVMTI_HEAP_REFERENCE_STATIC_FIELD : JVMTI_HEAP_REFERENCE_FIELD;
    jvmtiHeapReferenceInfo info = {.field = {index}};
    char type = field->descriptor->text[0];
    if (type == 'L' || type == '[') {
        report_reference(kind, &info, holder, object_get_ref(holder, field->offset));
    } else if (tour.callbacks->primitive_field_callback != NULL) {
        Sight sight = look_at(holder);
        jvalue value = {.j = 0};
        memcpy(&value, &OBJECT_FIELD(char, holder, field->offset), (size_t)1 << type_size_shift(type));
        if (passes_filter(&sight))
            heed(&sight,
                 tour.callbacks->primitive_field_callback(kind, &info, sight.class_tag, &sight.tag, value,
                                                          (jvmtiPrimitiveType)type, tour.data));
    }
}

// Fields are numbered through all the interfaces, and then through the classes from Object down.
static void report_fields(Ref holder, const Class *class, uint16_t static_flag)
{
    jint end = 0;
    for (size_t i = 0; i < class->all_interface_count; i++)
        end += class->all_interfaces[i]->field_count;
    for (const Class *owner = class; owner != NULL; owner = owner->super)
        end += owner->field_count;
    for (const Class *owner = class; owner != NULL; owner = static_flag ? NULL : owner->super) {
        end -= owner->field_count;
        for (jint i = 0; i < owner->field_count; i++) {
            if ((owner->fields[i].flags & ACC_STATIC) == static_flag)
                report_field(holder, &owner->fields[i], end + i);
        }
    }
}

static void report_root(Ref *cell)
{
    bool has_info = tour.root_kind == JVMTI_HEAP_REFERENCE_STACK_LOCAL;
    report_reference(tour.root_kind, has_info ? &tour.root_info : NULL, 0, *cell);
}

// The classes and constants of a loader live as long as any one of its classes does.
static void report_roots_of_loader(const ClassLoader *loader)
{
    tour.root_kind = loader->roots.permanent ? JVMTI_HEAP_REFERENCE_SYSTEM_CLASS : JVMTI_HEAP_REFERENCE_OTHER;
    if (tour.follows_references && is_first_visit(loader))
        root_set_visit(&loader->roots, report_root);
}

static void report_class(Ref mirror, const Class *class)
{
    if (class->super != NULL && class->super != jdk.object_class)
        report_reference(JVMTI_HEAP_REFERENCE_SUPERCLASS, NULL, mirror, class->super->mirror);
    report_reference(JVMTI_HEAP_REFERENCE_CLASS_LOADER, NULL, mirror, class->loader->object);
    report_reference(JVMTI_HEAP_REFERENCE_PROTECTION_DOMAIN, NULL, mirror,
                     object_get_ref(mirror, jdk.class_protection_domain));
    report_reference(JVMTI_HEAP_REFERENCE_SIGNERS, NULL, mirror, object_get_ref(mirror, jdk.class_signers));
    for (size_t i = 0; i < class->interface_count; i++)
        report_reference(JVMTI_HEAP_REFERENCE_INTERFACE, NULL, mirror, class->interfaces[i]->mirror);
    report_fields(mirror, class, ACC_STATIC);
}

static void report_values(Ref object, const Class *class)
{
    Sight sight = look_at(object);
    if (!passes_filter(&sight))
        return;
    if (class->shape.kind == SHAPE_PRIMITIVE_ARRAY &&
        tour.callbacks->array_primitive_value_callback != NULL) {
        heed(&sight,
             tour.callbacks->array_primitive_value_callback(
                 sight.class_tag, sight.size, &sight.tag, sight.length,
                 (jvmtiPrimitiveType) class->component->primitive, ARRAY_ELEMENTS(char, object), tour.data));
    } else if (class == jdk.string_class && tour.callbacks->string_primitive_value_callback != NULL &&
               object_get_ref(object, STRING_VALUE_OFFSET) != 0) {
        SCRATCH_ARENA(scratch);
        jint length = string_length(object);
        jchar *units = ARENA_NEW(&scratch, jchar, length + 1);
        for (jint i = 0; i < length; i++)
            units[i] = string_char_at(object, i);
        heed(&sight, tour.callbacks->string_primitive_value_callback(sight.class_tag, sight.size, &sight.tag,
                                                                     units, length, tour.data));
    }
}

static void report_contents(Ref object)
{
    const Class *class = object_class(object);
    if (class == jdk.class_class && class_of_mirror(object) != NULL) {
        report_class(object, class_of_mirror(object));
        return;
    }
    report_reference(JVMTI_HEAP_REFERENCE_CLASS, NULL, object, class->mirror);
    report_fields(object, class, 0);
    report_values(object, class);
    for (jint i = 0; class->shape.kind == SHAPE_REFERENCE_ARRAY && i < array_length(object); i++)
        report_reference(JVMTI_HEAP_REFERENCE_ARRAY_ELEMENT, &(jvmtiHeapReferenceInfo){.array = {i}}, object,
                         ARRAY_ELEMENTS(Ref, object)[i]);
}

static void report_root_with_context(Ref *cell, void *unused UNUSED)
{
    report_root(cell);
}

// The collector does not say which frame or slot a reference is in.
static void report_roots_of_thread(Thread *thread)
{
    if (thread->object == 0)
        return;
    tour.root_kind = JVMTI_HEAP_REFERENCE_THREAD;
    report_root(&thread->object);
    tour.root_info.stack_local =
        (jvmtiHeapReferenceInfoStackLocal){tag_get(tour.environment, thread->object),
                                           OBJECT_FIELD(jlong, thread->object, jdk.thread_id), .slot = -1};
    tour.root_kind = JVMTI_HEAP_REFERENCE_STACK_LOCAL;
    collection_visit_thread(thread, &(FrameVisitor){.visit_ref = report_root_with_context});
}

static void report_roots(void)
{
    for (const ClassLoader *loader = &bootstrap_loader; loader != NULL; loader = loader->next) {
        if (loader->roots.permanent)
            report_roots_of_loader(loader);
    }
    tour.root_kind = JVMTI_HEAP_REFERENCE_JNI_GLOBAL;
    global_handles_visit_strong(report_root_with_context, NULL);
    for (Thread *each = threads_first(); each != NULL; each = each->next)
        report_roots_of_thread(each);
}

static jvmtiError start_tour(jvmtiEnv *env, jint filter, jclass mirror, const jvmtiHeapCallbacks *callbacks,
                             const void *data)
{
    NEEDS(can_tag_objects);
    NOT_NULL(callbacks);
    REQUIRE(mirror == NULL || jvmti_is_instance(mirror, jdk.class_class), INVALID_CLASS);
    tour = (Tour){SELF, callbacks, (void *)data, filter, .class = mirror != NULL ? jni_class(mirror) : NULL};
    return OK;
}

JVMTI_FUNCTION(FollowReferences, jint filter, jclass mirror, jobject first,
               const jvmtiHeapCallbacks *callbacks, const void *data)
{
    JVMTI_ENTRY;
    REQUIRE(first == NULL || jni_ref(first) != 0, INVALID_OBJECT);
    STOP_WORLD;
    TRY(start_tour(env, filter, mirror, callbacks, data));
    SCRATCH_ARENA(scratch);
    tour.arena = &scratch;
    tour.follows_references = true;
    if (first == NULL)
        report_roots();
    else if (is_first_visit(ref_address(jni_ref(first))))
        report_contents(jni_ref(first));
    while (tour.to_visit.count > 0 && !tour.is_aborted) {
        Ref object = tour.to_visit.items[--tour.to_visit.count];
        report_contents(object);
        if (first == NULL && object_class(object) == jdk.class_class && class_of_mirror(object) != NULL)
            report_roots_of_loader(class_of_mirror(object)->loader);
    }
    return OK;
}

static void report_object(Ref object, void *unused UNUSED)
{
    Sight sight = look_at(object);
    if (!passes_filter(&sight))
        return;
    if (tour.callbacks->heap_iteration_callback != NULL)
        heed(&sight, tour.callbacks->heap_iteration_callback(sight.class_tag, sight.size, &sight.tag,
                                                             sight.length, tour.data));
    report_contents(object);
}

JVMTI_FUNCTION(IterateThroughHeap, jint filter, jclass mirror, const jvmtiHeapCallbacks *callbacks,
               const void *data)
{
    JVMTI_ENTRY;
    collection_stop_with_all_old(thread);
    jvmtiError error = start_tour(env, filter, mirror, callbacks, data);
    if (error == OK)
        heap_visit_old_objects(report_object, NULL);
    world_resume(thread);
    return error;
}

JVMTI_FUNCTION(ForceGarbageCollection)
{
    JVMTI_ENTRY;
    thread_collect(thread);
    return OK;
}
