// The class file format (JVMS 4) as data: each structure is a list of items, under the specification's names.
#pragma once

#include "classfile/class_file.h"

typedef enum {
    ITEM_END,
    // Numbers of `size` bytes.
    ITEM_NUMBER,
    ITEM_SIGNED,
    ITEM_BITS, // best shown in hexadecimal
    ITEM_VERSION,
    ITEM_FLAGS, // `detail` is the FlagsOwner
    ITEM_INDEX, // into the pool; `detail` is true if it may be 0, and `tag` is what it must name, if one kind
    ITEM_BRANCH, // from the start of the instruction
    ITEM_TAG,    // one of `variants`, whose items follow it
    // These take their length or count from the number before them.
    ITEM_BYTES,
    ITEM_TEXT,
    ITEM_TABLE, // of `items[0]`; with `detail`, of that many
    ITEM_POOL,
    ITEM_CODE,
    ITEM_CONTENTS, // of an attribute, by its name
    // The rest.
    ITEM_STRUCTURE, // of `items`
    ITEM_REST,      // text, to the end of the attribute
    ITEM_INSTRUCTION,
} ItemKind;

typedef struct Variant Variant;

typedef struct Item {
    const char *name; // NULL for the rows of a table
    ItemKind kind;
    uint8_t size;
    uint8_t detail;
    uint8_t tag;
    const struct Item *items;
    const Variant *variants;
} Item;

struct Variant {
    uint8_t first_tag, last_tag;
    const char *name;
    const Item *items;
    const char *listed_as; // where javap has another word for it
};

// The JDK's tools add these to the attributes of JVMS 4.7. StackMap is from before StackMapTable.
enum {
    ATTRIBUTE_ModuleHashes = ATTRIBUTE_KIND_COUNT,
    ATTRIBUTE_ModuleTarget,
    ATTRIBUTE_ModuleResolution,
    ATTRIBUTE_StackMap,
    ATTRIBUTE_CharacterRangeTable,
    ATTRIBUTE_SourceID,
    ATTRIBUTE_CompilationID,
    SHOWN_ATTRIBUTE_COUNT
};

extern const Item grammar_class_file;
extern const Item grammar_pool_entry;

// An AttributeKind, or one of those above.
int grammar_attribute_kind(const ClassFile *file, uint16_t name_index);
// NULL for ATTRIBUTE_Unknown.
const Item *grammar_attribute_items(int kind);
// NULL if the tag is none of the item's.
const Variant *grammar_variant(const Item *item, uint32_t tag);
// "REF_invokeStatic", or "???".
const char *grammar_reference_kind_name(uint32_t kind);
