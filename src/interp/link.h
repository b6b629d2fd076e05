// From symbolic references to direct ones (JVMS 5.4.3). An instruction names a field, a method, a class or a
// constant by its index in the constant pool. The first to run has that entry resolved, and leaves the answer
// in the class's Link of the same index. From then on it takes one load to find it.
#pragma once

#include "classfile/bytecode.h"
#include "runtime/frame.h"

// Eight bytes, so that another thread sees all of a link or none of it.
typedef struct __attribute__((aligned(8))) Link {
    // An instance field's offset, or an index in vtables. Otherwise a Narrow: to the static Field, the
    // Method, the Class, or the Slot that holds a constant.
    uint32_t target;
    // Each instruction has linking checks of its own, so there is a bit for each that has passed them.
    uint16_t users;
    uint8_t kind;           // of a field, its FieldAccess; otherwise a LinkKind
    uint8_t argument_slots; // of a call: how many it pops
} Link;

typedef enum { LINK_ORDINARY, LINK_VTABLE, LINK_ABSTRACT, LINK_CALL_SITE, LINK_CLASS } LinkKind;

// The instructions that can name the same kind of entry all differ in their opcodes' last four bits. That
// leaves the bit of nop to stand for a putfield of a final field, which only constructors may run.
enum { PUTFIELD_IN_CONSTRUCTOR = BC_nop };

static inline bool link_serves(Link link, int opcode)
{
    return link.users >> opcode % 16 & 1;
}

static inline __attribute__((always_inline)) Link link_read(const Link *place)
{
    Link link;
    __atomic_load(place, &link, __ATOMIC_ACQUIRE);
    return link;
}

// What ldc pushes.
static inline uint32_t link_constant_bits(Link link)
{
    return link.kind == LINK_CLASS ? ((const Class *)widen(link.target))->mirror
                                   : ((const Slot *)widen(link.target))->ref;
}

// The link for the top frame's instruction, which may be the first to need it. So this may load and
// initialise classes, run Java code and throw.
Link link_instruction(Thread *thread);

// Links those of the method's instructions that need no class loaded or initialised.
void link_ahead(Method *method);

// Whether an invoke is linked once for each place, through a CallSite, and not once for its pool entry.
bool invoke_has_call_site(const Method *user, int opcode, uint16_t index);
