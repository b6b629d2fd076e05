// A native agent that prints what JVMTI says of Toured.java: the parts that no debugger or Java agent
// reaches.
#include <jvmti.h>
#include <stdio.h>
#include <string.h>

#define CALL(function, ...) (*jvmti)->function(jvmti, __VA_ARGS__)

static jvmtiEnv *jvmti;
static volatile jlong freed_tag;

static void show_error(const char *what, jvmtiError error)
{
    char *name;
    CALL(GetErrorName, error, &name);
    printf("%s: %s\n", what, name);
    CALL(Deallocate, (unsigned char *)name);
}

static void show_phase(const char *when)
{
    jvmtiPhase phase;
    CALL(GetPhase, &phase);
    printf("%s in phase %d\n", when, phase);
}

static void on_start(jvmtiEnv *env, JNIEnv *jni)
{
    show_phase("start");
}

static void on_init(jvmtiEnv *env, JNIEnv *jni, jthread thread)
{
    show_phase("init");
}

static void on_death(jvmtiEnv *env, JNIEnv *jni)
{
    show_phase("death");
}

static void on_thread(jvmtiEnv *env, JNIEnv *jni, jthread thread)
{
    jvmtiThreadInfo info;
    if (CALL(GetThreadInfo, thread, &info) == JVMTI_ERROR_NONE && strcmp(info.name, "toured") == 0)
        printf("thread %s, priority %d\n", info.name, info.priority);
}

static void on_class(jvmtiEnv *env, JNIEnv *jni, jthread thread, jclass class)
{
    char *signature;
    jint status;
    CALL(GetClassSignature, class, &signature, NULL);
    CALL(GetClassStatus, class, &status);
    if (strcmp(signature, "LToured;") == 0)
        printf("%s has status %d\n", signature, status);
}

static void on_free(jvmtiEnv *env, jlong tag)
{
    freed_tag = tag;
}

JNIEXPORT jint Agent_OnLoad(JavaVM *vm, char *options, void *reserved)
{
    if ((*vm)->GetEnv(vm, (void **)&jvmti, JVMTI_VERSION_11) != JNI_OK || strcmp(options, "fail") == 0)
        return JNI_ERR;
    setvbuf(stdout, NULL, _IOLBF, 0);
    show_phase(options);
    show_error("an event without its capability",
               CALL(SetEventNotificationMode, JVMTI_ENABLE, JVMTI_EVENT_OBJECT_FREE, NULL));
    jint count;
    jthread *threads;
    show_error("threads before the boot", CALL(GetAllThreads, &count, &threads));
    jvmtiCapabilities capabilities = {.can_tag_objects = 1,
                                      .can_generate_object_free_events = 1,
                                      .can_get_monitor_info = 1,
                                      .can_get_owned_monitor_stack_depth_info = 1,
                                      .can_set_native_method_prefix = 1};
    CALL(AddCapabilities, &capabilities);
    jvmtiEventCallbacks callbacks = {.VMStart = on_start,
                                     .VMInit = on_init,
                                     .VMDeath = on_death,
                                     .ThreadStart = on_thread,
                                     .ThreadEnd = on_thread,
                                     .ClassLoad = on_class,
                                     .ClassPrepare = on_class,
                                     .ObjectFree = on_free};
    CALL(SetEventCallbacks, &callbacks, sizeof callbacks);
    for (jvmtiEvent event = JVMTI_EVENT_VM_INIT; event <= JVMTI_EVENT_VM_START; event++)
        CALL(SetEventNotificationMode, JVMTI_ENABLE, event, NULL);
    CALL(SetEventNotificationMode, JVMTI_ENABLE, JVMTI_EVENT_OBJECT_FREE, NULL);
    CALL(SetNativeMethodPrefix, "agent_");
    return CALL(SetSystemProperty, "java.library.path", "/set/by/the/agent");
}

JNIEXPORT void Agent_OnUnload(JavaVM *vm)
{
    show_phase("unload");
}

static jint on_reference(jvmtiHeapReferenceKind kind, const jvmtiHeapReferenceInfo *info, jlong class_tag,
                         jlong referrer_class_tag, jlong size, jlong *tag, jlong *referrer_tag, jint length,
                         void *data)
{
    if (kind == JVMTI_HEAP_REFERENCE_FIELD || kind == JVMTI_HEAP_REFERENCE_STATIC_FIELD)
        printf("reference of kind %d in field %d, from class %ld\n", kind, info->field.index,
               referrer_class_tag);
    return JVMTI_VISIT_OBJECTS;
}

static jint on_object(jlong class_tag, jlong size, jlong *tag, jint length, void *data)
{
    *tag = 5;
    return 0;
}

static jint on_value(jvmtiHeapReferenceKind kind, const jvmtiHeapReferenceInfo *info, jlong class_tag,
                     jlong *tag, jvalue value, jvmtiPrimitiveType type, void *data)
{
    printf("field %d of type %c holds %d\n", info->field.index, type, value.i);
    return 0;
}

static void show_heap(jclass class)
{
    CALL(SetTag, class, 7);
    CALL(FollowReferences, 0, class, NULL, &(jvmtiHeapCallbacks){.heap_reference_callback = on_reference},
         NULL);
    jvmtiHeapCallbacks callbacks = {.heap_iteration_callback = on_object,
                                    .primitive_field_callback = on_value};
    CALL(IterateThroughHeap, 0, class, &callbacks, NULL);
    jint count;
    CALL(GetObjectsWithTags, 1, &(jlong){5}, &count, NULL, NULL);
    printf("%d instances\n", count);
}

static void show_raw_monitor(void)
{
    jrawMonitorID monitor;
    CALL(CreateRawMonitor, "tour", &monitor);
    show_error("notify without the monitor", CALL(RawMonitorNotify, monitor));
    CALL(RawMonitorEnter, monitor);
    CALL(RawMonitorEnter, monitor);
    show_error("wait", CALL(RawMonitorWait, monitor, 1));
    for (int i = 0; i < 3; i++)
        show_error("exit", CALL(RawMonitorExit, monitor));
    CALL(DestroyRawMonitor, monitor);
}

JNIEXPORT void Java_Toured_examine(JNIEnv *jni, jclass class, jobject lock)
{
    jvmtiFrameInfo frames[4];
    jint count;
    CALL(GetStackTrace, NULL, 0, 4, frames, &count);
    for (jint i = 0; i < count; i++) {
        char *name, *descriptor;
        CALL(GetMethodName, frames[i].method, &name, &descriptor, NULL);
        printf("%s%s at %ld\n", name, descriptor, frames[i].location);
    }
    show_error("a frame below the stack",
               CALL(GetFrameLocation, NULL, 9, &frames->method, &frames->location));
    show_error("an object for a class", CALL(GetClassStatus, lock, &count));
    show_error("an object for a thread", CALL(GetFrameCount, lock, &count));
    jvmtiMonitorUsage usage;
    jvmtiMonitorStackDepthInfo *monitors;
    CALL(GetObjectMonitorUsage, lock, &usage);
    CALL(GetOwnedMonitorStackDepthInfo, NULL, &count, &monitors);
    printf("entered %d times; %d monitor, at depth %d\n", usage.entry_count, count, monitors->stack_depth);
    show_heap(class);
    show_raw_monitor();
}

JNIEXPORT void Java_Toured_tag(JNIEnv *jni, jclass class, jobject object, jlong tag)
{
    CALL(SetTag, object, tag);
}

JNIEXPORT jlong Java_Toured_freed(JNIEnv *jni, jclass class)
{
    return freed_tag;
}

JNIEXPORT jint Java_Toured_wrapped(JNIEnv *jni, jclass class)
{
    return 10;
}
