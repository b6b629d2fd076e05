// Run by the build: turns operations.def and fused_runs.def into the interpreter's handlers and their tables.
//
//     generate_handlers FOLDER MOST_RUNS FILE_COUNT
#include "optimizer/emit/operation.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *name;
    const char *inputs;
    int immediates;
    const char *result;
    unsigned flags;
    const char *body;
} Definition;

static const Definition definitions[] = {
#define OPERATION(name, inputs, immediates, result, flags, ...)                                              \
    {#name, inputs, immediates, result, flags, #__VA_ARGS__},
#include "optimizer/emit/operations.def"
};

static const char *const run_texts[] = {
#define RUN(text) text,
#include "optimizer/emit/fused_runs.def"
    NULL};

enum { MAX_VARIANTS = 4096 };

typedef struct {
    char name[48];
    Operation operation;
    uint8_t sources[MAX_INPUTS];
    bool unstored;
} VariantForm;

static OperationInfo infos[COUNT_OF(definitions)];
static VariantForm variants[MAX_VARIANTS];
static unsigned form_count;
static Run runs[COUNT_OF(run_texts)];
static FILE *out;

#define PRINT(...) (void)fprintf(out, __VA_ARGS__)

static _Noreturn void fail(const char *what, const char *subject)
{
    (void)fprintf(stderr, "generate_handlers: %s: %s\n", what, subject);
    exit(EXIT_FAILURE);
}

static void write_to(const char *folder, const char *name)
{
    char path[4096];
    if (out != NULL && fclose(out) != 0)
        fail("cannot write in", folder);
    if (name == NULL)
        return;
    (void)snprintf(path, sizeof path, "%s/%s", folder, name);
    out = fopen(path, "w");
    if (out == NULL)
        fail("cannot write", path);
    PRINT("// Generated from operations.def and fused_runs.def.\n");
}

static OperationInfo parse_definition(const Definition *definition)
{
    OperationInfo info = {.flags = definition->flags, .immediate_count = definition->immediates};
    info.result_type = definition->result[0];
    for (const char *letter = definition->inputs; *letter != '\0'; letter++) {
        const char *source = strchr("SAK", *letter);
        if (source != NULL)
            info.input_sources[info.input_count - 1] |= 1 << (*letter == 'S'   ? FROM_SLOT
                                                              : *letter == 'A' ? FROM_ACCUMULATOR
                                                                               : FROM_CONSTANT);
        else if (*letter != ' ')
            info.input_types[info.input_count++] = *letter;
    }
    return info;
}

static char accumulator_of(char type)
{
    return (char)(type == 'r' ? 'i' : type);
}

static const char *c_type(char type)
{
    return type == 'i'   ? "int32_t"
           : type == 'j' ? "int64_t"
           : type == 'f' ? "float"
           : type == 'd' ? "double"
                         : "Ref";
}

static bool has_own_result(const OperationInfo *info)
{
    return info->result_type != '\0' && info->result_type != '*';
}

static bool form_exists(const OperationInfo *info, const uint8_t *sources, bool unstored)
{
    for (int i = 0; i < MAX_INPUTS; i++) {
        if (i < info->input_count ? !(info->input_sources[i] >> sources[i] & 1) : sources[i] != FROM_SLOT)
            return false;
        // An accumulator holds one value, and that feeds one input.
        for (int earlier = 0; earlier < i; earlier++) {
            if (sources[i] == FROM_ACCUMULATOR && sources[earlier] == FROM_ACCUMULATOR &&
                accumulator_of(info->input_types[i]) == accumulator_of(info->input_types[earlier]))
                return false;
        }
    }
    return !unstored || (has_own_result(info) && !(info->flags & KEEPS));
}

// A variant's name is the operation's, its inputs' sources, and ! if its result is unstored: iadd.AK!
static unsigned add_variant(Operation operation, const uint8_t *sources, bool unstored)
{
    VariantForm *variant = &variants[form_count];
    *variant = (VariantForm){.operation = operation, .unstored = unstored};
    memcpy(variant->sources, sources, MAX_INPUTS);
    char letters[MAX_INPUTS + 1] = "";
    for (int i = 0; i < infos[operation].input_count; i++)
        letters[i] = "SAK"[sources[i]];
    (void)snprintf(variant->name, sizeof variant->name, "%s.%s%s", definitions[operation].name, letters,
                   unstored ? "!" : "");
    return form_count++;
}

static void write_operation_tables(void)
{
    PRINT("const OperationInfo operation_info[OPERATION_COUNT] = {\n");
    for (size_t i = 0; i < COUNT_OF(definitions); i++) {
        const OperationInfo *info = &infos[i];
        PRINT("{%u, %u, %u, {%d, %d, %d}, {%u, %u, %u}, %d},\n", info->flags, info->input_count,
              info->immediate_count, info->input_types[0], info->input_types[1], info->input_types[2],
              info->input_sources[0], info->input_sources[1], info->input_sources[2], info->result_type);
    }
    PRINT("};\nconst Variant operation_variants[OPERATION_COUNT][FORMS_PER_OPERATION] = {\n");
    for (size_t i = 0; i < COUNT_OF(definitions); i++) {
        PRINT("{");
        for (unsigned form = 0; form < FORMS_PER_OPERATION; form++) {
            uint8_t sources[] = {form / 2 / SOURCE_COUNT / SOURCE_COUNT,
                                 form / 2 / SOURCE_COUNT % SOURCE_COUNT, form / 2 % SOURCE_COUNT};
            PRINT("%u,",
                  form_exists(&infos[i], sources, form % 2) ? add_variant(i, sources, form % 2) : UINT16_MAX);
        }
        PRINT("},\n");
    }
    PRINT("};\nconst uint16_t variant_operations[] = {\n");
    for (unsigned i = 0; i < form_count; i++)
        PRINT("%u,\n", variants[i].operation);
    PRINT("};\nconst char *const variant_names[] = {\n");
    for (unsigned i = 0; i < form_count; i++)
        PRINT("\"%s\",\n", variants[i].name);
    PRINT("};\n");
}

// Writes one operation that starts `offset` words past pc, and returns where the next one starts.
static int write_operation(const VariantForm *variant, int offset)
{
    const OperationInfo *info = &infos[variant->operation];
    int word = 1;
    PRINT("  { enum { OFFSET = %d }; // %s\n   ", offset, variant->name);
    for (int i = 0; i < info->input_count; i++) {
        char type = info->input_types[i];
        PRINT(" const %s %c = ", c_type(type), "abc"[i]);
        if (variant->sources[i] == FROM_ACCUMULATOR)
            PRINT("%c_accumulator;", accumulator_of(type));
        else if (variant->sources[i] == FROM_SLOT)
            PRINT("SLOT(op[%d]).%c;", word++, accumulator_of(type));
        else
            PRINT("CONSTANT(%s, op[%d]);", c_type(type), word++);
        word += variant->sources[i] == FROM_CONSTANT && (type == 'j' || type == 'd');
    }
    PRINT(" enum { FIRST_IMMEDIATE = %d };", word);
    for (int i = 0; i < info->immediate_count && i < 3; i++)
        PRINT(" UNUSED const uint32_t %c = op[%d];", "xyz"[i], word + i);
    word += info->immediate_count;
    if (info->flags & BRANCHES)
        PRINT(" enum { TARGET = %d };", word);
    word += (info->flags & BRANCHES) != 0;
    if (has_own_result(info))
        PRINT(" %s r;", c_type(info->result_type));
    PRINT("\n    %s\n   ", definitions[variant->operation].body);
    if (has_own_result(info) && !(info->flags & KEEPS))
        PRINT(" %c_accumulator = r;", accumulator_of(info->result_type));
    if (has_own_result(info) && !variant->unstored)
        PRINT(" SLOT(op[%d]).%c = r;", word++, accumulator_of(info->result_type));
    PRINT(" }\n");
    return offset + word + (info->result_type == '*');
}

// The operations of a run keep their own words, so a run is simply their bodies one after the other.
static void write_handler(unsigned number, Run run)
{
    int offset = 0;
    PRINT("HANDLER(handler_%u) {\n", number);
    for (int i = 0; i < run.length; i++)
        offset = write_operation(&variants[run.variants[i]], offset);
    if (!(infos[variants[run.variants[run.length - 1]].operation].flags & (ENDS | RUNS_JAVA)))
        PRINT("  NEXT(%d);\n", offset);
    PRINT("}\n");
}

static Run parse_run(const char *text)
{
    Run run = {.length = 0};
    for (const char *name = text; *name != '\0'; name += strspn(name, " ")) {
        size_t size = strcspn(name, " ");
        unsigned found = 0;
        while (found < form_count &&
               (strncmp(variants[found].name, name, size) != 0 || variants[found].name[size] != '\0'))
            found++;
        if (found == form_count || run.length == MAX_RUN_LENGTH)
            fail("no such run", text);
        run.variants[run.length++] = found;
        name += size;
    }
    if (run.length < 2)
        fail("too short a run", text);
    return run;
}

static void write_run_table(unsigned run_count)
{
    static RunTable table;
    for (unsigned i = 0; i < run_count; i++)
        runs[i] = parse_run(run_texts[i]);
    if (!run_table_fill(&table, form_count, runs, run_count))
        fail("too many runs in", "fused_runs.def");
    PRINT("const uint32_t variant_count = %u;\n", form_count);
    PRINT("const RunTable run_table = {%u, {\n", table.handler_count);
    for (int i = 0; i < RUN_TABLE_SIZE; i++)
        PRINT("{%u, %u},\n", table.steps[i].key, table.steps[i].run);
    PRINT("}};\n");
}

static void write_folds(void)
{
    for (size_t i = 0; i < COUNT_OF(definitions); i++) {
        const OperationInfo *info = &infos[i];
        if (!(info->flags & PURE))
            continue;
        PRINT("case OP_%s: {", definitions[i].name);
        for (int input = 0; input < info->input_count; input++)
            PRINT(" const %s %c = inputs[%d].%c;", c_type(info->input_types[input]), "abc"[input], input,
                  accumulator_of(info->input_types[input]));
        for (int immediate = 0; immediate < info->immediate_count; immediate++)
            PRINT(" const uint32_t %c = immediates[%d];", "xyz"[immediate], immediate);
        if (has_own_result(info))
            PRINT(" %s r; %s result.%c = r; break; }\n", c_type(info->result_type), definitions[i].body,
                  accumulator_of(info->result_type));
        else
            PRINT(" %s break; }\n", definitions[i].body);
    }
}

// The cases of `compute` or of `reduce`, in run/vector.c.
static void write_vector_cases(bool reduces)
{
    for (size_t i = 0; i < COUNT_OF(definitions); i++) {
        const OperationInfo *info = &infos[i];
        if ((info->flags & (PURE | BRANCHES | CLOBBERS)) != PURE || (reduces && !operation_can_reduce(info)))
            continue;
        const char *type = c_type(info->result_type);
        PRINT("case OP_%s: {", definitions[i].name);
        if (reduces)
            PRINT(" %s a = result->%c;", type, accumulator_of(info->result_type));
        PRINT(" FOR_EACH_ROUND (round) {");
        for (int input = reduces; input < info->input_count; input++)
            PRINT(" const %1$s %2$c = ((const %1$s *)in_%2$c)[round];", c_type(info->input_types[input]),
                  "abc"[input]);
        PRINT(" %s r; %s", type, definitions[i].body);
        if (reduces)
            PRINT(" a = r; } result->%c = a; break; }\n", accumulator_of(info->result_type));
        else
            PRINT(" ((%s *)out)[round] = r; } break; }\n", type);
    }
}

int main(int argc, char **argv)
{
    if (argc != 4)
        fail("usage", "generate_handlers FOLDER MOST_RUNS FILE_COUNT");
    unsigned long run_count = strtoul(argv[2], NULL, 10);
    if (run_count > COUNT_OF(run_texts) - 1)
        run_count = COUNT_OF(run_texts) - 1;
    for (size_t i = 0; i < COUNT_OF(definitions); i++)
        infos[i] = parse_definition(&definitions[i]);

    write_to(argv[1], "operation_tables.inc");
    write_operation_tables();
    write_run_table(run_count);

    write_to(argv[1], "operation_folds.inc");
    write_folds();

    write_to(argv[1], "vector_computations.inc");
    write_vector_cases(false);
    write_to(argv[1], "vector_reductions.inc");
    write_vector_cases(true);

    // Several files compile side by side.
    unsigned handler_count = form_count + run_count;
    unsigned file_count = strtoul(argv[3], NULL, 10);
    for (unsigned file = 0; file < file_count; file++) {
        char name[32];
        (void)snprintf(name, sizeof name, "handlers_%u.c", file + 1);
        write_to(argv[1], name);
        PRINT("#include \"optimizer/run/handler_macros.h\"\n");
        for (unsigned i = handler_count * file / file_count; i < handler_count * (file + 1) / file_count; i++)
            write_handler(i, i < form_count ? (Run){{i}, 1} : runs[i - form_count]);
    }

    write_to(argv[1], "handler_table.inc");
    for (unsigned i = 0; i < handler_count; i++)
        PRINT("Handler handler_%u;\n", i);
    PRINT("const void *const handler_addresses[] = {\n");
    for (unsigned i = 0; i < handler_count; i++)
        PRINT("handler_%u,\n", i);
    PRINT("};\n");
    write_to(argv[1], NULL);
    return EXIT_SUCCESS;
}
