// A class file cut into a tree of parts by the grammar. The leaves cover the file exactly, even if it is
// damaged. Both --list and --hex are views of this tree.
#pragma once

#include "tools/inspect/hex/grammar.h"

typedef struct Part {
    const Item *item;
    struct Part *first; // NULL in a leaf, and in an empty table
    struct Part *next;
    uint32_t offset;
    uint32_t length;
    // A number's value. A table's count of rows; a row's position, or pool index; an instruction's pc.
    uint32_t value;
    bool is_whole; // false for those that the fault cut short
} Part;

typedef struct {
    const ClassFile *file; // what the VM's parser made of it
    const Part *root;
    bool vm_accepts;           // whether it passes the VM's format checks
    const char *fault;         // the first, in words; NULL if all is well
    const char *fault_details; // more lines on it, which are safe for a terminal; or ""
    uint32_t fault_offset;
    uint32_t fault_length; // 0, unless a whole structure is at fault and not the field at that offset
} Anatomy;

Anatomy anatomy_of(Arena *arena, const uint8_t *bytes, size_t length);

// These give an empty part, which is not whole and has the value 0, if there is no such child.
const Part *part_named(const Part *part, const char *name);
const Part *part_at(const Part *part, int position);

static inline uint32_t part_value(const Part *part, const char *name)
{
    return part_named(part, name)->value;
}

// Runs over the whole rows of a table.
#define FOR_EACH_ROW(row, table)                                                                             \
    for (const Part *row = (table)->first; row != NULL && row->is_whole; row = row->next)

// As grammar_attribute_kind; but an attribute that was left as bytes, because the VM passes over it and it
// does not fit the grammar, is ATTRIBUTE_Unknown.
int part_attribute_kind(const ClassFile *file, const Part *attribute);
// The last whole attribute of this kind that a class, member or record component has; or an empty part.
const Part *part_attribute(const ClassFile *file, const Part *owner, int kind);
