// --serve: the playground, a page in which one edits a program, runs it, and steps through its trace.
#pragma once

// Prints the playground's address, and serves it until SIGINT, SIGTERM or SIGHUP. The editor starts with
// `file`, which is only read, or with a lesson if that is "". Returns the status to exit with.
int serve_playground(const char *file, const char *java_home);
