// --list: the Code attribute, and the attributes that it has.
#include "tools/inspect/instruction_text.h"
#include "tools/inspect/list/listing.h"
#include "tools/inspect/signature.h"
#include "util/string_list.h"
#include "util/terminal.h"

static void list_cases(Listing *listing, const Instruction *instruction)
{
    int32_t count = (int32_t)instruction->case_count;
    if (instruction->opcode == BC_tableswitch)
        say(listing, "{ // %d to %d\n", instruction->immediate, instruction->immediate + count - 1);
    else
        say(listing, "{ // %d\n", count);
    for (uint32_t i = 0; i < instruction->case_count; i++)
        say(listing, "%18d: %d\n", switch_key(instruction, i), switch_target(instruction, i));
    say(listing, "%18s: %d\n      }", "default", instruction->target);
}

static void list_instruction(Listing *listing, const Instruction *instruction)
{
    instruction_append_mnemonic(&listing->piece, instruction);
    say(listing, "%4d: %-13b ", instruction->pc);
    if (instruction->opcode == BC_tableswitch || instruction->opcode == BC_lookupswitch)
        list_cases(listing, instruction);
    instruction_append_operands(&listing->piece, instruction);
    say(listing, instruction_uses_pool(instruction) ? "%b\t// %t\n" : "%b\n", instruction->index);
}

static int argument_count(const Listing *listing)
{
    MethodSignature signature;
    signature_of_method(listing->arena,
                        pool_utf8_bytes(listing->file, part_value(listing->method, "descriptor_index")),
                        false, &signature);
    return signature.parameter_count + !(part_value(listing->method, "access_flags") & ACC_STATIC);
}

// What the verifier made of this Code attribute: nothing, unless it is the one that the VM would run.
static MethodFindings findings_for(const Listing *listing, const Part *code)
{
    const ClassFile *file = listing->file;
    uint32_t position = listing->method->value;
    bool is_verified = listing->request.findings != NULL && position < file->method_count &&
                       file->methods[position].code != NULL &&
                       file->methods[position].code->bytes == file->bytes + code->offset;
    return is_verified ? listing->request.findings[position] : (MethodFindings){0};
}

static void list_fault(Listing *listing, const VerifyFault *fault)
{
    StringList lines = string_list_split(listing->arena, fault->message, '\n');
    for (size_t i = 0; i < lines.count; i++)
        say(listing, "   !! %s\n", lines.items[i]);
}

void list_code(Listing *listing, const Part *attribute)
{
    bool is_whole_listing = !listing->request.options.code_only;
    say(listing, "Code:\n");
    listing->indent += is_whole_listing;
    if (is_whole_listing)
        say(listing, "stack=%d, locals=%d, args_size=%d\n", part_value(attribute, "max_stack"),
            part_value(attribute, "max_locals"), argument_count(listing));
    const Part *code = part_named(attribute, "code");
    MethodFindings findings = findings_for(listing, code);
    FOR_EACH_ROW(row, code)
    {
        Instruction instruction = bytecode_decode(listing->file->bytes + code->offset, row->value);
        if (findings.types != NULL && findings.types[row->value] != NULL)
            say(listing, "        | %s\n", terminal_escaped(listing->arena, findings.types[row->value]));
        list_instruction(listing, &instruction);
        if (findings.fault != NULL && findings.fault->pc == (int32_t)row->value) {
            list_fault(listing, findings.fault);
            findings.fault = NULL;
        }
    }
    if (findings.fault != NULL)
        list_fault(listing, findings.fault);
    const Part *handlers = part_named(attribute, "exception_table");
    if (handlers->value > 0)
        say(listing, "Exception table:\n   from    to  target type\n");
    FOR_EACH_ROW(row, handlers)
    {
        say(listing, "%8d %5d %5d   ", part_value(row, "start_pc"), part_value(row, "end_pc"),
            part_value(row, "handler_pc"));
        say(listing, part_value(row, "catch_type") != 0 ? "Class %v\n" : "any\n",
            part_value(row, "catch_type"));
    }
    if (is_whole_listing)
        list_attributes(listing, attribute);
    listing->indent -= is_whole_listing;
}

static const char *variant_word(const Part *tag)
{
    const Variant *variant = grammar_variant(tag->item, tag->value);
    return variant->listed_as != NULL ? variant->listed_as : variant->name;
}

static void list_types(Listing *listing, const Part *types)
{
    if (!types->is_whole)
        return;
    say(listing, "  %s = [", types->item->name);
    FOR_EACH_ROW(type, types)
    {
        const Part *operand = part_at(type, 1);
        if (operand->item->kind == ITEM_INDEX)
            say(listing, " %t", operand->value);
        else
            say(listing, operand->is_whole ? " %s %d" : " %s", variant_word(type->first), operand->value);
        say(listing, type->next != NULL ? "," : " ");
    }
    say(listing, "]\n");
}

void list_frames(Listing *listing, const Part *attribute)
{
    const Part *entries = part_named(attribute, "entries");
    SAY_HEADING(listing, "%u: number_of_entries = %d\n", attribute_name(attribute), entries->value);
    FOR_EACH_ROW(frame, entries)
    {
        if (frame->first->item->kind == ITEM_TAG)
            say(listing, "frame_type = %d /* %s */\n", frame->first->value, variant_word(frame->first));
        else
            say(listing, "frame_type = 255 offset = %d\n", part_value(frame, "offset"));
        if (part_named(frame, "offset_delta")->is_whole)
            say(listing, "  offset_delta = %d\n", part_value(frame, "offset_delta"));
        list_types(listing, part_named(frame, "locals"));
        list_types(listing, part_named(frame, "stack"));
    }
    listing->indent--;
}

void list_lines(Listing *listing, const Part *attribute)
{
    say(listing, "LineNumberTable:\n");
    FOR_EACH_ROW(row, attribute_part(attribute, 1))
    say(listing, "  line %d: %d\n", part_value(row, "line_number"), part_value(row, "start_pc"));
}

void list_local_variables(Listing *listing, const Part *attribute)
{
    say(listing, "%u:\n  Start  Length  Slot  Name   Signature\n", attribute_name(attribute));
    FOR_EACH_ROW(row, attribute_part(attribute, 1))
    {
        const Part *name = part_named(row, "name_index");
        say(listing, "  %5d %7d %5d %5v   %v\n", part_value(row, "start_pc"), part_value(row, "length"),
            part_value(row, "index"), name->value, name->next->value);
    }
}

// From javac -Xjcov. A position is a line and a column of ten bits.
void list_character_ranges(Listing *listing, const Part *attribute)
{
    static const char *const kinds[] = {"statement",       "block",       "assignment",
                                        "flow-controller", "flow-target", "invoke",
                                        "create",          "branch-true", "branch-false"};
    SAY_HEADING(listing, "CharacterRangeTable:\n");
    FOR_EACH_ROW(row, attribute_part(attribute, 1))
    {
        uint32_t start_pc = part_value(row, "start_pc"), end_pc = part_value(row, "end_pc");
        uint32_t start = part_value(row, "character_range_start"),
                 end = part_value(row, "character_range_end");
        uint32_t flags = part_value(row, "flags");
        say(listing, "    %2d, %2d, %6x, %6x, %4x\t// %2d, %2d, %4d:%02d, %4d:%02d", start_pc, end_pc, start,
            end, flags, start_pc, end_pc, start / 1024, start % 1024, end / 1024, end % 1024);
        for (size_t bit = 0; bit < COUNT_OF(kinds); bit++)
            say(listing, flags & 1U << bit ? ", %s" : "", kinds[bit]);
        say(listing, "\n");
    }
    listing->indent--;
}
