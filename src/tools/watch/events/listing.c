// Reads a listing from its JSON, and looks things up in it.
#include "tools/watch/events/listing.h"

#include "tools/watch/output/phrases.h"

static bool read_instruction(json_t *json, ListedInstruction *instruction)
{
    int opcode = 0;
    *instruction = (ListedInstruction){.local = -1, .operands = "", .comment = ""};
    int status =
        json_unpack(json, "{si si ss si s?i s?i s?i s?s s?s}", "pc", &instruction->pc, "opcode", &opcode,
                    "op", &instruction->op, "pops", &instruction->pops, "line", &instruction->line, "pool",
                    &instruction->pool_index, "local", &instruction->local, "operands",
                    &instruction->operands, "comment", &instruction->comment);
    instruction->opcode = (Opcode)opcode;
    return status == 0 && opcode >= 0 && opcode < BYTECODE_COUNT;
}

static bool read_method(json_t *json, ListedMethod *method)
{
    json_t *code;
    json_t *variables;
    json_int_t id;
    if (json_unpack(json, "{sI ss ss si si so so}", "id", &id, "name", &method->name, "title", &method->title,
                    "max_locals", &method->max_locals, "max_stack", &method->max_stack, "code", &code,
                    "variables", &variables) != 0)
        return false;
    method->id = id;
    method->instruction_count = json_array_size(code);
    method->instructions = MEMORY_NEW(ListedInstruction, method->instruction_count);
    method->variable_count = json_array_size(variables);
    method->variables = MEMORY_NEW(ListedVariable, method->variable_count);

    bool good = method->instruction_count > 0 && (unsigned)method->max_locals <= UINT16_MAX &&
                (unsigned)method->max_stack <= UINT16_MAX;
    for (size_t i = 0; good && i < method->instruction_count; i++)
        good = read_instruction(json_array_get(code, i), &method->instructions[i]);
    for (size_t i = 0; good && i < method->variable_count; i++) {
        ListedVariable *variable = &method->variables[i];
        good = json_unpack(json_array_get(variables, i), "{si si si ss ss}", "slot", &variable->slot, "start",
                           &variable->start_pc, "end", &variable->end_pc, "name", &variable->name, "type",
                           &variable->type) == 0;
    }
    return good;
}

static void discard(Listing *listing)
{
    for (size_t i = 0; i < listing->method_count; i++) {
        free(listing->methods[i].instructions);
        free(listing->methods[i].variables);
    }
    free(listing->methods);
    free(listing->constants);
    free(listing);
}

const Listing *listing_from_json(json_t *json)
{
    Listing *listing = MEMORY_NEW(Listing, 1);
    json_t *pool = NULL;
    json_t *methods = NULL;
    bool good = json_unpack(json, "{ss ss s?o so so}", "name", &listing->name, "file", &listing->file,
                            "source", &listing->source, "pool", &pool, "methods", &methods) == 0;
    listing->constant_count = json_array_size(pool);
    listing->constants = MEMORY_NEW(ListedConstant, listing->constant_count);
    listing->method_count = json_array_size(methods);
    listing->methods = MEMORY_NEW(ListedMethod, listing->method_count);

    for (size_t i = 0; good && i < listing->constant_count; i++) {
        ListedConstant *constant = &listing->constants[i];
        good = json_unpack(json_array_get(pool, i), "{si ss ss}", "index", &constant->index, "kind",
                           &constant->kind, "text", &constant->text) == 0;
    }
    for (size_t i = 0; good && i < listing->method_count; i++) {
        listing->methods[i].class = listing;
        good = read_method(json_array_get(methods, i), &listing->methods[i]);
    }
    if (!good) {
        discard(listing);
        return NULL;
    }
    listing->json = json_incref(json);
    return listing;
}

// Instructions and constants both start with the int that orders them.
static int compare_with_key(const void *key, const void *item)
{
    int64_t wanted = *(const int64_t *)key;
    return (wanted > *(const int *)item) - (wanted < *(const int *)item);
}

const ListedInstruction *listing_instruction(const ListedMethod *method, int64_t pc)
{
    return bsearch(&pc, method->instructions, method->instruction_count, sizeof(ListedInstruction),
                   compare_with_key);
}

const ListedConstant *listing_constant(const Listing *listing, int64_t index)
{
    return bsearch(&index, listing->constants, listing->constant_count, sizeof(ListedConstant),
                   compare_with_key);
}

const ListedVariable *listing_variable(const ListedMethod *method, int slot, int pc)
{
    for (size_t i = 0; i < method->variable_count; i++) {
        const ListedVariable *variable = &method->variables[i];
        if (variable->slot == slot && pc >= variable->start_pc && pc < variable->end_pc)
            return variable;
    }
    return NULL;
}

const char *listing_variable_name(const ListedMethod *method, int slot, int pc)
{
    const ListedVariable *variable = listing_variable(method, slot, pc);
    return variable == NULL ? NULL : variable->name;
}

const ListedVariable *listing_variable_of(const ListedMethod *method, const ListedInstruction *instruction)
{
    const ListedVariable *variable = NULL;
    if (bytecode_is_store(instruction->opcode))
        variable = listing_variable(method, instruction->local, listing_following(method, instruction)->pc);
    return variable != NULL ? variable : listing_variable(method, instruction->local, instruction->pc);
}

bool listing_name_fits(const char *class_name, const char *name, size_t length)
{
    size_t full = strlen(class_name);
    if (length > full)
        return false;
    for (size_t i = 0; i < length; i++) {
        char own = class_name[full - length + i];
        if (own != name[i] && (own != '$' || name[i] != '.'))
            return false;
    }
    return length == full || strchr(".$", class_name[full - length - 1]) != NULL;
}

char *listing_plain_name(const char *typed)
{
    char *plain = memory_copy_text(typed);
    char *end = plain;
    for (const char *next = typed; *next != '\0'; next++) {
        if (*next == '(' && strchr(next, ')') != NULL) {
            next = strchr(next, ')');
        } else if (*next == '/' || *next == '#' || (next[0] == ':' && next[1] == ':')) {
            next += *next == ':';
            *end++ = '.';
        } else {
            *end++ = *next;
        }
    }
    *end = '\0';
    return plain;
}

void listing_append_local(Buffer *out, const char *name, int slot)
{
    append_text(out, name != NULL ? name : "local ");
    if (name == NULL)
        append_number(out, slot, 0);
}

bool listing_lacks_names(const Listing *listing)
{
    bool has_locals = false;
    for (size_t i = 0; i < listing->method_count; i++) {
        if (listing->methods[i].variable_count > 0)
            return false;
        // What javac generates for a switch on an enum has only an initialiser, and no names even with -g.
        has_locals |= listing->methods[i].max_locals > 0 && strcmp(listing->methods[i].name, "<clinit>") != 0;
    }
    return has_locals;
}
