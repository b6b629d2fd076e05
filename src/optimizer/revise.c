// Goes through all the code that has been made for a method, as frames may still be running any of it.
#include "optimizer/revise.h"

#include "optimizer/hot.h"

#define FOR_EACH_CODE(code, method)                                                                          \
    for (Code *code = method_profile(method) != NULL ? (method)->body->profile->newest_code : NULL;          \
         code != NULL; code = code->earlier)

void revise_invalidate(const Method *method, bool (*is_chosen)(const Method *method))
{
    FOR_EACH_CODE (code, method) {
        uint32_t scope = 0;
        while (scope < code->scope_count && !is_chosen(widen(code->scopes[scope].method)))
            scope++;
        if (scope < code->scope_count)
            hot_invalidate(code);
    }
}

void revise_rename_methods(const Method *method, Method *(*rename)(Method *method))
{
    FOR_EACH_CODE (code, method) {
        bool has_changed = false;
        for (Scope *scope = code->scopes; scope < code->scopes + code->scope_count; scope++) {
            Narrow renamed = narrow(rename(widen(scope->method)));
            has_changed |= renamed != scope->method;
            scope->method = renamed;
        }
        for (uint32_t i = 0; has_changed && i < code->site_count; i++) {
            for (const SavedFrame *state = saved_top_frame(widen(code->sites[i].state)); state != NULL;
                 state = state->caller)
                ((SavedFrame *)state)->method = rename(state->method);
        }
    }
}
