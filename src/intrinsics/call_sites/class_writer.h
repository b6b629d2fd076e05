// Writes the small hidden classes that call sites are linked to, and the classes of proxies. Their code is
// ordinary bytecode, so the optimiser can inline it.
//
// The emit functions add to the method in progress, and writer_end_method names it.
#pragma once

#include "classfile/bytecode.h"
#include "runtime/thread.h"
#include "util/buffer.h"

typedef struct {
    Buffer bytes;
    uint32_t count;
} WriterTable;

typedef struct {
    Class *host;
    Symbol name;
    uint16_t this_class;
    WriterTable pool, interfaces, fields, methods;
    Buffer code; // these three are of the method in progress
    WriterTable handlers, exceptions;
    bool abandoned; // by the caller, or because the class passes a limit of the format
} ClassWriter;

// Starts a nestmate of `host`, with the host's name and `suffix`. It ends in writer_define, and is not
// verified: the caller checks the types beforehand.
ClassWriter writer_begin(Class *host, const char *suffix);
// The class, initialised. Its last method comes back in `*entry`, and is kept out of reflection's sight.
// Returns NULL with an exception pending, or with none if it was abandoned.
Class *writer_define(Thread *thread, ClassWriter *writer, Method **entry);
// Starts any other class. It ends in writer_finish, whose result the caller frees.
ClassWriter writer_begin_class(Symbol name, const char *super_name);
Buffer writer_finish(ClassWriter *writer, uint16_t flags, uint16_t version);

// The pool index of a new Class entry.
uint16_t writer_class(ClassWriter *writer, const char *name);
void writer_add_interface(ClassWriter *writer, const Class *interface);
// Returns the index of a Fieldref for it.
uint16_t writer_add_field(ClassWriter *writer, uint16_t flags, const char *name, const char *type);
uint16_t writer_field_ref(ClassWriter *writer, uint16_t class_index, const char *name, const char *type);
// What comes next handles that exception, for the method's code up to `end`.
void writer_catch(ClassWriter *writer, size_t end, const char *class_name);
void writer_declare_exception(ClassWriter *writer, const char *class_name);
void writer_end_method(ClassWriter *writer, uint16_t flags, const char *name, const char *descriptor,
                       int max_stack);

void emit(ClassWriter *writer, Opcode opcode);
// An instruction with a two-byte operand.
void emit_with(ClassWriter *writer, Opcode opcode, uint16_t operand);
// new, checkcast, instanceof, anewarray or ldc_w.
void emit_with_class(ClassWriter *writer, Opcode opcode, const char *class_name);
// A method of a class that is not an interface.
void emit_call(ClassWriter *writer, Opcode opcode, const char *class_name, const char *name,
               const char *descriptor);
void emit_call_of(ClassWriter *writer, Opcode opcode, const Class *named, const Method *method);
// `type` is a descriptor's letter.
void emit_load(ClassWriter *writer, char type, int slot);
void emit_return(ClassWriter *writer, char type);
void emit_int(ClassWriter *writer, int32_t value);
void emit_box(ClassWriter *writer, char type);
// Calls intValue or its like on an instance of that class.
void emit_unbox(ClassWriter *writer, const char *class_name, char type);
// In modified UTF-8.
void emit_string(ClassWriter *writer, const char *bytes, size_t length);

// A forward jump, which goes to where writer_land is later called with the result.
size_t emit_jump(ClassWriter *writer, Opcode opcode);
void writer_land(ClassWriter *writer, size_t jump);
// The same for a tableswitch on 0 .. count - 1. Its default is case -1.
size_t emit_switch(ClassWriter *writer, int count);
void writer_land_case(ClassWriter *writer, size_t table, int key);
