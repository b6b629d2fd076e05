// Shows the running VM's classes to the verifier, and throws what it finds.
#include "loader/verify/verifier.h"

#include "loader/shortcuts.h"
#include "runtime/exception.h"
#include "runtime/observer.h"

typedef struct {
    Thread *thread;
    Class *class;
    Arena arena;
} Verification;

static const KnownClass *describe(Arena *arena, const Class *class)
{
    KnownClass *chain = ARENA_NEW(arena, KnownClass, class->depth + 1);
    for (KnownClass *known = chain; class != NULL; class = class->super, known++)
        *known = (KnownClass){class->name, class->file, class->super != NULL ? known + 1 : NULL,
                              class->loader->definer};
    return chain;
}

static const KnownClass *load(void *context, Symbol name)
{
    Verification *verification = context;
    const Class *class = loader_load(verification->thread, verification->class->loader->definer, name);
    return class != NULL ? describe(&verification->arena, class) : NULL;
}

static bool throw_fault(void *context, const VerifyFault *fault)
{
    Verification *verification = context;
    OBSERVE(rejected, verification->thread, verification->class, fault->message);
    return throw_new(verification->thread, fault->error_class, "%s", fault->message);
}

bool verify_class(Thread *thread, Class *class)
{
    Verification verification = {thread, class, {.scratch = true}};
    VerifyClient client = {.load = load, .report = throw_fault, .context = &verification};
    bool sound = loader_steps.verify(describe(&verification.arena, class), &client);
    arena_release(&verification.arena);
    return sound;
}
