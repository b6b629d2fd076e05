// How each system property of the command line reaches a VM that starts from a snapshot.
#pragma once

typedef enum {
    PROPERTY_LATE,        // the boot never reads it, so it is set afterwards
    PROPERTY_PLACEHOLDER, // the boot only passes its String around, which is filled in afterwards
    PROPERTY_KEYED,       // it has few values in practice, and each gets a snapshot of its own
    PROPERTY_BOOT,        // the boot may act on it, so the run does without a snapshot
} PropertyRole;

// The keys of the placeholders.
enum {
    PLACEHOLDER_FOLDER,
    PLACEHOLDER_CLASS_PATH,
    PLACEHOLDER_LIBRARY_PATH,
    PLACEHOLDER_COMMAND,
    // The rest keep the values that the boot found, unless the command line gives others.
    PLACEHOLDER_TEMPORARY_FOLDER,
    PLACEHOLDER_USER_HOME,
    PLACEHOLDER_USER_NAME,
    PLACEHOLDER_COUNT
};
extern const char *const placeholder_keys[PLACEHOLDER_COUNT];

// `property` is "key=value" or "key".
PropertyRole property_role(const char *property);
// NULL if the property has another key.
const char *property_value(const char *property, const char *key);
