// Resolution of symbolic references (JVMS 5.4.3) and selection of methods (5.4.6). Each result, or its
// LinkageError, is remembered in `class->resolved`. All may run Java code, and return NULL with an exception
// pending.
#pragma once

#include "runtime/thread.h"

// C code that runs Java while it holds an index into a constant pool puts one of these on its thread's list.
// No agent replaces that pool meanwhile.
typedef struct PoolUse {
    const Class *class;
    const struct PoolUse *outer;
} PoolUse;

// Once the entry has resolved, what the function for its kind returned; else NULL. Never throws or blocks.
void *resolved_entry(const Class *class, uint16_t index);

Class *resolve_class(Thread *thread, Class *class, uint16_t index);
Field *resolve_field(Thread *thread, Class *class, uint16_t index);
// Only looks the field up, with no check of access.
Field *resolve_field_named(Thread *thread, const Class *named, Symbol name, Symbol descriptor);
// A Methodref or an InterfaceMethodref. For a signature-polymorphic method, the declared one.
Method *resolve_method(Thread *thread, Class *class, uint16_t index);
// What ldc pushes for a String, MethodType, MethodHandle or Dynamic entry. A reference in it is a root.
const Slot *resolve_constant(Thread *thread, Class *class, uint16_t index);
// The interned text of a String entry, not remembered.
Ref resolve_string(Thread *thread, const ClassFile *file, uint16_t index);

// These apply the linking checks of the instruction `opcode` in `user` (static or not, writes to a final
// field) after resolving. For invokespecial, the result is the selected method; for invokeinterface, it may
// be fit only for select_method. They do not initialise.
Field *resolve_field_for(Thread *thread, const Method *user, int opcode, uint16_t index);
Method *resolve_method_for(Thread *thread, const Method *user, int opcode, uint16_t index);
// The same results, but NULL where getting them would load a class, throw, block or collect. So they resolve
// what can be resolved unnoticed, from classes that the user's loader already knows.
Class *peek_class(Class *class, uint16_t index);
Field *peek_field_for(const Method *user, int opcode, uint16_t index);
Method *peek_method_for(const Method *user, int opcode, uint16_t index);

// What a virtual or interface call of `resolved` runs on an instance of `receiver`. Throws
// AbstractMethodError, IllegalAccessError, or IncompatibleClassChangeError (also when the receiver lacks the
// method's interface).
Method *select_method(Thread *thread, Class *receiver, Method *resolved);
// The same, but NULL in place of an error. Never blocks or collects.
Method *peek_selected_method(Class *receiver, Method *resolved);

// The class that `name` already stands for in `loader`, or NULL. Never loads, blocks or collects.
Class *peek_loaded_class(ClassLoader *loader, Symbol name);
