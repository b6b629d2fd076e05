// What the VM knows of the JDK's classes: the well-known ones, and the fields that it reads and writes.
// Versions are told apart by what they declare, never by number. An absent class is NULL, and an absent field
// has offset 0.
//
//     object_get_ref(throwable, jdk.throwable_cause)        class == jdk.string_class
#pragma once

#include "archive/image.h"
#include "runtime/class.h"

// Loaded, in this order, before any Java code runs. Not necessarily initialised.
#define JDK_CLASSES(CLASS)                                                                                   \
    CLASS(object, "java/lang/Object")                                                                        \
    CLASS(class, "java/lang/Class")                                                                          \
    CLASS(string, "java/lang/String")                                                                        \
    CLASS(cloneable, "java/lang/Cloneable")                                                                  \
    CLASS(serializable, "java/io/Serializable")                                                              \
    CLASS(loader, "java/lang/ClassLoader")                                                                   \
    CLASS(module, "java/lang/Module")                                                                        \
    CLASS(system, "java/lang/System")                                                                        \
    CLASS(record, "java/lang/Record")                                                                        \
    CLASS(throwable, "java/lang/Throwable")                                                                  \
    CLASS(error, "java/lang/Error")                                                                          \
    CLASS(linkage_error, "java/lang/LinkageError")                                                           \
    CLASS(trace_element, "java/lang/StackTraceElement")                                                      \
    CLASS(thread, "java/lang/Thread")                                                                        \
    CLASS(thread_holder, "java/lang/Thread$FieldHolder")                                                     \
    CLASS(virtual_thread, "java/lang/ThreadBuilders$BoundVirtualThread")                                     \
    CLASS(thread_group, "java/lang/ThreadGroup")                                                             \
    CLASS(reference, "java/lang/ref/Reference")                                                              \
    CLASS(soft_reference, "java/lang/ref/SoftReference")                                                     \
    CLASS(weak_reference, "java/lang/ref/WeakReference")                                                     \
    CLASS(final_reference, "java/lang/ref/FinalReference")                                                   \
    CLASS(phantom_reference, "java/lang/ref/PhantomReference")                                               \
    CLASS(null_queue, "java/lang/ref/ReferenceQueue$Null")                                                   \
    CLASS(field, "java/lang/reflect/Field")                                                                  \
    CLASS(method, "java/lang/reflect/Method")                                                                \
    CLASS(constructor, "java/lang/reflect/Constructor")                                                      \
    CLASS(magic_accessor, "jdk/internal/reflect/MagicAccessorImpl")                                          \
    CLASS(enum, "java/lang/Enum")                                                                            \
    CLASS(boolean, "java/lang/Boolean")                                                                      \
    CLASS(byte, "java/lang/Byte")                                                                            \
    CLASS(character, "java/lang/Character")                                                                  \
    CLASS(short, "java/lang/Short")                                                                          \
    CLASS(integer, "java/lang/Integer")                                                                      \
    CLASS(long, "java/lang/Long")                                                                            \
    CLASS(float, "java/lang/Float")                                                                          \
    CLASS(double, "java/lang/Double")                                                                        \
    CLASS(pattern, "java/util/regex/Pattern")                                                                \
    CLASS(member_name, "java/lang/invoke/MemberName")                                                        \
    CLASS(resolved_method, "java/lang/invoke/ResolvedMethodName")                                            \
    CLASS(method_handle, "java/lang/invoke/MethodHandle")                                                    \
    CLASS(var_handle, "java/lang/invoke/VarHandle")                                                          \
    CLASS(method_type, "java/lang/invoke/MethodType")                                                        \
    CLASS(lambda_form, "java/lang/invoke/LambdaForm")                                                        \
    CLASS(call_site, "java/lang/invoke/CallSite")

// jdk.OWNER_NAME is the offset of an instance field. INJECTED adds the field, out of reflection's sight,
// where the JDK does not declare it; an int holds a Narrow.
#define JDK_FIELDS(DECLARED, INJECTED)                                                                       \
    DECLARED(string, value, "value")                                                                         \
    DECLARED(string, coder, "coder")                                                                         \
    DECLARED(string, hash, "hash")                                                                           \
    DECLARED(string, hash_is_zero, "hashIsZero")                                                             \
    INJECTED(class, target, "vmtarget", "I")                                                                 \
    INJECTED(class, protection_domain, "protectionDomain", "Ljava/lang/Object;")                             \
    INJECTED(class, signers, "signers", "Ljava/lang/Object;")                                                \
    INJECTED(class, initialization_error, "vmerror", "Ljava/lang/Object;")                                   \
    DECLARED(class, loader, "classLoader")                                                                   \
    DECLARED(class, module, "module")                                                                        \
    DECLARED(class, component_type, "componentType")                                                         \
    DECLARED(class, name, "name")                                                                            \
    DECLARED(class, data, "classData")                                                                       \
    DECLARED(class, modifiers, "modifiers")                                                                  \
    DECLARED(class, primitive, "primitive")                                                                  \
    INJECTED(loader, roots, "vmroots", "I")                                                                  \
    DECLARED(loader, parent, "parent")                                                                       \
    DECLARED(loader, name, "name")                                                                           \
    DECLARED(loader, name_and_id, "nameAndId")                                                               \
    DECLARED(loader, unnamed_module, "unnamedModule")                                                        \
    DECLARED(loader, parallel_locks, "parallelLockMap")                                                      \
    INJECTED(module, target, "vmtarget", "I")                                                                \
    DECLARED(module, name, "name")                                                                           \
    DECLARED(module, loader, "loader")                                                                       \
    DECLARED(throwable, backtrace, "backtrace")                                                              \
    DECLARED(throwable, depth, "depth")                                                                      \
    DECLARED(throwable, message, "detailMessage")                                                            \
    DECLARED(throwable, cause, "cause")                                                                      \
    DECLARED(throwable, stack_trace, "stackTrace")                                                           \
    DECLARED(trace_element, class_object, "declaringClassObject")                                            \
    DECLARED(trace_element, class_name, "declaringClass")                                                    \
    DECLARED(trace_element, method_name, "methodName")                                                       \
    DECLARED(trace_element, file_name, "fileName")                                                           \
    DECLARED(trace_element, line_number, "lineNumber")                                                       \
    DECLARED(trace_element, module_name, "moduleName")                                                       \
    DECLARED(trace_element, module_version, "moduleVersion")                                                 \
    DECLARED(trace_element, loader_name, "classLoaderName")                                                  \
    DECLARED(thread, eetop, "eetop")                                                                         \
    DECLARED(thread, interrupted, "interrupted")                                                             \
    DECLARED(thread, name, "name")                                                                           \
    DECLARED(thread, id, "tid")                                                                              \
    DECLARED(thread, park_blocker, "parkBlocker")                                                            \
    DECLARED(thread, context_loader, "contextClassLoader")                                                   \
    DECLARED(thread, holder, "holder")                                                                       \
    DECLARED(reference, referent, "referent")                                                                \
    DECLARED(reference, queue, "queue")                                                                      \
    DECLARED(reference, next, "next")                                                                        \
    DECLARED(reference, discovered, "discovered")                                                            \
    DECLARED(soft_reference, timestamp, "timestamp")                                                         \
    DECLARED(field, owner, "clazz")                                                                          \
    DECLARED(field, slot, "slot")                                                                            \
    DECLARED(method, owner, "clazz")                                                                         \
    DECLARED(method, slot, "slot")                                                                           \
    DECLARED(constructor, owner, "clazz")                                                                    \
    DECLARED(constructor, slot, "slot")                                                                      \
    DECLARED(enum, name, "name")                                                                             \
    INJECTED(pattern, program, "vmprogram", "Ljava/lang/Object;")                                            \
    INJECTED(member_name, target, "vmtarget", "I")                                                           \
    DECLARED(member_name, owner, "clazz")                                                                    \
    DECLARED(member_name, name, "name")                                                                      \
    DECLARED(member_name, type, "type")                                                                      \
    DECLARED(member_name, flags, "flags")                                                                    \
    DECLARED(member_name, method, "method")                                                                  \
    INJECTED(resolved_method, target, "vmtarget", "I")                                                       \
    INJECTED(resolved_method, holder, "vmholder", "Ljava/lang/Class;")                                       \
    DECLARED(method_handle, type, "type")                                                                    \
    DECLARED(method_handle, form, "form")                                                                    \
    DECLARED(method_type, result, "rtype")                                                                   \
    DECLARED(method_type, parameters, "ptypes")                                                              \
    DECLARED(lambda_form, entry, "vmentry")                                                                  \
    DECLARED(call_site, target, "target")

// jdk.holder_NAME: fields of the object that jdk_thread_holder gives.
#define JDK_HOLDER_FIELDS(FIELD)                                                                             \
    FIELD(status, "threadStatus")                                                                            \
    FIELD(priority, "priority")                                                                              \
    FIELD(daemon, "daemon")                                                                                  \
    FIELD(stack_size, "stackSize")                                                                           \
    FIELD(group, "group")

#define JDK_CLASS_MEMBER(id, name) Class *id##_class;
#define JDK_FIELD_MEMBER(owner, id, ...) uint32_t owner##_##id;
#define JDK_HOLDER_MEMBER(id, name) uint32_t holder_##id;

typedef struct {
    JDK_CLASSES(JDK_CLASS_MEMBER)
    JDK_FIELDS(JDK_FIELD_MEMBER, JDK_FIELD_MEMBER)
    JDK_HOLDER_FIELDS(JDK_HOLDER_MEMBER)
    Class *byte_array_class;
    Class *object_array_class;
    Symbol constructor_name; // <init>
    Symbol initializer_name; // <clinit>
    Symbol no_arguments;     // ()V
    uint16_t class_version;  // the major version of the JDK's own class files: 61 for JDK 17
    bool preview;            // --enable-preview
    bool complete;           // every well-known class has been looked for
} Jdk;

extern Jdk jdk;

// String's layout is the same in every JDK, which jdk_note_class checks.
enum {
    STRING_VALUE_OFFSET = 8,
    STRING_HASH_OFFSET = 12,
    STRING_CODER_OFFSET = 16,
    STRING_HASH_IS_ZERO_OFFSET = 17
};
enum { STRING_LATIN1, STRING_UTF16 };

// Where a java.lang.Thread keeps jdk.holder_*: itself on 17, later its FieldHolder. That is null in a virtual
// thread, and until the constructor has run.
Ref jdk_thread_holder(Ref thread_object);

// For a field that the tables above lack, static or not, declared or inherited. 0 if there is none. It
// compares text, so keep the result where speed matters.
uint32_t jdk_field_offset(const Class *class, const char *name);
// A method that `class` itself declares, or NULL. A NULL descriptor matches any.
Method *jdk_method(const Class *class, const char *name, const char *descriptor);

// What runs a source file. It needs no VM.
typedef struct {
    const char *program;  // MODULE/CLASS; NULL if the image has no compiler
    const char *property; // "key=value" that it wants, or NULL
} SourceLauncher;
SourceLauncher jdk_source_launcher(const Image *image);

// For the loader. Writes the fields to add to a bootstrap class, and returns how many.
enum { JDK_MAX_INJECTED = 4 };
size_t jdk_injected_fields(const Class *class, Field injected[JDK_MAX_INJECTED]);
// For the loader: a bootstrap class has been laid out, and has no subclass or instance yet.
void jdk_note_class(Class *class);
