// Translates the nodes of a java.util.regex.Pattern. Counted repetitions are unrolled.
#include "intrinsics/regex/regex.h"
#include "runtime/jdk/layout.h"

#define NESTED(name) "Ljava/util/regex/Pattern$" name ";"

enum { MAX_LENGTH = 1024, MAX_SETS = 256, MAX_DEPTH = 40, UNBOUNDED = INT32_MAX };

// The ordinals of Pattern.Qtype.
typedef enum { GREEDY, LAZY, POSSESSIVE, INDEPENDENT } Quantifier;

typedef struct {
    Thread *thread;
    RegexSummary summary;
    Handle predicates;
    int set_count;
    int depth, atomic_depth, loop_depth;
    int consumed; // grows with each character that every way through the code so far must take
    bool refused;
    RegexInstruction code[MAX_LENGTH];
} Compiler;

static void translate_chain(Compiler *compiler, Ref node, Ref end);

// A node that lacks the field is one that this translation does not know.
static uint32_t offset_of(Compiler *compiler, Ref node, const char *name, const char *descriptor)
{
    uint32_t offset = node == 0 ? 0 : layout_field(object_class(node), name, descriptor);
    compiler->refused |= offset == 0;
    return offset;
}

static Ref ref_field(Compiler *compiler, Ref node, const char *name, const char *descriptor)
{
    uint32_t offset = offset_of(compiler, node, name, descriptor);
    return offset == 0 ? 0 : object_get_ref(node, offset);
}

static Ref node_field(Compiler *compiler, Ref node, const char *name)
{
    return ref_field(compiler, node, name, NESTED("Node"));
}

static int32_t int_field(Compiler *compiler, Ref node, const char *name)
{
    return OBJECT_FIELD(int32_t, node, offset_of(compiler, node, name, "I"));
}

static bool flag_field(Compiler *compiler, Ref node, const char *name)
{
    return OBJECT_FIELD(uint8_t, node, offset_of(compiler, node, name, "Z"));
}

static bool is(Ref node, const char *kind)
{
    return node != 0 &&
           strcmp(object_class(node)->name->text + strlen("java/util/regex/Pattern$"), kind) == 0;
}

static bool is_single_set(Ref node)
{
    return is(node, "BmpCharProperty") || is(node, "CharProperty");
}

static RegexInstruction *add(Compiler *compiler, RegexOperation operation, int32_t operand)
{
    compiler->refused |= compiler->summary.length == MAX_LENGTH - 1;
    RegexInstruction *instruction = &compiler->code[compiler->summary.length];
    *instruction = (RegexInstruction){.operation = (int16_t)operation, .operand = operand};
    compiler->summary.length += !compiler->refused;
    return instruction;
}

static void land(const Compiler *compiler, RegexInstruction *jump)
{
    jump->alternative = (int16_t)compiler->summary.length;
}

static int set_of(Compiler *compiler, Ref node)
{
    Ref predicate = ref_field(compiler, node, "predicate", NESTED("CharPredicate"));
    for (int set = 0; set < compiler->set_count; set++)
        if (compiler->predicates[set] == predicate)
            return set;
    handle_new(compiler->thread, predicate);
    compiler->refused |= compiler->set_count == MAX_SETS;
    return compiler->set_count++;
}

static void add_run(Compiler *compiler, Ref node, int32_t least, int32_t most, int16_t flags)
{
    RegexInstruction *run = add(compiler, REGEX_RUN, set_of(compiler, node));
    run->alternative = flags;
    run->least = least;
    run->most = most;
    compiler->consumed += least > 0;
}

static void add_literal(Compiler *compiler, Ref node, bool ignores_case)
{
    Ref characters = ref_field(compiler, node, "buffer", "[I");
    for (int32_t i = 0; i < array_length(characters); i++, compiler->consumed++) {
        int32_t c = ARRAY_ELEMENTS(int32_t, characters)[i];
        bool has_capital = ignores_case && c >= 'a' && c <= 'z';
        add(compiler, REGEX_CHARACTER, c)->alternative = (int16_t)(has_capital ? c - 'a' + 'A' : -1);
    }
}

static void add_save(Compiler *compiler, int32_t group_index, int side)
{
    if (group_index == 0) // the group does not capture
        return;
    add(compiler, REGEX_SAVE, group_index + side);
    compiler->summary.has_atomic_group |= compiler->atomic_depth > 0;
}

// Returns its ENTER.
static RegexInstruction *add_atomic(Compiler *compiler, Ref node, Ref end, bool rewinds)
{
    RegexInstruction *enter = add(compiler, REGEX_ENTER, 0);
    compiler->atomic_depth++;
    translate_chain(compiler, node, end);
    compiler->atomic_depth--;
    add(compiler, REGEX_COMMIT, rewinds);
    return enter;
}

// What a quantifier repeats.
typedef struct {
    Ref first, end;
    bool atomic;
    int32_t group_index; // of a group that the nodes themselves do not capture, or 0
} Body;

// Returns its ENTER, if it is atomic.
static RegexInstruction *add_body(Compiler *compiler, Body body)
{
    RegexInstruction *enter = NULL;
    int consumed = compiler->consumed;
    add_save(compiler, body.group_index, 0);
    if (body.atomic) {
        enter = add_atomic(compiler, body.first, body.end, false);
    } else {
        compiler->loop_depth++;
        translate_chain(compiler, body.first, body.end);
        compiler->loop_depth--;
        add(compiler, REGEX_REPEATED, 0);
    }
    add_save(compiler, body.group_index, 1);
    // Each kind of node has its own rule for a repetition that matches nothing.
    compiler->refused |= compiler->consumed == consumed;
    return enter;
}

static void add_repetition(Compiler *compiler, Body body, int32_t least, int32_t most, Quantifier quantifier)
{
    if (is_single_set(body.first) && is(node_field(compiler, body.first, "next"), "Node") &&
        quantifier != LAZY) {
        add_run(compiler, body.first, least, most,
                quantifier == GREEDY ? RUN_MOVES_LAST : RUN_MOVES_LAST | RUN_POSSESSIVE);
        return;
    }
    for (int32_t i = 0; i < least && !compiler->refused; i++)
        add_body(compiler, body);
    int consumed = compiler->consumed;
    int16_t start = (int16_t)compiler->summary.length, exits = 0; // a list through their `alternative`
    for (int32_t i = least; i < most && !compiler->refused; i++) {
        RegexInstruction *choice = quantifier == POSSESSIVE
                                       ? NULL
                                       : add(compiler, quantifier == LAZY ? REGEX_POSTPONE : REGEX_TRY, 0);
        RegexInstruction *enter = add_body(compiler, body);
        RegexInstruction *exit = choice != NULL ? choice : enter;
        exit->alternative = exits;
        exits = (int16_t)(exit - compiler->code);
        if (most == UNBOUNDED) {
            add(compiler, REGEX_JUMP, 0)->alternative = start;
            break;
        }
    }
    while (exits != 0 && !compiler->refused) {
        RegexInstruction *exit = &compiler->code[exits];
        exits = exit->alternative;
        land(compiler, exit);
    }
    compiler->consumed = consumed;
}

static void add_counted(Compiler *compiler, Ref node, Body body, Quantifier quantifier)
{
    add_repetition(compiler, body, int_field(compiler, node, "cmin"), int_field(compiler, node, "cmax"),
                   quantifier);
}

static Quantifier quantifier_of(Compiler *compiler, Ref node)
{
    return int_field(compiler, ref_field(compiler, node, "type", NESTED("Qtype")), "ordinal");
}

// A group of fixed shape. Its nodes lack the head, and end at the tail that has the same local variable.
static void add_repeated_group(Compiler *compiler, Ref node)
{
    Body body = {.first = node_field(compiler, node, "atom"), .atomic = true};
    int32_t local = int_field(compiler, node, "localIndex");
    for (body.end = body.first; !compiler->refused; body.end = node_field(compiler, body.end, "next"))
        if (is(body.end, "GroupTail") && int_field(compiler, body.end, "localIndex") == local)
            break;
    if (flag_field(compiler, node, "capture"))
        body.group_index = int_field(compiler, node, "groupIndex");
    // Within a loop, the JDK reports such a group's first capture and not its last.
    compiler->refused |=
        (body.group_index != 0 && compiler->loop_depth > 0) || quantifier_of(compiler, node) > LAZY;
    add_counted(compiler, node, body, quantifier_of(compiler, node));
}

static void add_alternatives(Compiler *compiler, Ref node, Ref end)
{
    Ref choices = ref_field(compiler, node, "atoms", "[" NESTED("Node"));
    int32_t count = int_field(compiler, node, "size");
    int consumed = compiler->consumed;
    bool all_consume = true;
    RegexInstruction *leave = NULL; // each jumps to the next, and the last to the end
    for (int32_t i = 0; i < count && !compiler->refused; i++) {
        RegexInstruction *choice = i + 1 < count ? add(compiler, REGEX_TRY, 0) : NULL;
        compiler->consumed = consumed;
        Ref first = ARRAY_ELEMENTS(Ref, choices)[i];
        translate_chain(compiler, first != 0 ? first : end, end);
        all_consume &= compiler->consumed > consumed;
        if (leave != NULL)
            land(compiler, leave);
        if (choice != NULL) {
            leave = add(compiler, REGEX_JUMP, 0);
            land(compiler, choice);
        }
    }
    compiler->consumed = consumed + all_consume;
}

static void add_lookahead(Compiler *compiler, Ref node, bool negative)
{
    int consumed = compiler->consumed;
    add(compiler, REGEX_LOOK, negative);
    RegexInstruction *enter = add_atomic(compiler, node_field(compiler, node, "cond"), 0, true);
    if (negative) {
        add(compiler, REGEX_FAIL, 0);
        land(compiler, enter);
    }
    compiler->consumed = consumed;
}

// False for a node that has others within it, or is unknown.
static bool translate_leaf(Compiler *compiler, Ref node)
{
    enum { NOT_A_BOUNDARY = 4 };
    if (is_single_set(node)) {
        add(compiler, REGEX_SET, set_of(compiler, node));
        compiler->consumed++;
    } else if (is(node, "GroupHead")) {
        add_save(compiler,
                 int_field(compiler, ref_field(compiler, node, "tail", NESTED("GroupTail")), "groupIndex"),
                 0);
    } else if (is(node, "GroupTail")) {
        add_save(compiler, int_field(compiler, node, "groupIndex"), 1);
    } else if (is(node, "Slice") || is(node, "SliceI")) {
        add_literal(compiler, node, is(node, "SliceI"));
    } else if (is(node, "BmpCharPropertyGreedy") || is(node, "CharPropertyGreedy")) {
        add_run(compiler, node, int_field(compiler, node, "cmin"), UNBOUNDED, 0);
    } else if (is(node, "LastNode")) {
        add(compiler, REGEX_ACCEPT, 0);
    } else if (is(node, "Begin")) {
        add(compiler, REGEX_TEXT_START, 0);
    } else if (is(node, "End")) {
        add(compiler, REGEX_TEXT_END, 0);
    } else if (is(node, "Caret")) {
        add(compiler, REGEX_LINE_START, 0);
    } else if (is(node, "Dollar")) {
        add(compiler, REGEX_LINE_END, flag_field(compiler, node, "multiline"));
    } else if (is(node, "Bound")) {
        add(compiler, REGEX_WORD_BOUNDARY, int_field(compiler, node, "type") == NOT_A_BOUNDARY);
    } else {
        return false;
    }
    return true;
}

// Returns the node whose `next` comes after it.
static Ref translate_compound(Compiler *compiler, Ref node)
{
    if (is(node, "Branch")) {
        Ref end = node_field(compiler, node, "conn");
        add_alternatives(compiler, node, end);
        return end;
    }
    if (is(node, "Prolog")) {
        Ref loop = ref_field(compiler, node, "loop", NESTED("Loop"));
        add_counted(compiler, loop, (Body){.first = node_field(compiler, loop, "body"), .end = loop},
                    is(loop, "LazyLoop") ? LAZY : GREEDY);
        return loop;
    }
    if (is(node, "Curly") || is(node, "Ques")) {
        Body body = {.first = node_field(compiler, node, "atom"), .atomic = true};
        Quantifier quantifier = quantifier_of(compiler, node);
        if (quantifier == INDEPENDENT)
            add_atomic(compiler, body.first, 0, false);
        else if (is(node, "Ques"))
            add_repetition(compiler, body, 0, 1, quantifier);
        else
            add_counted(compiler, node, body, quantifier);
    } else if (is(node, "GroupCurly")) {
        add_repeated_group(compiler, node);
    } else if (is(node, "Pos") || is(node, "Neg")) {
        add_lookahead(compiler, node, is(node, "Neg"));
    } else {
        compiler->refused = true;
    }
    return node;
}

// A chain that has no `end` stops at the plain Node that all others start out pointing to.
static void translate_chain(Compiler *compiler, Ref node, Ref end)
{
    compiler->refused |= ++compiler->depth > MAX_DEPTH;
    for (; node != end && !is(node, "Node") && !compiler->refused; node = node_field(compiler, node, "next"))
        if (!translate_leaf(compiler, node))
            node = translate_compound(compiler, node);
    compiler->depth--;
}

// Returns the length of the whole literal.
static int32_t note_literal(Compiler *compiler, Ref characters)
{
    RegexSummary *summary = &compiler->summary;
    const int32_t *units = ARRAY_ELEMENTS(int32_t, characters);
    for (int32_t i = 0; i < array_length(characters) && i < LONGEST_LITERAL && units[i] < SET_SIZE; i++)
        summary->literal[summary->literal_length++] = (uint8_t)units[i];
    return array_length(characters);
}

static int32_t shortest_match(Compiler *compiler, Ref root)
{
    if (is(root, "Start") || is(root, "StartS"))
        return int_field(compiler, root, "minLength");
    if (is(root, "BnM"))
        return note_literal(compiler, ref_field(compiler, root, "buffer", "[I"));
    compiler->refused |= !is(root, "Begin");
    return -1;
}

Ref regex_compile(Thread *thread, Ref pattern)
{
    HANDLE_SCOPE(thread);
    Compiler compiler = {.thread = thread, .predicates = thread->handle_top, .summary.wanted = -1};
    compiler.summary.bound_count = 2 * int_field(&compiler, pattern, "capturingGroupCount");
    compiler.summary.shortest = shortest_match(&compiler, node_field(&compiler, pattern, "root"));
    add(&compiler, REGEX_FAIL, 0);
    translate_chain(&compiler, node_field(&compiler, pattern, "matchRoot"), 0);
    add(&compiler, REGEX_FAIL, 0);
    if (compiler.refused)
        return 0;

    size_t code_size = (size_t)compiler.summary.length * sizeof(RegexInstruction);
    int32_t size = (int32_t)(sizeof(Regex) + code_size) + compiler.set_count * SET_SIZE;
    Handle bytes = handle_new(thread, array_new(thread, jdk.byte_array_class, size));
    Ref program = *bytes == 0 ? 0 : array_new(thread, jdk.object_array_class, 1 + compiler.set_count);
    if (program == 0)
        return 0;
    array_set_ref(program, 0, *bytes);
    for (int set = 0; set < compiler.set_count; set++)
        array_set_ref(program, 1 + set, compiler.predicates[set]);
    regex_of(program)->summary = compiler.summary;
    memcpy(regex_of(program)->code, compiler.code, code_size);
    return program;
}
