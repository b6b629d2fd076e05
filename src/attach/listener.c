// Speaks version 1 of HotSpot's protocol. A request is five texts, each ended by a zero byte: "1", an
// operation and three arguments. The reply is a status on a line of its own, 0 for success, and then the
// output.
#include "attach/listener.h"

#include "attach/commands.h"
#include "runtime/call.h"
#include "runtime/describe.h"
#include "runtime/exception.h"
#include "runtime/java_string.h"
#include "runtime/threads/thread_list.h"
#include "util/c_string.h"
#include "util/utf8.h"

#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

enum { VERSION, OPERATION, FIRST_ARGUMENT, REQUEST_PARTS = 5 };
enum { LONGEST_REQUEST = 16 << 10, PATIENCE_SECONDS = 10, BACKLOG = 5, PRIVATE_MODE = 0600 };

static bool has_socket;
static AgentLoader *agent_loader;

static struct sockaddr_un socket_address(const char *suffix)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    (void)snprintf(address.sun_path, sizeof address.sun_path, "/tmp/.java_pid%d%s", getpid(), suffix);
    return address;
}

static bool is_trusted(uid_t user)
{
    return user == geteuid() || user == 0;
}

bool listener_is_wanted(void)
{
    static const char *const folders[] = {".", "/tmp"};
    SCRATCH_ARENA(scratch);
    struct stat status;
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        if (lstat(arena_format(&scratch, "%s/.attach_pid%d", folders[i], getpid()), &status) == 0 &&
            is_trusted(status.st_uid))
            return true;
    }
    return false;
}

static bool read_request(int connection, char *text, const char *parts[REQUEST_PARTS])
{
    size_t length = 0, count = 0;
    for (size_t start = 0; count < REQUEST_PARTS;) {
        const char *end = memchr(text + start, '\0', length - start);
        if (end != NULL) {
            parts[count++] = text + start;
            start = (size_t)(end + 1 - text);
            continue;
        }
        ssize_t more = recv(connection, text + length, LONGEST_REQUEST - length, 0);
        if (more == 0 || (more < 0 && errno != EINTR))
            return false;
        length += more > 0 ? (size_t)more : 0;
    }
    return text_equals(parts[VERSION], "1");
}

// The arguments are the library, whether that is a path, and the agent's options.
static bool load_agent(Thread *thread, const char *const *arguments, Buffer *output)
{
    int result = agent_loader(thread, arguments[0], text_equals(arguments[1], "true"), arguments[2], output);
    if (output->length == 0)
        buffer_format(output, "return code: %d\n", result);
    return thread->exception == 0;
}

// Older tools have operations of their own, each of which is some command of jcmd's.
static bool run_operation(Thread *thread, const char *operation, const char *const *arguments, Buffer *output)
{
    static const char *const commands[][2] = {
        {"threaddump", "Thread.print"},         {"datadump", "Thread.print"},
        {"properties", "VM.system_properties"}, {"agentProperties", "VM.agent_properties"},
        {"inspectheap", "GC.class_histogram"},  {"dumpheap", "GC.heap_dump"}};
    if (text_equals(operation, "jcmd"))
        return diagnostic_run_lines(thread, arguments[0], output);
    if (text_equals(operation, "load") && agent_loader != NULL)
        return load_agent(thread, arguments, output);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (text_equals(operation, commands[i][0]))
            return diagnostic_run(thread, (StringList){(const char *[]){commands[i][1], arguments[0]}, 2, 0},
                                  output);
    }
    return throw_new(thread, "java/lang/UnsupportedOperationException",
                     "minijvm does not support the operation '%s'", operation);
}

static void make_reply(Thread *thread, const char *const *parts, Buffer *reply)
{
    Buffer output = {0};
    bool succeeded = run_operation(thread, parts[OPERATION], parts + FIRST_ARGUMENT, &output);
    Slot text;
    if (!succeeded && call_instance(thread, "java/lang/Object", "toString", "()Ljava/lang/String;", &text,
                                    exception_take(thread))) {
        string_append_utf8(&output, text.ref);
        buffer_append_byte(&output, '\n');
    }
    thread->exception = 0;
    buffer_append_text(reply, succeeded ? "0\n" : "-1\n");
    utf8_append_standard(reply, buffer_text(&output), output.length);
    buffer_free(&output);
}

// The thread is safe but while it runs a command.
static void answer(Thread *thread, int connection)
{
    struct ucred peer;
    struct timeval patience = {.tv_sec = PATIENCE_SECONDS};
    char request[LONGEST_REQUEST];
    const char *parts[REQUEST_PARTS];
    if (getsockopt(connection, SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){sizeof peer}) != 0 ||
        !is_trusted(peer.uid) ||
        setsockopt(connection, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience) != 0 ||
        !read_request(connection, request, parts))
        return;
    Buffer reply = {0};
    thread_leave_safe(thread);
    make_reply(thread, parts, &reply);
    thread_enter_safe(thread);
    for (size_t sent = 0; sent < reply.length;) {
        ssize_t count = send(connection, reply.bytes + sent, reply.length - sent, MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR)
            break;
        sent += count > 0 ? (size_t)count : 0;
    }
    buffer_free(&reply);
}

// With a full heap the thread cannot join the VM, and tries again for the next tool.
static void *run_listener(void *listening)
{
    for (Thread *thread = NULL;;) {
        int connection = accept4((int)(intptr_t)listening, NULL, NULL, SOCK_CLOEXEC);
        if (connection < 0) {
            sleep(1); // no descriptor is free, say
            continue;
        }
        if (thread == NULL && (thread = thread_attach_system("Attach Listener")) != NULL)
            thread_enter_safe(thread);
        if (thread != NULL)
            answer(thread, connection);
        close(connection);
    }
    return NULL;
}

// A tool connects as soon as it sees the name, so the socket gets that last.
bool listener_start(AgentLoader *loader)
{
    agent_loader = loader;
    struct sockaddr_un draft = socket_address(".tmp"), final = socket_address("");
    if (has_socket && access(final.sun_path, F_OK) == 0)
        return true;
    unlink(draft.sun_path);
    int listening = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    pthread_t listener = 0;
    // A tool checks the group too, which /tmp may have passed on.
    if (listening >= 0 && fchmod(listening, PRIVATE_MODE) == 0 &&
        bind(listening, (struct sockaddr *)&draft, sizeof draft) == 0 &&
        lchown(draft.sun_path, geteuid(), getegid()) == 0 && listen(listening, BACKLOG) == 0 &&
        pthread_create(&listener, NULL, run_listener, (void *)(intptr_t)listening) == 0)
        return has_socket = rename(draft.sun_path, final.sun_path) == 0;
    unlink(draft.sun_path);
    if (listening >= 0)
        close(listening);
    return false;
}

static void remove_socket(void)
{
    struct sockaddr_un address = socket_address("");
    unlink(address.sun_path);
}

void listener_remove_socket(void)
{
    if (has_socket)
        remove_socket();
}

void listener_remove_stale_socket(void)
{
    if (!has_socket)
        remove_socket();
}
