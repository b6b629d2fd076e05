// The class file format, written as tables of items. anatomy.c reads a file by them.
#include "tools/inspect/hex/grammar.h"

#include "tools/inspect/flags.h"

#include <string.h>

// clang-format off
#define ITEMS(...)           ((const Item[]){__VA_ARGS__, {0}})
#define NOTHING              (const Item[]){{0}}
#define U1(label)            {label, ITEM_NUMBER, .size = 1}
#define U2(label)            {label, ITEM_NUMBER, .size = 2}
#define U4(label)            {label, ITEM_NUMBER, .size = 4}
#define BITS(label, bytes)   {label, ITEM_BITS, .size = bytes}
#define INDEX(label)         {label, ITEM_INDEX, .size = 2}
#define INDEX_OF(kind, label) {label, ITEM_INDEX, .size = 2, .tag = CONSTANT_##kind}
#define ZERO_OR(kind, label) {label, ITEM_INDEX, .size = 2, .detail = true, .tag = CONSTANT_##kind}
#define UTF8(label)          INDEX_OF(Utf8, label)
#define CLASS(label)         INDEX_OF(Class, label)
#define FLAGS(label, owner)  {label, ITEM_FLAGS, .size = 2, .detail = FLAGS_##owner}
#define TAG(label, choices)  {label, ITEM_TAG, .size = 1, .variants = choices}
#define NESTED(label, parts) {label, ITEM_STRUCTURE, .items = parts}
#define TABLE(label, parts)  {label, ITEM_TABLE, .items = ITEMS(NESTED(NULL, parts))}
#define ROWS(label, ...)     TABLE(label, ITEMS(__VA_ARGS__))
#define INDEXES(label)       {label, ITEM_TABLE, .items = ITEMS(INDEX(NULL))}
#define CLASS_LIST(label)    {label, ITEM_TABLE, .items = ITEMS(CLASS(NULL))}
#define SPECIAL(label, what) {label, .kind = ITEM_##what}
#define ATTRIBUTES           U2("attributes_count"), TABLE("attributes", attribute)
#define VARIANT(first, last, label, parts, word) {first, last, label, parts, word}
#define ENTRY(tag, ...)      VARIANT(CONSTANT_##tag, CONSTANT_##tag, #tag, ITEMS(__VA_ARGS__), NULL)
#define ONE(tag, label, parts) VARIANT(tag, tag, label, parts, NULL)

static const Item attribute[] = {UTF8("attribute_name_index"), U4("attribute_length"), SPECIAL("info", CONTENTS), {0}};

// JVMS 4.4
static const Variant reference_kinds[] = {
    ONE(REF_getField, "REF_getField", NOTHING),
    ONE(REF_getStatic, "REF_getStatic", NOTHING),
    ONE(REF_putField, "REF_putField", NOTHING),
    ONE(REF_putStatic, "REF_putStatic", NOTHING),
    ONE(REF_invokeVirtual, "REF_invokeVirtual", NOTHING),
    ONE(REF_invokeStatic, "REF_invokeStatic", NOTHING),
    ONE(REF_invokeSpecial, "REF_invokeSpecial", NOTHING),
    ONE(REF_newInvokeSpecial, "REF_newInvokeSpecial", NOTHING),
    ONE(REF_invokeInterface, "REF_invokeInterface", NOTHING),
    {0}};
static const Item reference_kind = TAG("reference_kind", reference_kinds);

static const Variant pool_entries[] = {
    ENTRY(Utf8, U2("length"), SPECIAL("bytes", TEXT)),
    ENTRY(Integer, BITS("bytes", 4)),
    ENTRY(Float, BITS("bytes", 4)),
    ENTRY(Long, BITS("high_bytes", 4), BITS("low_bytes", 4)),
    ENTRY(Double, BITS("high_bytes", 4), BITS("low_bytes", 4)),
    ENTRY(Class, UTF8("name_index")),
    ENTRY(String, UTF8("string_index")),
    ENTRY(Fieldref, CLASS("class_index"), INDEX_OF(NameAndType, "name_and_type_index")),
    ENTRY(Methodref, CLASS("class_index"), INDEX_OF(NameAndType, "name_and_type_index")),
    ENTRY(InterfaceMethodref, CLASS("class_index"), INDEX_OF(NameAndType, "name_and_type_index")),
    ENTRY(NameAndType, UTF8("name_index"), UTF8("descriptor_index")),
    ENTRY(MethodHandle, TAG("reference_kind", reference_kinds), INDEX("reference_index")),
    ENTRY(MethodType, UTF8("descriptor_index")),
    ENTRY(Dynamic, U2("bootstrap_method_attr_index"), INDEX_OF(NameAndType, "name_and_type_index")),
    ENTRY(InvokeDynamic, U2("bootstrap_method_attr_index"), INDEX_OF(NameAndType, "name_and_type_index")),
    ENTRY(Module, UTF8("name_index")),
    ENTRY(Package, UTF8("name_index")),
    {0}};
const Item grammar_pool_entry = NESTED(NULL, ITEMS(TAG("tag", pool_entries)));

// JVMS 4.1, 4.5, 4.6
const Item grammar_class_file = NESTED("ClassFile", ITEMS(
    BITS("magic", 4), U2("minor_version"), {"major_version", ITEM_VERSION, .size = 2},
    U2("constant_pool_count"), SPECIAL("constant_pool", POOL),
    FLAGS("access_flags", CLASS), CLASS("this_class"), ZERO_OR(Class, "super_class"),
    U2("interfaces_count"), CLASS_LIST("interfaces"),
    U2("fields_count"),
    ROWS("fields", FLAGS("access_flags", FIELD), UTF8("name_index"), UTF8("descriptor_index"), ATTRIBUTES),
    U2("methods_count"),
    ROWS("methods", FLAGS("access_flags", METHOD), UTF8("name_index"), UTF8("descriptor_index"), ATTRIBUTES),
    ATTRIBUTES));

// JVMS 4.7.4
static const Variant verification_types[] = {
    VARIANT(0, 0, "Top", NOTHING, "top"),
    VARIANT(1, 1, "Integer", NOTHING, "int"),
    VARIANT(2, 2, "Float", NOTHING, "float"),
    VARIANT(3, 3, "Double", NOTHING, "double"),
    VARIANT(4, 4, "Long", NOTHING, "long"),
    VARIANT(5, 5, "Null", NOTHING, "null"),
    VARIANT(6, 6, "UninitializedThis", NOTHING, "this"),
    VARIANT(7, 7, "Object", ITEMS(CLASS("cpool_index")), NULL),
    VARIANT(8, 8, "Uninitialized", ITEMS(U2("offset")), "uninitialized"),
    {0}};
static const Item verification_type[] = {TAG("tag", verification_types), {0}};

#define TYPES(label, count) {label, ITEM_TABLE, .detail = count, .items = ITEMS(NESTED(NULL, verification_type))}
#define FULL_FRAME U2("number_of_locals"), TYPES("locals", 0), U2("number_of_stack_items"), TYPES("stack", 0)
static const Variant frames[] = {
    VARIANT(0, 63, "same_frame", NOTHING, "same"),
    VARIANT(64, 127, "same_locals_1_stack_item_frame", ITEMS(TYPES("stack", 1)), "same_locals_1_stack_item"),
    ONE(247, "same_locals_1_stack_item_frame_extended", ITEMS(U2("offset_delta"), TYPES("stack", 1))),
    VARIANT(248, 250, "chop_frame", ITEMS(U2("offset_delta")), "chop"),
    ONE(251, "same_frame_extended", ITEMS(U2("offset_delta"))),
    VARIANT(252, 252, "append_frame", ITEMS(U2("offset_delta"), TYPES("locals", 1)), "append"),
    VARIANT(253, 253, "append_frame", ITEMS(U2("offset_delta"), TYPES("locals", 2)), "append"),
    VARIANT(254, 254, "append_frame", ITEMS(U2("offset_delta"), TYPES("locals", 3)), "append"),
    ONE(255, "full_frame", ITEMS(U2("offset_delta"), FULL_FRAME)),
    {0}};

// JVMS 4.7.16
static const Item element_value[2];
#define ANNOTATION INDEX("type_index"), U2("num_element_value_pairs"), \
                   ROWS("element_value_pairs", INDEX("element_name_index"), NESTED("value", element_value))
static const Item annotation[] = {ANNOTATION, {0}};
static const Item annotations[] = {U2("num_annotations"), TABLE("annotations", annotation), {0}};
static const Item parameter_annotations[] = {U1("num_parameters"), TABLE("parameter_annotations", annotations), {0}};
static const Item constant[] = {INDEX("const_value_index"), {0}};
static const Variant element_values[] = {
    ONE('B', "byte", constant), ONE('C', "char", constant), ONE('D', "double", constant),
    ONE('F', "float", constant), ONE('I', "int", constant), ONE('J', "long", constant),
    ONE('S', "short", constant), ONE('Z', "boolean", constant), ONE('s', "String", constant),
    ONE('e', "enum", ITEMS(INDEX("type_name_index"), INDEX("const_name_index"))),
    ONE('c', "class", ITEMS(INDEX("class_info_index"))),
    ONE('@', "annotation", ITEMS(NESTED("annotation_value", annotation))),
    ONE('[', "array", ITEMS(U2("num_values"), TABLE("values", element_value))),
    {0}};
static const Item element_value[2] = {TAG("tag", element_values), {0}};

// JVMS 4.7.20
static const Item type_parameter[] = {U1("type_parameter_index"), {0}};
static const Item type_parameter_bound[] = {U1("type_parameter_index"), U1("bound_index"), {0}};
static const Item local_variable[] = {U2("table_length"), ROWS("table", U2("start_pc"), U2("length"), U2("index")), {0}};
static const Item instruction[] = {U2("offset"), {0}};
static const Item type_argument[] = {U2("offset"), U1("type_argument_index"), {0}};
static const Variant targets[] = {
    ONE(0x00, "CLASS_TYPE_PARAMETER", type_parameter),
    ONE(0x01, "METHOD_TYPE_PARAMETER", type_parameter),
    ONE(0x10, "CLASS_EXTENDS", ITEMS(U2("supertype_index"))),
    ONE(0x11, "CLASS_TYPE_PARAMETER_BOUND", type_parameter_bound),
    ONE(0x12, "METHOD_TYPE_PARAMETER_BOUND", type_parameter_bound),
    ONE(0x13, "FIELD", NOTHING),
    ONE(0x14, "METHOD_RETURN", NOTHING),
    ONE(0x15, "METHOD_RECEIVER", NOTHING),
    ONE(0x16, "METHOD_FORMAL_PARAMETER", ITEMS(U1("formal_parameter_index"))),
    ONE(0x17, "THROWS", ITEMS(U2("throws_type_index"))),
    ONE(0x40, "LOCAL_VARIABLE", local_variable),
    ONE(0x41, "RESOURCE_VARIABLE", local_variable),
    ONE(0x42, "EXCEPTION_PARAMETER", ITEMS(U2("exception_table_index"))),
    ONE(0x43, "INSTANCEOF", instruction),
    ONE(0x44, "NEW", instruction),
    ONE(0x45, "CONSTRUCTOR_REFERENCE", instruction),
    ONE(0x46, "METHOD_REFERENCE", instruction),
    ONE(0x47, "CAST", type_argument),
    ONE(0x48, "CONSTRUCTOR_INVOCATION_TYPE_ARGUMENT", type_argument),
    ONE(0x49, "METHOD_INVOCATION_TYPE_ARGUMENT", type_argument),
    ONE(0x4a, "CONSTRUCTOR_REFERENCE_TYPE_ARGUMENT", type_argument),
    ONE(0x4b, "METHOD_REFERENCE_TYPE_ARGUMENT", type_argument),
    {0}};
static const Variant path_steps[] = {
    ONE(0, "ARRAY", NOTHING), ONE(1, "INNER_TYPE", NOTHING), ONE(2, "WILDCARD", NOTHING),
    ONE(3, "TYPE_ARGUMENT", NOTHING), {0}};
static const Item type_annotations[] = {
    U2("num_annotations"),
    ROWS("annotations", TAG("target_type", targets),
         U1("path_length"), ROWS("path", TAG("type_path_kind", path_steps), U1("type_argument_index")), ANNOTATION),
    {0}};

// JVMS 4.7
#define CLASSES ITEMS(U2("number_of_classes"), CLASS_LIST("classes"))
#define VARIABLES(table, type) ITEMS(U2(table "_length"), \
    ROWS(table, U2("start_pc"), U2("length"), UTF8("name_index"), UTF8(type), U2("index")))
#define PACKAGES(verb) U2(verb "_count"), \
    ROWS(verb, INDEX(verb "_index"), FLAGS(verb "_flags", EXPORTS), U2(verb "_to_count"), INDEXES(verb "_to_index"))
static const Item *const attribute_items[SHOWN_ATTRIBUTE_COUNT] = {
    [ATTRIBUTE_ConstantValue] = ITEMS(INDEX("constantvalue_index")),
    [ATTRIBUTE_Code] = ITEMS(
        U2("max_stack"), U2("max_locals"), U4("code_length"), SPECIAL("code", CODE), U2("exception_table_length"),
        ROWS("exception_table", U2("start_pc"), U2("end_pc"), U2("handler_pc"), ZERO_OR(Class, "catch_type")),
        ATTRIBUTES),
    [ATTRIBUTE_StackMapTable] = ITEMS(U2("number_of_entries"), ROWS("entries", TAG("frame_type", frames))),
    [ATTRIBUTE_Exceptions] = ITEMS(U2("number_of_exceptions"), CLASS_LIST("exception_index_table")),
    [ATTRIBUTE_InnerClasses] = ITEMS(
        U2("number_of_classes"),
        ROWS("classes", CLASS("inner_class_info_index"), ZERO_OR(Class, "outer_class_info_index"),
             ZERO_OR(Utf8, "inner_name_index"), FLAGS("inner_class_access_flags", INNER_CLASS))),
    [ATTRIBUTE_EnclosingMethod] = ITEMS(CLASS("class_index"), ZERO_OR(NameAndType, "method_index")),
    [ATTRIBUTE_Synthetic] = NOTHING,
    [ATTRIBUTE_Signature] = ITEMS(UTF8("signature_index")),
    [ATTRIBUTE_SourceFile] = ITEMS(UTF8("sourcefile_index")),
    [ATTRIBUTE_SourceDebugExtension] = ITEMS(SPECIAL("debug_extension", REST)),
    [ATTRIBUTE_LineNumberTable] = ITEMS(
        U2("line_number_table_length"), ROWS("line_number_table", U2("start_pc"), U2("line_number"))),
    [ATTRIBUTE_LocalVariableTable] = VARIABLES("local_variable_table", "descriptor_index"),
    [ATTRIBUTE_LocalVariableTypeTable] = VARIABLES("local_variable_type_table", "signature_index"),
    [ATTRIBUTE_Deprecated] = NOTHING,
    [ATTRIBUTE_RuntimeVisibleAnnotations] = annotations,
    [ATTRIBUTE_RuntimeInvisibleAnnotations] = annotations,
    [ATTRIBUTE_RuntimeVisibleParameterAnnotations] = parameter_annotations,
    [ATTRIBUTE_RuntimeInvisibleParameterAnnotations] = parameter_annotations,
    [ATTRIBUTE_RuntimeVisibleTypeAnnotations] = type_annotations,
    [ATTRIBUTE_RuntimeInvisibleTypeAnnotations] = type_annotations,
    [ATTRIBUTE_AnnotationDefault] = ITEMS(NESTED("default_value", element_value)),
    [ATTRIBUTE_BootstrapMethods] = ITEMS(
        U2("num_bootstrap_methods"),
        ROWS("bootstrap_methods", INDEX_OF(MethodHandle, "bootstrap_method_ref"), U2("num_bootstrap_arguments"),
             INDEXES("bootstrap_arguments"))),
    [ATTRIBUTE_MethodParameters] = ITEMS(
        U1("parameters_count"), ROWS("parameters", ZERO_OR(Utf8, "name_index"), FLAGS("access_flags", PARAMETER))),
    [ATTRIBUTE_Module] = ITEMS(
        INDEX("module_name_index"), FLAGS("module_flags", MODULE), ZERO_OR(Utf8, "module_version_index"),
        U2("requires_count"),
        ROWS("requires", INDEX("requires_index"), FLAGS("requires_flags", REQUIRES),
             ZERO_OR(Utf8, "requires_version_index")),
        PACKAGES("exports"), PACKAGES("opens"), U2("uses_count"), INDEXES("uses_index"), U2("provides_count"),
        ROWS("provides", INDEX("provides_index"), U2("provides_with_count"), INDEXES("provides_with_index"))),
    [ATTRIBUTE_ModulePackages] = ITEMS(U2("package_count"), INDEXES("package_index")),
    [ATTRIBUTE_ModuleMainClass] = ITEMS(INDEX("main_class_index")),
    [ATTRIBUTE_NestHost] = ITEMS(CLASS("host_class_index")),
    [ATTRIBUTE_NestMembers] = CLASSES,
    [ATTRIBUTE_Record] = ITEMS(
        U2("components_count"), ROWS("components", UTF8("name_index"), UTF8("descriptor_index"), ATTRIBUTES)),
    [ATTRIBUTE_PermittedSubclasses] = CLASSES,

    [ATTRIBUTE_ModuleHashes] = ITEMS(
        INDEX("algorithm_index"), U2("hashes_count"),
        ROWS("hashes", INDEX("module_name_index"), U2("hash_length"), SPECIAL("hash", BYTES))),
    [ATTRIBUTE_ModuleTarget] = ITEMS(ZERO_OR(Utf8, "target_platform_index")),
    [ATTRIBUTE_ModuleResolution] = ITEMS(FLAGS("resolution_flags", RESOLUTION)),
    [ATTRIBUTE_StackMap] = ITEMS(U2("number_of_entries"), ROWS("entries", U2("offset"), FULL_FRAME)),
    [ATTRIBUTE_CharacterRangeTable] = ITEMS(
        U2("character_range_table_length"),
        ROWS("character_range_table", U2("start_pc"), U2("end_pc"), BITS("character_range_start", 4),
             BITS("character_range_end", 4), BITS("flags", 2))),
    [ATTRIBUTE_SourceID] = ITEMS(INDEX("sourceid_index")),
    [ATTRIBUTE_CompilationID] = ITEMS(INDEX("compilationid_index")),
};
// clang-format on

int grammar_attribute_kind(const ClassFile *file, uint16_t name_index)
{
    static const char *const extra_names[] = {"ModuleHashes", "ModuleTarget",        "ModuleResolution",
                                              "StackMap",     "CharacterRangeTable", "SourceID",
                                              "CompilationID"};
    int kind = (int)attribute_kind(file, (Attribute){.name_index = name_index});
    Symbol name = kind == ATTRIBUTE_Unknown ? pool_utf8(file, name_index) : NULL;
    for (int extra = ATTRIBUTE_KIND_COUNT; name != NULL && extra < SHOWN_ATTRIBUTE_COUNT; extra++) {
        if (strcmp(name->text, extra_names[extra - ATTRIBUTE_KIND_COUNT]) == 0)
            return extra;
    }
    return kind;
}

const Item *grammar_attribute_items(int kind)
{
    return attribute_items[kind];
}

const Variant *grammar_variant(const Item *item, uint32_t tag)
{
    for (const Variant *variant = item->variants; variant->name != NULL; variant++) {
        if (tag >= variant->first_tag && tag <= variant->last_tag)
            return variant;
    }
    return NULL;
}

const char *grammar_reference_kind_name(uint32_t kind)
{
    const Variant *variant = grammar_variant(&reference_kind, kind);
    return variant != NULL ? variant->name : "???";
}
