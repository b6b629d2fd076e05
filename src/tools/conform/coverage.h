// Which instructions, kinds of pool entry and attributes occur in the compiled cases.
#pragma once

// Counts the class files under a folder. Any thread may call it.
void coverage_add(const char *classes);
void coverage_print(void);
