// The optimiser's first step: it reads a hot method and what that calls into one graph, in which every value
// is defined once, and simplifies as it goes. This header is shared by the files that do so.
#pragma once

#include "optimizer/build/bounds.h"
#include "optimizer/build/parser.h"
#include "optimizer/build/survey.h"
#include "optimizer/run/deoptimize.h"

// What a field or an element is known to hold, because `access` has read or written it.
typedef struct Load {
    const struct Load *next;
    const Node *access;
    Node *value;
} Load;

// One way by which control reaches a place that has not been read yet. Its block is still open.
typedef struct Path {
    struct Path *next;
    Block *block;
    const Load *loads;
    Node **values; // locals and stack, or a method's result
} Path;

enum { FACT_BUCKETS = 512 };

typedef struct {
    Graph *graph;
    Block *block; // where nodes are added
    const Load *loads;
    struct Fact *facts[FACT_BUCKETS];
    LIST(const Survey *) surveys; // of the methods inlined so far
    uint32_t inlined_bytes;
} Builder;

// A method that is being read: the hot one, or one inlined into it.
typedef struct Activation {
    Parser parser;
    Builder *builder;
    struct Activation *caller;
    const Survey *survey;
    const SurveyBlock *block;
    Node **locals;   // the parser's stack follows them
    Node *lock;      // of a synchronized method
    Path **arrivals; // by block
    Block **loop_heads;
    Path *returns;
    float scale;          // from a block's count to its frequency
    uint32_t depth;       // of inlining
    uint32_t frame_slots; // that its bytecode frame and those of its callers would take
    // Made on demand, for the instruction in hand.
    FrameState *waiting;
    FrameState *catching;
} Activation;

static inline Activation *activation_of(Parser *parser)
{
    return (Activation *)parser;
}

// Its values are the locals that the flow analysis follows, and then the operand stack.
static inline uint32_t activation_value_count(const Activation *activation)
{
    return activation->parser.flow->local_count + activation->parser.depth;
}

static inline bool guessing_has_failed(const Activation *activation)
{
    return activation->parser.graph->method->body->profile->guessing_failed;
}

// ssa.c

// `at_loop`: the code takes over a running frame at `entry_bci`. Otherwise it is entered by a call.
void ssa_build(Graph *graph, bool at_loop);
// Reads the survey's method in place of a call, and returns the paths by which it returns.
Path *ssa_inline(Activation *caller, const Survey *survey, Node *const *arguments, uint32_t slot_count);
// Ends the method. `result` is NULL if it is void.
void ssa_return(Activation *activation, Node *result);
// Makes sure that `class` is initialised by the time the next node runs.
void ssa_need_class(Activation *activation, Class *class);

// branches.c

// These end the block. With no test, the first always jumps.
void branch_to(Parser *parser, Node *test, FlowBlock *target);
void branch_by_key(Parser *parser, Node *choice);
// Hands the open path to a block that has not been read yet.
void branch_arrive(Activation *activation, const SurveyBlock *target);
// Leaves the optimised code for `state` if the test holds.
void branch_out_if(Activation *activation, Node *test, FrameState *state);
// Whether `value` is a phi of the open block, and that is a merge which nothing has used yet.
bool value_is_freshly_merged(const Activation *activation, const Node *value);

// throws.c

// If it is certain which handler catches `exception`, and that has run, ends the block with a jump there.
bool throw_to_handler(Activation *activation, Node *exception);
// Before an access to an element, or a division: if such a handler would catch what the operation throws and
// never look at it, adds tests that jump there. Then no exception need be made.
void throw_spare_exception(Activation *activation, Operation operation, Node *const *inputs);

// paths.c

Block *block_after(Builder *builder, Block *from, float frequency);
// Sets the open block aside, with a copy of `values`, in front of `others`.
Path *path_save(Builder *builder, Path *others, Node *const *values, uint32_t count);
void path_resume(Builder *builder, const Path *path);
// Resumes one of the paths of a merge that is being undone.
void path_take_back(Builder *builder, const Path *path, Block *merge);
// Opens a block where the paths meet, and fills `values`. `scope` is the outermost that will hold them.
void paths_merge(Builder *builder, Path *paths, Node **values, uint32_t count, uint16_t scope);
// Ends the open block with a test, and opens the one in which it holds. Returns the other way.
Path *path_split(Builder *builder, Node *test, float frequency, float other_frequency);

// states.c

FrameState *state_at_block(Activation *activation, const SurveyBlock *block, Moment moment);
// The instruction's operands may have been popped, but still lie above the stack's top.
FrameState *state_before_instruction(Activation *activation, Moment moment);
// As the invoke in hand returns. `result` is NULL if there is none.
FrameState *state_after_call(Activation *activation, Node *result);
// NULL if no frame would have to act on an exception at the instruction in hand.
FrameState *state_for_exception(Activation *activation);

// facts.c

// An earlier node that gives the same as `node` here, or NULL.
Node *fact_find(const Builder *builder, const Node *node);
// The outcome of a test as a constant, if earlier tests or the bounds of its operands decide it; or NULL.
Node *known_outcome(const Builder *builder, const Node *test);
void fact_add(Builder *builder, const Node *node, Node *value);
void learn_from_test(Builder *builder, const Node *test, bool holds);
void learn_non_null(Builder *builder, Node *object);
void learn_class(Builder *builder, Node *object, Class *class, bool exact);
Bounds known_bounds(const Builder *builder, const Node *value);
bool known_non_null(const Builder *builder, Node *object);
// The object is null or an instance of the result, which may be NULL.
Class *known_class(const Builder *builder, Node *object, bool *exact);

Node *load_find(const Builder *builder, const Node *read);
void load_add(Builder *builder, const Node *access, Node *value);
// `location` 0: all that other code could have written.
void loads_forget(Builder *builder, uintptr_t location);
const Load *loads_in_common(const Builder *builder, const Load *first, const Load *second);

// simplify.c

// Adds a node unless its value is known, and returns the value.
Node *simplify_and_add(Activation *activation, Node *node);
// Rewrites a test into its simplest form. Returns its outcome as a constant if that is known, else NULL.
Node *simplify_test(Activation *activation, Node *test);
Node *simplify_field_access(Activation *activation, const Field *field, Node *object, Node *value);

// inline.c

void inline_or_call(Activation *activation);

// known_methods.c

// Whether `method` is one of the library's that a few operations stand for. If so, adds them.
bool known_method_add(Activation *activation, const Method *method, Node *const *arguments, Node **result);
bool is_known_method(const Method *method);
