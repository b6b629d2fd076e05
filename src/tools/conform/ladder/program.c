// Turns a rung into classes, and reads back the values that they print.
#include "tools/conform/ladder/rung.h"

#include "classfile/bytecode.h"
#include "classfile/class_file.h"
#include "tools/conform/files.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>

// With only println(int), a long takes two lines and a double four. rung_decode puts them together again.
static const struct {
    size_t line_count;
    const char *method;
} observers[] = {
    [SHOWS_INT] = {1, ""},
    [SHOWS_LONG] = {2, "    static void show(long value) {\n"
                       "        System.out.println((int) (value >>> 32));\n"
                       "        System.out.println((int) value);\n"
                       "    }\n"},
    [SHOWS_DOUBLE] =
        {4,
         "    // Prints the sign (0 for NaN), a power of two, and the fraction's first 27 and last 26 bits.\n"
         "    static void show(double value) {\n"
         "        int sign = value != value ? 0 : value < 0 || 1 / value < 0 ? -1 : 1, power = 0;\n"
         "        value *= sign;\n"
         "        for (; value >= 1 && value < 1d / 0 && power < 1100; power++) value *= 0.5;\n"
         "        for (; value < 0.5 && value > 0 && power > -1100; power--) value *= 2;\n"
         "        int upper = (int) (value * 0x1p27);\n"
         "        System.out.println(sign);\n"
         "        System.out.println(power);\n"
         "        System.out.println(upper);\n"
         "        System.out.println((int) ((value * 0x1p27 - upper) * 0x1p26));\n"
         "    }\n"},
};

// The fewest digits that tell the value from its neighbours.
static const char *double_text(double value)
{
    if (isinf(value))
        return value < 0 ? "-Infinity" : "Infinity";
    const char *text = text_format("%.15g", value);
    return strtod(text, NULL) == value ? text : text_format("%.17g", value);
}

static const char *decode_value(Shows shows, const char *const *lines)
{
    long parts[4] = {0};
    for (size_t i = 0; i < observers[shows].line_count; i++) {
        char *end;
        parts[i] = strtol(lines[i], &end, 10);
        if (shows == SHOWS_INT || end == lines[i] || *end != '\0' || parts[i] != (int32_t)parts[i])
            return text_format("%.80s", lines[i]);
    }
    if (shows == SHOWS_LONG)
        return text_format("%1$" PRId64 " (0x%1$" PRIx64 ")",
                           (int64_t)((uint64_t)parts[0] << 32 | (uint32_t)parts[1]));
    double size = parts[2] == INT32_MAX
                      ? INFINITY
                      : ldexp(ldexp((double)parts[2], 26) + (double)parts[3], (int)parts[1] - 53);
    return parts[0] == 0 ? "NaN" : double_text(copysign(size, (double)parts[0]));
}

const char *rung_decode(const Rung *rung, const char *const *lines, size_t count)
{
    Buffer text = {0};
    size_t step = observers[rung->shows].line_count;
    for (size_t i = 0; i + step <= count; i += step)
        buffer_format(&text, "%s%s", i > 0 ? ", " : "", decode_value(rung->shows, lines + i));
    return count >= step ? text_visible(text_from_buffer(&text)) : "nothing";
}

static void write_check(Buffer *source, const Rung *rung, const char *code)
{
    const char *expression = code + strlen(code);
    while (expression > code && expression[-1] != ';' && expression[-1] != '}')
        expression--;
    expression += strspn(expression, " ");
    buffer_format(source, "        { %.*s", (int)(expression - code), code);
    if (*expression != '\0')
        buffer_format(source, "%s(%s);", rung->shows == SHOWS_INT ? "System.out.println" : "show",
                      expression);
    buffer_append_text(source, " }\n");
}

static void write_source(Buffer *source, const Rung *rung, size_t first, size_t end)
{
    buffer_format(source, "public class %s {\n", rung->name);
    for (size_t i = 0; i < rung->members.count; i++)
        buffer_format(source, "%s\n", rung_expand_repeats(rung->members.items[i]));
    buffer_append_text(source, "    public static void main(String[] args) throws Exception {\n");
    for (size_t i = first; i < end; i++)
        write_check(source, rung, rung_expand_repeats(rung->checks.items[i].code));
    buffer_format(source, "    }\n%s}\n", observers[rung->shows].method);
}

// Each number takes two bytes, the higher first.
#define APPEND_U2(out, ...)                                                                                  \
    append_u2(out, (const size_t[]){__VA_ARGS__}, COUNT_OF(((const size_t[]){__VA_ARGS__})))

static void append_u2(Buffer *out, const size_t *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        buffer_append(out, (uint8_t[]){(uint8_t)(numbers[i] >> 8), (uint8_t)numbers[i]}, 2);
}

// The pool of an assembled class: its texts, and then the entries that refer to them.
enum {
    OWN_NAME = 1,
    OBJECT_NAME,
    SYSTEM_NAME,
    STREAM_NAME,
    OUT_NAME,
    OUT_TYPE,
    PRINTLN_NAME,
    PRINTLN_TYPE,
    MAIN_NAME,
    MAIN_TYPE,
    CODE_NAME,
    OWN_CLASS,
    OBJECT_CLASS,
    SYSTEM_CLASS,
    STREAM_CLASS,
    OUT_MEMBER,
    PRINTLN_MEMBER,
    OUT_FIELD,
    PRINTLN_METHOD,
    POOL_COUNT
};

static void write_pool(Buffer *out, const char *name)
{
    const char *texts[] = {name,
                           "java/lang/Object",
                           "java/lang/System",
                           "java/io/PrintStream",
                           "out",
                           "Ljava/io/PrintStream;",
                           "println",
                           "(I)V",
                           "main",
                           "([Ljava/lang/String;)V",
                           "Code"};
    static const size_t entries[][3] = {
        {CONSTANT_Class, OWN_NAME},
        {CONSTANT_Class, OBJECT_NAME},
        {CONSTANT_Class, SYSTEM_NAME},
        {CONSTANT_Class, STREAM_NAME},
        {CONSTANT_NameAndType, OUT_NAME, OUT_TYPE},
        {CONSTANT_NameAndType, PRINTLN_NAME, PRINTLN_TYPE},
        {CONSTANT_Fieldref, SYSTEM_CLASS, OUT_MEMBER},
        {CONSTANT_Methodref, STREAM_CLASS, PRINTLN_MEMBER},
    };
    APPEND_U2(out, POOL_COUNT);
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        buffer_append_byte(out, CONSTANT_Utf8);
        APPEND_U2(out, strlen(texts[i]));
        buffer_append_text(out, texts[i]);
    }
    for (size_t i = 0; i < COUNT_OF(entries); i++) {
        buffer_append_byte(out, (int)entries[i][0]);
        append_u2(out, entries[i] + 1, entries[i][0] == CONSTANT_Class ? 1 : 2);
    }
}

static void assemble(Buffer *code, const char *text)
{
    Words words = words_split(text, " ");
    for (size_t i = 0; i < words.count; i++) {
        int opcode = 0;
        while (opcode < BYTECODE_COUNT && !text_equals(bytecode_info[opcode].name, words.items[i]))
            opcode++;
        buffer_append_byte(code, opcode < BYTECODE_COUNT ? opcode : atoi(words.items[i]));
    }
}

// JVMS 4.1: a class with only a main method.
static void write_class(Buffer *out, const Rung *rung, size_t first, size_t end)
{
    enum { MAX_STACK = 8, MAX_LOCALS = 300, CODE_OVERHEAD = 12 };
    Buffer code = {0};
    for (size_t i = first; i < end; i++)
        assemble(&code, text_format("getstatic 0 %d %s invokevirtual 0 %d", OUT_FIELD,
                                    rung_expand_repeats(rung->checks.items[i].code), PRINTLN_METHOD));
    buffer_append_byte(&code, BC_return);

    APPEND_U2(out, 0xcafe, 0xbabe, 0, JAVA_VERSION(5));
    write_pool(out, rung->name);
    APPEND_U2(out, ACC_PUBLIC | ACC_SUPER, OWN_CLASS, OBJECT_CLASS, 0, 0,
              1); // no interface, no field, one method
    APPEND_U2(out, ACC_PUBLIC | ACC_STATIC, MAIN_NAME, MAIN_TYPE, 1);
    APPEND_U2(out, CODE_NAME, 0, code.length + CODE_OVERHEAD, MAX_STACK, MAX_LOCALS, 0, code.length);
    buffer_append(out, code.bytes, code.length);
    APPEND_U2(out, 0, 0, 0); // no handler, and no attribute of the code or the class
    buffer_free(&code);
}

RungProgram rung_build(const Rung *rung, size_t first, size_t end)
{
    Buffer contents = {0};
    (rung->is_assembled ? write_class : write_source)(&contents, rung, first, end);
    const char *name = path_join("ladder", rung->name);
    const char *path = cache_file(text_format("%s.%s", rung->name, rung->is_assembled ? "class" : "java"),
                                  contents.bytes, contents.length);
    buffer_free(&contents);
    if (rung->is_assembled) {
        Case *test_case = lasting_allocate(sizeof *test_case);
        *test_case = (Case){.name = name, .stem = path, .main_class = rung->name, .runs_in_place = true};
        return (RungProgram){test_case, .compiled = {.classes = path_parent(path)}};
    }
    Case *test_case = case_of_file(name, path);
    test_case->runs_in_place = true;
    // Release 8 is the oldest that javac still writes, and it has neither nests nor concatenation by
    // bootstrap.
    return (RungProgram){test_case, compile_case(test_case, (Variant){.release = 8}), path};
}

static void add_need(Words *needs, const char *need)
{
    if (!words_contain(*needs, need))
        words_add(needs, need);
}

static void add_library_need(Words *needs, const ClassFile *file, uint16_t index)
{
    MemberRef member = pool_member(file, index);
    Symbol class = member.name != NULL ? member.class_name : pool_class_name(file, index);
    if (class != NULL && text_starts_with(class->text, "java/") &&
        !(member.name == NULL && text_equals(class->text, "java/lang/Object")))
        add_need(needs, member.name != NULL
                            ? text_format("%s.%s:%s", class->text, member.name->text, member.descriptor->text)
                            : class->text);
}

static void add_method_needs(Words *needs, const ClassFile *file, const MethodInfo *method)
{
    const CodeAttribute *code = method->code;
    if (text_equals(method->name->text, "<clinit>"))
        add_need(needs, "<clinit>");
    for (size_t i = 0; i < code->handler_count; i++) {
        add_need(needs, "handlers");
        add_library_need(needs, file, code_handler(code, i).catch_type);
    }
    for (uint32_t pc = 0; pc < code->length;) {
        Instruction instruction = bytecode_decode(code->bytes, pc);
        const BytecodeInfo *info = &bytecode_info[instruction.opcode];
        add_need(needs, info->name);
        if (instruction.wide)
            add_need(needs, "wide");
        if (info->operands >= OPERANDS_POOL_BYTE && info->operands <= OPERANDS_DIMENSIONS)
            add_library_need(needs, file, instruction.index);
        pc += instruction.length;
    }
}

Words rung_needs(const RungProgram *program)
{
    Words needs = {0}, files = folder_files(program->compiled.classes);
    for (size_t i = 0; i < files.count; i++) {
        Arena arena = {.scratch = true};
        const ClassFile *file = class_file_read(&arena, path_join(program->compiled.classes, files.items[i]));
        // Nothing calls the constructor that javac gives the main class.
        bool is_main = text_equals(file->name->text, program->test_case->main_class);
        for (const MethodInfo *method = file->methods; method < file->methods + file->method_count;
             method++) {
            if (method->code != NULL && !(is_main && text_equals(method->name->text, "<init>")))
                add_method_needs(&needs, file, method);
        }
        arena_release(&arena);
    }
    return needs;
}
