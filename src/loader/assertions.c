// What -ea, -da and -esa say of a class.
#include "loader/loader.h"

#include <string.h>

// Whether the first `length` characters of a dotted name are those of a class's own name.
static bool names_match(const char *dotted, const char *name, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        if (name[i] != (dotted[i] == '.' ? '/' : dotted[i]))
            return false;
    }
    return true;
}

AssertionRule assertion_rule_parse(const char *text)
{
    AssertionRule rule = {.enables = text[0] == '+', .name = text + 1, .length = strlen(text + 1)};
    if (rule.length >= strlen("...") && strcmp(rule.name + rule.length - strlen("..."), "...") == 0) {
        rule.scope = ASSERTIONS_IN_PACKAGE;
        rule.length -= strlen("...");
    } else {
        rule.scope = rule.length == 0 ? ASSERTIONS_EVERYWHERE : ASSERTIONS_IN_CLASS;
    }
    return rule;
}

// How closely the rule names the class; -1 if it does not apply.
static long closeness(AssertionRule rule, const Class *class)
{
    Symbol name = class->name;
    switch (rule.scope) {
    case ASSERTIONS_EVERYWHERE:
        return class->loader->object != 0 ? 0 : -1;
    case ASSERTIONS_IN_CLASS:
        return rule.length == name->length && names_match(rule.name, name->text, rule.length) ? INT32_MAX
                                                                                              : -1;
    default:
        if (rule.length == 0)
            return class->package->name->length == 0 ? 1 : -1;
        return rule.length < name->length && name->text[rule.length] == '/' &&
                       names_match(rule.name, name->text, rule.length)
                   ? (long)rule.length
                   : -1;
    }
}

// The closest rule decides, and of equal ones the last.
bool loader_assertion_status(const Class *class)
{
    bool enabled = class->loader->object == 0 && loader_options.system_assertions;
    long closest = 0;
    for (size_t i = 0; i < loader_options.assertions.count; i++) {
        AssertionRule rule = assertion_rule_parse(loader_options.assertions.items[i]);
        long rule_closeness = closeness(rule, class);
        if (rule_closeness >= closest) {
            closest = rule_closeness;
            enabled = rule.enables;
        }
    }
    return enabled;
}
