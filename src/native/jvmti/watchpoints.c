// Breakpoints and watched fields, and the choice of the methods to watch.
#include "interp/body.h"
#include "native/fingerprint.h"
#include "native/jvmti/debug.h"
#include "runtime/threads/thread_list.h"

typedef struct {
    const Environment *environment;
    int event;          // that of a breakpoint, or of a field's access or modification
    const void *member; // a Method or a Field
    jlocation location;
    GlobalHandle mirror; // keeps the member's class loaded
} Watchpoint;

// These change only while the world is stopped.
static LIST(Watchpoint) points;
static LIST(const Method *) methods_with_notes;
static bool watches_all, watches_fields;

static size_t position_of(Watchpoint point)
{
    size_t i = 0;
    while (i < points.count &&
           (points.items[i].environment != point.environment || points.items[i].event != point.event ||
            points.items[i].member != point.member || points.items[i].location != point.location))
        i++;
    return i;
}

bool debug_has_breakpoint(const Environment *environment, const Method *method, jlocation location)
{
    return position_of((Watchpoint){environment, JVMTI_EVENT_BREAKPOINT, method, location, NULL}) <
           points.count;
}

bool debug_watches_field(const Environment *environment, const Field *field, int event)
{
    return position_of((Watchpoint){environment, event, field, 0, NULL}) < points.count;
}

bool debug_watches_fields(void)
{
    return watches_fields;
}

// It goes by the name alone, as the instruction may not have been resolved yet.
static bool may_use_field(const Method *method, const Field *field)
{
    const CodeAttribute *code = method->info != NULL ? method->info->code : NULL;
    for (uint32_t pc = 0; code != NULL && pc < code->length;) {
        Instruction instruction = bytecode_decode(code->bytes, pc);
        if (instruction.opcode >= BC_getstatic && instruction.opcode <= BC_putfield &&
            pool_member(method->class->file, instruction.index).name == field->name)
            return true;
        pc += instruction.length;
    }
    return false;
}

bool debug_watches(const Method *method)
{
    bool watches = watches_all;
    for (size_t i = 0; !watches && i < methods_with_notes.count; i++)
        watches = methods_with_notes.items[i] == method;
    for (const Watchpoint *point = points.items; !watches && point < points.items + points.count; point++) {
        watches = point->event == JVMTI_EVENT_BREAKPOINT ? point->member == jvmti_method((Method *)method)
                                                         : may_use_field(method, point->member);
    }
    return watches;
}

static void find_methods_with_notes(const Thread *subject, const Debuggee *debuggee)
{
    if (debuggee->ending != NULL)
        LIST_ADD(methods_with_notes) = debuggee->ending->method;
    jint count = debuggee->notes.count > 0 ? jvmti_frame_count(subject) : 0;
    for (size_t i = 0; i < debuggee->notes.count; i++) {
        FrameWalk walk;
        if (jvmti_find_frame(subject, count - debuggee->notes.items[i].height, &walk) == OK)
            LIST_ADD(methods_with_notes) = walk.method;
    }
}

static void survey_needs(void)
{
    uint64_t enabled = 0;
    FOR_EACH_ENVIRONMENT (each)
        enabled |= each->enabled;
    methods_with_notes.count = 0;
    for (const Thread *each = threads_first(); each != NULL; each = each->next) {
        for (size_t i = 0; each->agents != NULL && i < jvmti_environment_count; i++)
            enabled |= each->agents->settings[i].enabled;
        if (each->agents != NULL && each->agents->debuggee != NULL)
            find_methods_with_notes(each, each->agents->debuggee);
    }
    watches_all = enabled & EVENTS_OF_ALL_CODE;
    watches_fields = false;
    for (size_t i = 0; i < points.count; i++)
        watches_fields |= points.items[i].event != JVMTI_EVENT_BREAKPOINT;
}

typedef struct {
    Thread *thread;
    bool watches_more;
    bool watches_stand_in; // optimised code does not remember where it has put C code in a method's place
} Change;

static void rewatch_method(Method *method, void *context)
{
    Change *change = context;
    const MethodBody *body = method->body;
    if (body->watched == debug_watches(method))
        return;
    body_rebind(change->thread, method);
    change->watches_more |= body->watched;
    change->watches_stand_in |=
        body->watched && (method->intrinsic != NULL || method_has_fingerprint(method));
}

static bool is_watched(const Method *method)
{
    return method->body->watched;
}

void debug_rewatch(Thread *thread)
{
    if (!debug_is_on())
        return;
    survey_needs();
    Change change = {.thread = thread};
    jvmti_visit_bodies(rewatch_method, &change);
    if (change.watches_more)
        jvmti_invalidate(change.watches_stand_in ? jvmti_any_method : is_watched);
}

static void remove_point(size_t position)
{
    global_handle_free(points.items[position].mirror);
    LIST_REMOVE(points, position);
}

void debug_clear_breakpoints_in(const Class *class)
{
    for (size_t i = points.count; i-- > 0;) {
        if (points.items[i].event == JVMTI_EVENT_BREAKPOINT && *points.items[i].mirror == class->mirror)
            remove_point(i);
    }
}

void debug_forget_environment(Thread *thread, const Environment *environment)
{
    for (size_t i = points.count; i-- > 0;) {
        if (points.items[i].environment == environment)
            remove_point(i);
    }
    for (Thread *each = threads_first(); debug_is_on() && each != NULL; each = each->next)
        debug_drop_notes_of(each, environment);
    debug_rewatch(thread);
}

static jvmtiError change_point(Thread *thread, Watchpoint point, const Class *class, bool adds)
{
    STOP_WORLD;
    size_t position = position_of(point);
    if (adds) {
        REQUIRE(position == points.count, DUPLICATE);
        point.mirror = global_handle_new(class->mirror);
        LIST_ADD(points) = point;
    } else {
        REQUIRE(position < points.count, NOT_FOUND);
        remove_point(position);
    }
    debug_rewatch(thread);
    return OK;
}

static jvmtiError change_breakpoint(jvmtiEnv *env, const Method *method, jlocation location, bool adds)
{
    NEEDS(can_generate_breakpoint_events);
    REQUIRE(method != NULL, INVALID_METHODID);
    JVMTI_ENTRY;
    const CodeAttribute *code = method->info != NULL ? method->info->code : NULL;
    REQUIRE(code != NULL && location >= 0 && location < code->length, INVALID_LOCATION);
    return change_point(thread, (Watchpoint){SELF, JVMTI_EVENT_BREAKPOINT, method, location, NULL},
                        method->class, adds);
}

JVMTI_FUNCTION(SetBreakpoint, jmethodID method, jlocation location)
{
    return change_breakpoint(env, (const Method *)method, location, true);
}

JVMTI_FUNCTION(ClearBreakpoint, jmethodID method, jlocation location)
{
    return change_breakpoint(env, (const Method *)method, location, false);
}

#define FIELD_WATCH(name, capability, event, adds)                                                           \
    JVMTI_FUNCTION(name, jclass mirror UNUSED, jfieldID field)                                               \
    {                                                                                                        \
        NEEDS(capability);                                                                                   \
        REQUIRE(field != NULL, INVALID_FIELDID);                                                             \
        JVMTI_ENTRY;                                                                                         \
        return change_point(thread, (Watchpoint){SELF, event, field, 0, NULL},                               \
                            ((const Field *)field)->class, adds);                                            \
    }

FIELD_WATCH(SetFieldAccessWatch, can_generate_field_access_events, JVMTI_EVENT_FIELD_ACCESS, true)
FIELD_WATCH(ClearFieldAccessWatch, can_generate_field_access_events, JVMTI_EVENT_FIELD_ACCESS, false)
FIELD_WATCH(SetFieldModificationWatch, can_generate_field_modification_events, JVMTI_EVENT_FIELD_MODIFICATION,
            true)
FIELD_WATCH(ClearFieldModificationWatch, can_generate_field_modification_events,
            JVMTI_EVENT_FIELD_MODIFICATION, false)
