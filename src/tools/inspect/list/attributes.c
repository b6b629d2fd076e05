// --list: the choice among attributes, and those of classes, fields and methods.
#include "tools/inspect/flags.h"
#include "tools/inspect/list/listing.h"
#include "tools/inspect/pool_text.h"

void list_class_names(Listing *listing, const Part *table)
{
    FOR_EACH_ROW(row, table)
    say(listing, row->next != NULL ? "%n, " : "%n", row->value);
}

static void list_exceptions(Listing *listing, const Part *attribute)
{
    say(listing, "Exceptions:\n  throws ");
    list_class_names(listing, attribute_part(attribute, 1));
    say(listing, "\n");
}

static void list_classes(Listing *listing, const Part *attribute)
{
    say(listing, "%u:\n", attribute_name(attribute));
    FOR_EACH_ROW(row, part_named(attribute, "classes"))
    say(listing, "  %v\n", row->value);
}

static void list_inner_classes(Listing *listing, const Part *attribute)
{
    const Part *classes = part_named(attribute, "classes");
    SAY_HEADING(listing, classes->value > 0 ? "InnerClasses:\n" : "");
    FOR_EACH_ROW(row, classes)
    {
        uint32_t inner = part_value(row, "inner_class_info_index");
        uint32_t outer = part_value(row, "outer_class_info_index");
        uint32_t name = part_value(row, "inner_name_index");
        flags_append_modifiers(&listing->piece, FLAGS_INNER_CLASS,
                               part_value(row, "inner_class_access_flags"));
        say(listing, name != 0 ? "%b#%d= " : "%b", name);
        say(listing, outer != 0 ? "#%d of #%d" : "#%d", inner, outer);
        say(listing, name != 0 ? ";\t// %u=" : ";\t// ", name);
        say(listing, outer != 0 ? "%t of %t\n" : "%t\n", inner, outer);
    }
    listing->indent--;
}

static void list_enclosing_method(Listing *listing, const Part *attribute)
{
    uint32_t class = part_value(attribute, "class_index");
    uint32_t method = part_value(attribute, "method_index");
    say(listing, "EnclosingMethod: #%d.#%d\t// %n", class, method, class);
    say(listing, method != 0 ? ".%u\n" : "\n", pool_operand(listing->file, method, 0));
}

static void list_bootstrap_methods(Listing *listing, const Part *attribute)
{
    say(listing, "BootstrapMethods:\n");
    FOR_EACH_ROW(row, part_named(attribute, "bootstrap_methods"))
    {
        uint32_t handle = part_value(row, "bootstrap_method_ref");
        say(listing, "  %d: #%d %v\n    Method arguments:\n", row->value, handle, handle);
        FOR_EACH_ROW(argument, part_named(row, "bootstrap_arguments"))
        say(listing, "      #%d %v\n", argument->value, argument->value);
    }
}

static void list_parameters(Listing *listing, const Part *attribute)
{
    say(listing, "MethodParameters:\n  %-31sFlags\n", "Name");
    FOR_EACH_ROW(row, part_named(attribute, "parameters"))
    {
        flags_append_modifiers(&listing->piece, FLAGS_PARAMETER, part_value(row, "access_flags"));
        if (part_value(row, "name_index") != 0)
            say(listing, "  %-31v%b\n", part_value(row, "name_index"));
        else
            say(listing, "  %-31s%b\n", "<no name>");
    }
}

static void list_record(Listing *listing, const Part *attribute)
{
    SAY_HEADING(listing, "Record:\n");
    FOR_EACH_ROW(component, part_named(attribute, "components"))
    {
        list_variable(listing, component);
        list_attributes(listing, component);
        listing->indent--;
        say(listing, "\n");
    }
    listing->indent--;
}

// Empty lines are dropped, but for one at the start.
static void list_debug_extension(Listing *listing, const Part *attribute)
{
    const Part *contents = attribute_part(attribute, 0);
    const char *text = (const char *)listing->file->bytes + contents->offset;
    SAY_HEADING(listing, "SourceDebugExtension:\n");
    for (size_t start = 0, end = 0; end <= contents->length; end++) {
        if (end < contents->length && text[end] != '\n' && text[end] != '\r')
            continue;
        pool_text_append_plain(&listing->piece, (Utf8){text + start, end - start});
        say(listing, end > start || start == 0 ? "%b\n" : "");
        start = end + 1;
    }
    listing->indent--;
}

static void list_unknown(Listing *listing, const Part *attribute)
{
    const Part *contents = attribute_part(attribute, 0);
    say(listing, "  %u: length = 0x%X (unknown attribute)\n   ", attribute_name(attribute), contents->length);
    for (uint32_t i = 0; i < contents->length; i++)
        say(listing, i % 16 == 15 ? "%02X\n   " : "%02X ", listing->file->bytes[contents->offset + i]);
    say(listing, "\n");
}

// An attribute with at most one index needs only a format, which is given that index twice.
static const struct {
    void (*list)(Listing *listing, const Part *attribute);
    const char *format;
} listers[SHOWN_ATTRIBUTE_COUNT] = {
    [ATTRIBUTE_Unknown] = {.list = list_unknown},
    [ATTRIBUTE_Code] = {.list = list_code},
    [ATTRIBUTE_ConstantValue] = {.format = "ConstantValue: %t\n"},
    [ATTRIBUTE_StackMapTable] = {.list = list_frames},
    [ATTRIBUTE_LineNumberTable] = {.list = list_lines},
    [ATTRIBUTE_LocalVariableTable] = {.list = list_local_variables},
    [ATTRIBUTE_LocalVariableTypeTable] = {.list = list_local_variables},
    [ATTRIBUTE_Exceptions] = {.list = list_exceptions},
    [ATTRIBUTE_InnerClasses] = {.list = list_inner_classes},
    [ATTRIBUTE_EnclosingMethod] = {.list = list_enclosing_method},
    [ATTRIBUTE_Synthetic] = {.format = "Synthetic: true\n"},
    [ATTRIBUTE_Signature] = {.format = "Signature: #%d\t// %u\n"},
    [ATTRIBUTE_SourceFile] = {.format = "SourceFile: \"%u\"\n"},
    [ATTRIBUTE_SourceDebugExtension] = {.list = list_debug_extension},
    [ATTRIBUTE_Deprecated] = {.format = "Deprecated: true\n"},
    [ATTRIBUTE_RuntimeVisibleAnnotations] = {.list = list_annotations},
    [ATTRIBUTE_RuntimeInvisibleAnnotations] = {.list = list_annotations},
    [ATTRIBUTE_RuntimeVisibleParameterAnnotations] = {.list = list_parameter_annotations},
    [ATTRIBUTE_RuntimeInvisibleParameterAnnotations] = {.list = list_parameter_annotations},
    [ATTRIBUTE_RuntimeVisibleTypeAnnotations] = {.list = list_annotations},
    [ATTRIBUTE_RuntimeInvisibleTypeAnnotations] = {.list = list_annotations},
    [ATTRIBUTE_AnnotationDefault] = {.list = list_annotation_default},
    [ATTRIBUTE_BootstrapMethods] = {.list = list_bootstrap_methods},
    [ATTRIBUTE_MethodParameters] = {.list = list_parameters},
    [ATTRIBUTE_Module] = {.list = list_module},
    [ATTRIBUTE_ModulePackages] = {.list = list_module_packages},
    [ATTRIBUTE_ModuleMainClass] = {.format = "ModuleMainClass: #%d\t// %n\n"},
    [ATTRIBUTE_NestHost] = {.format = "NestHost: %t\n"},
    [ATTRIBUTE_NestMembers] = {.list = list_classes},
    [ATTRIBUTE_Record] = {.list = list_record},
    [ATTRIBUTE_PermittedSubclasses] = {.list = list_classes},
    [ATTRIBUTE_ModuleHashes] = {.list = list_module_hashes},
    [ATTRIBUTE_ModuleTarget] = {.list = list_module_target},
    [ATTRIBUTE_ModuleResolution] = {.list = list_module_resolution},
    [ATTRIBUTE_StackMap] = {.list = list_frames},
    [ATTRIBUTE_CharacterRangeTable] = {.list = list_character_ranges},
    [ATTRIBUTE_SourceID] = {.format = "%t"},
    [ATTRIBUTE_CompilationID] = {.format = "%t"},
};

void list_attributes(Listing *listing, const Part *owner)
{
    for (const Part *attribute = part_named(owner, "attributes")->first; attribute != NULL;
         attribute = attribute->next) {
        int kind = part_attribute_kind(listing->file, attribute);
        uint32_t index = attribute_part(attribute, 0)->value;
        if (!attribute->is_whole && !part_named(attribute, "code_length")->is_whole)
            return;
        if (listers[kind].list != NULL)
            listers[kind].list(listing, attribute);
        else
            say(listing, listers[kind].format, index, index);
    }
}
