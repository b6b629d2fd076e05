// A class as a trace describes it: its source, constant pool and code. The views need nothing else, so they
// work the same on a live program and on a saved trace.
#pragma once

#include "classfile/bytecode.h"
#include "util/basics.h"
#include "util/buffer.h"

#include <jansson.h>

typedef struct {
    int pc;
    int line; // 0 if unknown
    Opcode opcode;
    int pops;             // in slots
    int pool_index;       // 0 if it has none
    int local;            // -1 if it has none
    const char *op;       // as javap prints it
    const char *operands; // "#7", "1, 5", or ""
    const char *comment;  // what the pool entry names: "System.out", or ""
} ListedInstruction;

typedef struct {
    int slot;
    int start_pc;
    int end_pc; // exclusive
    const char *name;
    const char *type; // a descriptor
} ListedVariable;

typedef struct {
    int64_t id;
    const struct Listing *class;
    const char *name;  // main
    const char *title; // JavapTest.main(String[])
    int max_locals;
    int max_stack;
    size_t instruction_count; // at least 1
    ListedInstruction *instructions;
    size_t variable_count;
    ListedVariable *variables;
} ListedMethod;

typedef struct {
    int index;
    const char *kind;
    const char *text;
} ListedConstant;

typedef struct Listing {
    json_t *json;     // which owns all the text
    const char *name; // java.util.ArrayList
    const char *file; // java/util/ArrayList.java, or ""
    json_t *source;   // its lines; NULL if they were not found, or an earlier listing of this file has them
    size_t constant_count;
    ListedConstant *constants;
    size_t method_count;
    ListedMethod *methods;
} Listing;

// Keeps a reference to `json`. NULL if that is not a listing.
const Listing *listing_from_json(json_t *json);

// NULL if there is none.
const ListedInstruction *listing_instruction(const ListedMethod *method, int64_t pc);
const ListedConstant *listing_constant(const Listing *listing, int64_t index);
const ListedVariable *listing_variable(const ListedMethod *method, int slot, int pc);
const char *listing_variable_name(const ListedMethod *method, int slot, int pc);

// The next instruction in the code; the last one is its own.
static inline const ListedInstruction *listing_following(const ListedMethod *method,
                                                         const ListedInstruction *at)
{
    return at + 1 < method->instructions + method->instruction_count ? at + 1 : at;
}

// The variable that an instruction reads or writes. A variable's range starts only after its first store.
const ListedVariable *listing_variable_of(const ListedMethod *method, const ListedInstruction *instruction);

// Whether `name` is the class's full name, or that without its package or outer classes.
bool listing_name_fits(const char *class_name, const char *name, size_t length);

// A method as people write it, such as p/Fact::fact(int) or Fact#fact, with only dots. For free().
char *listing_plain_name(const char *typed);

// `name`, or "local 3" if that is NULL.
void listing_append_local(Buffer *out, const char *name, int slot);
// Whether the class has locals but names none.
bool listing_lacks_names(const Listing *listing);
