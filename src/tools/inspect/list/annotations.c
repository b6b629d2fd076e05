// --list: annotations. Each is written twice: with its indexes, and then with what they stand for.
#include "tools/inspect/list/listing.h"
#include "tools/inspect/signature.h"
#include "util/c_string.h"

typedef enum { AS_INDEXES, AS_VALUES } Form;

static void say_annotation(Listing *listing, const Part *annotation, Form form);

// javap writes the character as it is. One that starts a terminal's command is escaped even in a pipe.
static void say_character(Listing *listing, uint16_t character)
{
    if (character == '\n')
        say(listing, "'\n'");
    else
        say(listing, character == '\033' || (character >= 0x80 && character < 0xa0) ? "'\\u%04x'" : "'%c'",
            character);
}

static void say_constant(Listing *listing, uint32_t tag, uint32_t index)
{
    bool is_int = pool_tag(listing->file, index) == CONSTANT_Integer;
    int32_t number = pool_int(listing->file, index);
    if (tag == 'C' && is_int)
        say_character(listing, (uint16_t)number);
    else if (tag == 'Z' && is_int && (number == 0 || number == 1))
        say(listing, number == 1 ? "true" : "false");
    else if (tag == 'C' || tag == 'Z')
        say(listing, "#%d", index);
    else if (tag == 'B' || tag == 'S')
        say(listing, tag == 'B' ? "(byte) %v" : "(short) %v", index);
    else
        say(listing, tag == 's' ? "\"%v\"" : tag == 'c' ? "class %v" : "%v", index);
}

static void say_value(Listing *listing, const Part *value, Form form)
{
    uint32_t tag = part_value(value, "tag");
    const Part *first = part_at(value, 1);
    if (tag == '@') {
        say(listing, "@");
        say_annotation(listing, first, form);
    } else if (tag == '[') {
        say(listing, "[");
        FOR_EACH_ROW(element, part_named(value, "values"))
        {
            say(listing, element->value > 0 ? "," : "");
            say_value(listing, element, form);
        }
        say(listing, "]");
    } else if (tag == 'e') {
        say(listing, form == AS_INDEXES ? "e#%d.#%d" : "%v.%v", first->value, first->next->value);
    } else if (form == AS_INDEXES) {
        say(listing, "%c#%d", tag, first->value);
    } else {
        say_constant(listing, tag, first->value);
    }
}

static void say_annotation(Listing *listing, const Part *annotation, Form form)
{
    uint32_t type = part_value(annotation, "type_index");
    const Part *pairs = part_named(annotation, "element_value_pairs");
    const char *name =
        form == AS_VALUES ? signature_of_field(listing->arena, pool_utf8_bytes(listing->file, type)) : NULL;
    if (name != NULL)
        say(listing, "%s", name);
    else
        say(listing, "#%d", type);
    if (form == AS_VALUES && pairs->value == 0)
        return;
    SAY_HEADING(listing, form == AS_VALUES ? "(\n" : "(");
    FOR_EACH_ROW(pair, pairs)
    {
        say(listing, form == AS_VALUES ? "%v=" : "#%d=", part_value(pair, "element_name_index"));
        say_value(listing, part_named(pair, "value"), form);
        say(listing, form == AS_VALUES ? "\n" : pair->next != NULL ? "," : "");
    }
    listing->indent--;
    say(listing, ")");
}

// javap's words for the items of target_info (JVMS 4.7.20.1).
static const char *target_word(const char *name)
{
    if (text_ends_with(name, "parameter_index"))
        return "param_index";
    if (text_equals(name, "exception_table_index"))
        return "exception_index";
    return strstr(name, "type") != NULL ? "type_index" : name;
}

static void say_target(Listing *listing, const Part *annotation)
{
    const Part *target = annotation->first;
    say(listing, ": %s", grammar_variant(target->item, target->value)->name);
    const Part *ranges = part_named(annotation, "table");
    if (ranges->is_whole) {
        say(listing, ", {");
        FOR_EACH_ROW(row, ranges)
        say(listing, "%sstart_pc=%d, length=%d, index=%d", row->value > 0 ? "; " : "",
            part_value(row, "start_pc"), part_value(row, "length"), part_value(row, "index"));
        say(listing, "}");
    } else {
        for (const Part *part = target->next; !text_equals(part->item->name, "path_length");
             part = part->next)
            say(listing, ", %s=%d", target_word(part->item->name), part->value);
    }
    FOR_EACH_ROW(step, part_named(annotation, "path"))
    {
        const char *kind = grammar_variant(step->first->item, step->first->value)->name;
        say(listing, step->value == 0 ? ", location=[%s" : ", %s", kind);
        say(listing, text_equals(kind, "TYPE_ARGUMENT") ? "(%d)" : "",
            part_value(step, "type_argument_index"));
        say(listing, step->next == NULL ? "]" : "");
    }
}

static void list_rows(Listing *listing, const Part *owner)
{
    listing->indent++;
    FOR_EACH_ROW(annotation, part_named(owner, "annotations"))
    {
        say(listing, "%d: ", annotation->value);
        say_annotation(listing, annotation, AS_INDEXES);
        if (part_named(annotation, "target_type")->is_whole)
            say_target(listing, annotation);
        SAY_HEADING(listing, "\n");
        say_annotation(listing, annotation, AS_VALUES);
        say(listing, "\n");
        listing->indent--;
    }
    listing->indent--;
}

void list_annotations(Listing *listing, const Part *attribute)
{
    say(listing, "%u:\n", attribute_name(attribute));
    list_rows(listing, attribute);
}

void list_parameter_annotations(Listing *listing, const Part *attribute)
{
    SAY_HEADING(listing, "%u:\n", attribute_name(attribute));
    FOR_EACH_ROW(parameter, part_named(attribute, "parameter_annotations"))
    {
        say(listing, "parameter %d:\n", parameter->value);
        list_rows(listing, parameter);
    }
    listing->indent--;
}

void list_annotation_default(Listing *listing, const Part *attribute)
{
    const Part *value = part_named(attribute, "default_value");
    say(listing, "AnnotationDefault:\n  default_value: ");
    say_value(listing, value, AS_INDEXES);
    say(listing, "\n");
    listing->indent += 2;
    say_value(listing, value, AS_VALUES);
    say(listing, "\n");
    listing->indent -= 2;
}
