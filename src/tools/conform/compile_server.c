// Starts CompileServer.java and talks to it.
#include "tools/conform/compile_server.h"

#include "tools/conform/cache.h"
#include "tools/conform/files.h"
#include "tools/conform/options.h"
#include "tools/conform/process.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

EMBED_TEXT(server_source, "CompileServer.java");

// Each server pays for its own warming up, so there are fewer servers than jobs.
enum { MAX_SERVERS = 4, JOBS_PER_SERVER = 2 };

typedef struct {
    pthread_mutex_t lock;
    bool started;
    int socket;
} Server;

static Server servers[MAX_SERVERS] = {[0 ... MAX_SERVERS - 1] = {.lock = PTHREAD_MUTEX_INITIALIZER}};

static void start(Server *server)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        give_up("cannot make a socket: %m");
    // The locale lets it open files with any name.
    Words command = WORDS("env", "LC_ALL=C.UTF-8", path_join(options.java_home, "bin/java"),
                          "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-Xss16m",
                          cache_file("CompileServer.java", server_source, strlen(server_source)));
    process_start(command, ends[1], STDERR_FILENO, STDERR_FILENO);
    close(ends[1]);
    server->socket = ends[0];
    server->started = true;
}

static Server *take_server(void)
{
    static atomic_uint turn;
    int count = (options.jobs + JOBS_PER_SERVER - 1) / JOBS_PER_SERVER;
    count = count < MAX_SERVERS ? count : MAX_SERVERS;
    for (int i = 0; i < count; i++) {
        if (pthread_mutex_trylock(&servers[i].lock) == 0)
            return &servers[i];
    }
    Server *server = &servers[turn++ % count];
    pthread_mutex_lock(&server->lock);
    return server;
}

static bool send_word(const Server *server, const char *word)
{
    ssize_t size = (ssize_t)strlen(word) + 1;
    return send(server->socket, word, size, MSG_NOSIGNAL) == size;
}

const char *compile_server_run(Words request)
{
    Server *server = take_server();
    if (!server->started)
        start(server);
    bool alive = true;
    for (size_t i = 0; i <= request.count; i++)
        alive = alive && send_word(server, i < request.count ? request.items[i] : "");

    Buffer reply = {0};
    while (reply.length == 0 || reply.bytes[reply.length - 1] != '\0') {
        char chunk[4096];
        ssize_t length = alive ? read(server->socket, chunk, sizeof chunk) : 0;
        if (length <= 0)
            give_up("the compiler's JVM ended while it ran: %s", words_quote(request));
        buffer_append(&reply, chunk, length);
    }
    pthread_mutex_unlock(&server->lock);
    const char *text = text_from_buffer(&reply);
    return text[0] == '+' ? NULL : text + 1;
}
