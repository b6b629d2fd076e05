// An object that is only ever read and written need not exist: its fields become values. Should the optimised
// code be left while it is in use, it is made then.
#include "classfile/descriptor.h"
#include "optimizer/build/bounds.h"
#include "optimizer/passes/passes.h"
#include "runtime/second_tier.h"

#include <string.h>

enum { MOST_FIELDS = 128 };

typedef struct {
    Node *object;
    const Field *field;
} Variable;

typedef struct {
    Graph *graph;
    Variable variables[MOST_FIELDS];
    uint32_t variable_count;
    Node ***values_after; // by block: what each variable holds, or NULL where its object has not been made
} Dissolver;

static bool accesses_field(const Node *node)
{
    return operation_is(node->operation, READS | WRITES) && node->location != 0 &&
           !node_accesses_element(node);
}

static bool leaves_unseen(const Node *user, uint32_t input)
{
    return input == 0 && (user->operation == OP_check_null || (accesses_field(user) && !user->opaque));
}

static void note_escapes(const Node *user)
{
    for (uint32_t i = 0; i < user->input_count; i++)
        user->inputs[i]->dissolves &= leaves_unseen(user, i);
}

static int find_variable(const Dissolver *dissolver, const Node *access)
{
    for (uint32_t i = 0; i < dissolver->variable_count; i++) {
        if (dissolver->variables[i].object == access->inputs[0] &&
            (uintptr_t)dissolver->variables[i].field == access->location)
            return (int)i;
    }
    return -1;
}

static void add_variable(Dissolver *dissolver, const Node *access)
{
    Node *object = access->inputs[0];
    const Field *field = (const Field *)access->location;
    // A narrow field would cut down what is written to it.
    bool fits = !operation_is(access->operation, WRITES) ||
                bounds_within(access->inputs[1]->bounds, bounds_of_type(field->descriptor->text[0]));
    if (!fits || !class_is_subclass(object->type, field->class) || dissolver->variable_count == MOST_FIELDS)
        object->dissolves = false;
    else if (find_variable(dissolver, access) < 0)
        dissolver->variables[dissolver->variable_count++] = (Variable){object, field};
}

// A debugger can read the locals wherever the code calls out, so what they hold there has to exist. Returns
// whether it has kept an object, since making that object calls out too.
static bool keep_visible_objects(const Graph *graph)
{
    bool has_kept = false;
    FOR_EACH_BLOCK (block, graph) {
        FOR_EACH_NODE (node, block) {
            if (node->dissolves || !operation_is(node->operation, CALLS_OUT))
                continue;
            for (const FrameState *state = node->state; state != NULL; state = state->caller) {
                for (uint32_t i = 0; i < state->value_count; i++) {
                    has_kept |= state->values[i]->dissolves;
                    state->values[i]->dissolves = false;
                }
            }
        }
    }
    return has_kept;
}

static bool find_objects(Dissolver *dissolver)
{
    Graph *graph = dissolver->graph;
    LIST(Node *) candidates = {0};
    FOR_EACH_BLOCK (block, graph) {
        FOR_EACH_NODE (node, block) {
            note_escapes(node);
            if (node->operation == OP_new &&
                graph->dissolved_count + candidates.count < MOST_DISSOLVED_OBJECTS) {
                node->dissolves = true;
                LIST_ADD_IN(graph->arena, candidates) = node;
            }
        }
    }
    if (candidates.count == 0)
        return false;
    FOR_EACH_BLOCK (block, graph) {
        FOR_EACH_PHI (phi, block)
            note_escapes(phi);
    }
    FOR_EACH_BLOCK (block, graph) {
        FOR_EACH_NODE (node, block) {
            if (accesses_field(node) && node->inputs[0]->dissolves)
                add_variable(dissolver, node);
        }
    }
    while (second_tier_needs.locals && keep_visible_objects(graph))
        continue;
    uint32_t before = graph->dissolved_count;
    for (uint32_t i = 0; i < candidates.count; i++) {
        if (candidates.items[i]->dissolves)
            graph->dissolved[graph->dissolved_count++] = candidates.items[i];
    }
    return graph->dissolved_count > before;
}

static Node *value_on_entry(const Dissolver *dissolver, Block *block, uint32_t variable)
{
    uint32_t known_count = block->heads_loop ? 1 : block->predecessors.count;
    Node *first = NULL;
    bool differs = block->heads_loop;
    for (uint32_t i = 0; i < known_count; i++) {
        Node *value = dissolver->values_after[block->predecessors.items[i]->index][variable];
        if (value == NULL)
            return NULL;
        differs |= first != NULL && !node_same_value(value, first);
        first = value;
    }
    if (!differs)
        return first;
    Node *phi = phi_new(dissolver->graph, block, first->kind);
    phi->phi.variable = variable;
    return phi;
}

static bool describes(const FrameState *states, const Node *object)
{
    for (; states != NULL && states->moment == DISSOLVED; states = states->caller) {
        if (states->values[0] == object)
            return true;
    }
    return false;
}

static void describe_objects(const Dissolver *dissolver, Node *node, Node *const *values)
{
    for (const FrameState *state = node->state; state != NULL; state = state->caller) {
        for (uint32_t i = 0; i < state->value_count; i++) {
            Node *object = state->values[i];
            if (!object->dissolves || describes(node->state, object))
                continue;
            uint32_t room = 1;
            for (uint32_t v = 0; v < dissolver->variable_count; v++)
                room += dissolver->variables[v].object == object;
            FrameState *fields = frame_state_new(dissolver->graph, DISSOLVED, room);
            frame_state_add(fields, object, 0);
            for (uint32_t v = 0; v < dissolver->variable_count; v++) {
                if (dissolver->variables[v].object == object)
                    frame_state_add(fields, values[v], narrow(dissolver->variables[v].field));
            }
            fields->caller = node->state;
            node->state = fields;
        }
    }
}

// Returns whether the node is still needed.
static bool follow_node(const Dissolver *dissolver, Node *node, Node **values)
{
    if (node->dissolves) {
        for (uint32_t v = 0; v < dissolver->variable_count; v++) {
            const Variable *variable = &dissolver->variables[v];
            if (variable->object == node)
                values[v] = node_constant(dissolver->graph,
                                          descriptor_kind(variable->field->descriptor->text), (Slot){.j = 0});
        }
        node->state = NULL;
        return false;
    }
    if (node->input_count == 0 || !node->inputs[0]->dissolves) {
        describe_objects(dissolver, node, values);
        return true;
    }
    if (operation_is(node->operation, WRITES))
        values[find_variable(dissolver, node)] = node->inputs[1];
    else if (operation_is(node->operation, READS))
        node->replacement = values[find_variable(dissolver, node)];
    return false;
}

bool dissolve_objects(Graph *graph)
{
    Dissolver dissolver = {.graph = graph};
    if (!find_objects(&dissolver))
        return false;
    dissolver.values_after = ARENA_NEW(graph->arena, Node **, graph->blocks.count);
    FOR_EACH_BLOCK (block, graph) {
        Node **values = dissolver.values_after[block->index] =
            ARENA_NEW(graph->arena, Node *, dissolver.variable_count + 1);
        for (uint32_t v = 0; v < dissolver.variable_count; v++)
            values[v] = value_on_entry(&dissolver, block, v);
        FOR_EACH_TAKEN_NODE (node, block) {
            if (follow_node(&dissolver, node, values))
                block_append(block, node);
        }
    }
    FOR_EACH_BLOCK (block, graph) {
        FOR_EACH_PHI (phi, block) {
            for (uint32_t i = phi->input_count; i < block->predecessors.count; i++)
                phi_add_input(graph, phi,
                              dissolver.values_after[block->predecessors.items[i]->index][phi->phi.variable]);
        }
    }
    return true;
}
