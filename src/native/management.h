// What the beans and the diagnostic commands share.
#pragma once

// The value that the command line gave a system property, whatever the program has set since; or "".
const char *native_property(const char *key);
