// The playground's web server, which answers one request at a time. Whoever can talk to it can run code as
// its user, so it listens on the loopback address only, and every request must pass `refusal`.
#include "tools/watch/serve/serve.h"

#include "archive/contents.h"
#include "tools/watch/output/output.h"
#include "tools/watch/serve/playground_page.h"
#include "tools/watch/serve/trial.h"
#include "util/basics.h"
#include "util/c_string.h"
#include "util/json.h"

#include <arpa/inet.h>
#include <dlfcn.h>
#include <jansson.h>
#include <microhttpd.h>
#include <stdlib.h>
#include <sys/random.h>

// The library is loaded only here, so that no other run pays for it.
#define HTTP(symbol) ((__typeof__(&symbol))dlsym(server.library, #symbol))

enum { TOKEN_BYTES = 16, REQUEST_LIMIT = 1 << 20, IDLE_SECONDS = 60, POLL_MILLISECONDS = 200 };

static struct {
    void *library;
    const char *file;
    const char *java_home;
    unsigned port;
    char prefix[2 * TOKEN_BYTES + sizeof "//"]; // "/TOKEN/", which every path starts with
} server;

typedef struct {
    unsigned status;
    const char *type;
    Buffer body;
} Reply;

// They are served from where the distribution has put them.
static const char *const editor_files[] = {"lib/codemirror.js", "lib/codemirror.css", "mode/clike/clike.js",
                                           "addon/edit/matchbrackets.js"};

static Reply plain_reply(unsigned status, const char *text)
{
    Reply reply = {status, "text/plain; charset=utf-8", {0}};
    buffer_format(&reply.body, "%s\n", text);
    return reply;
}

// Takes as long for any wrong token, so that timing tells nothing of the right one.
static bool has_token(const char *path)
{
    size_t length = strlen(server.prefix);
    if (strlen(path) < length)
        return false;
    int difference = 0;
    for (size_t i = 0; i < length; i++)
        difference |= path[i] ^ server.prefix[i];
    return difference == 0;
}

// Why the request is not answered, or NULL. A page of another site can reach this port through the user's
// browser: directly, and then Origin names that site, or by pointing its own name here, and then Host does.
static const char *refusal(Arena *arena, struct MHD_Connection *connection, const char *path)
{
    const char *host = HTTP(MHD_lookup_connection_value)(connection, MHD_HEADER_KIND, "Host");
    const char *origin = HTTP(MHD_lookup_connection_value)(connection, MHD_HEADER_KIND, "Origin");
    if (host == NULL || !(text_equals(host, arena_format(arena, "127.0.0.1:%u", server.port)) ||
                          text_equals(host, arena_format(arena, "localhost:%u", server.port))))
        return "The playground answers only under the address that minijvm --serve printed.";
    if (origin != NULL && !text_equals(origin, arena_format(arena, "http://%s", host)))
        return "The playground answers only its own page.";
    return has_token(path)
               ? NULL
               : "The token is missing or wrong: open the whole address that minijvm --serve printed.";
}

static Contents read_editor_file(Arena *arena, const char *name)
{
    return contents_of_file(arena, arena_format(arena, CODEMIRROR_FOLDER "/%s", name));
}

// The file is read each time, so a new tab shows what has been saved since.
static Reply page_reply(Arena *arena)
{
    Contents source = *server.file != '\0' ? contents_of_file(arena, server.file) : (Contents){0};
    Reply reply = {MHD_HTTP_OK, "text/html; charset=utf-8", {0}};
    playground_page_append(&reply.body, basename(server.file),
                           source.bytes != NULL ? (const char *)source.bytes : "");
    return reply;
}

static Reply get(Arena *arena, const char *path)
{
    if (*path == '\0')
        return page_reply(arena);
    for (size_t i = 0; i < COUNT_OF(editor_files); i++) {
        if (!text_equals(path, editor_files[i]))
            continue;
        Contents contents = read_editor_file(arena, path);
        Reply reply = {MHD_HTTP_OK, text_ends_with(path, ".css") ? "text/css" : "text/javascript", {0}};
        buffer_append(&reply.body, contents.bytes, contents.length);
        return reply;
    }
    return plain_reply(MHD_HTTP_NOT_FOUND, "There is no such page.");
}

// It becomes the name of a file, and an argument of minijvm.
static bool is_source_name(const char *name)
{
    return text_ends_with(name, ".java") && strchr(name, '/') == NULL && strchr("-@.", *name) == NULL;
}

// The request is {name, source, input}, and the answer {output, page, status, problem}: see TrialResult.
static Reply post(Arena *arena, const char *path, const Buffer *body)
{
    Trial trial = {
        .wants_trace = text_equals(path, "trace"), .java_home = server.java_home, .original = server.file};
    if (!trial.wants_trace && !text_equals(path, "classes"))
        return plain_reply(MHD_HTTP_NOT_FOUND, "There is no such page.");
    if (body->length > REQUEST_LIMIT)
        return plain_reply(MHD_HTTP_CONTENT_TOO_LARGE, "The program and its input may have 1 MB together.");
    json_t *request = json_loads(buffer_text(body), 0, NULL);
    Reply reply = {MHD_HTTP_OK, "application/json", {0}};
    if (json_unpack(request, "{s:s, s:s, s:s}", "name", &trial.name, "source", &trial.source, "input",
                    &trial.input) != 0 ||
        !is_source_name(trial.name)) {
        reply =
            plain_reply(MHD_HTTP_BAD_REQUEST,
                        "The request needs the name of a .java file, its source and its input, all as text.");
    } else {
        TrialResult result = trial_run(arena, &trial);
        const char *members[][2] = {
            {"output", result.output}, {"page", result.page}, {"problem", result.problem}};
        buffer_format(&reply.body, "{\"status\":%d", result.status);
        for (size_t i = 0; i < COUNT_OF(members); i++) {
            buffer_format(&reply.body, ",\"%s\":", members[i][0]);
            json_append_string(&reply.body, members[i][1]);
        }
        buffer_append_byte(&reply.body, '}');
    }
    json_decref(request);
    return reply;
}

static enum MHD_Result send_reply(struct MHD_Connection *connection, Reply reply)
{
    const char *headers[][2] = {{"Content-Type", reply.type},
                                {"Cache-Control", "no-store"},
                                {"Referrer-Policy", "same-origin"},
                                {"X-Content-Type-Options", "nosniff"},
                                {"X-Frame-Options", "DENY"}};
    struct MHD_Response *response =
        HTTP(MHD_create_response_from_buffer)(reply.body.length, reply.body.bytes, MHD_RESPMEM_MUST_FREE);
    for (size_t i = 0; i < COUNT_OF(headers); i++)
        HTTP(MHD_add_response_header)(response, headers[i][0], headers[i][1]);
    enum MHD_Result queued = HTTP(MHD_queue_response)(connection, reply.status, response);
    HTTP(MHD_destroy_response)(response);
    return queued;
}

// The library calls this when a request's headers have come, then with each piece of its body, and then once
// more with none. `*state` is where the body is gathered.
static enum MHD_Result answer(UNUSED void *context, struct MHD_Connection *connection, const char *path,
                              const char *method, UNUSED const char *version, const char *piece,
                              size_t *piece_length, void **state)
{
    Arena arena = {.scratch = true};
    Buffer *body = *state;
    enum MHD_Result result = MHD_YES;
    const char *reason = refusal(&arena, connection, path);
    if (reason != NULL) {
        result = send_reply(connection, plain_reply(MHD_HTTP_FORBIDDEN, reason));
    } else if (body == NULL) {
        *state = memset(checked_realloc(NULL, sizeof *body), 0, sizeof *body);
    } else if (*piece_length > 0) {
        if (body->length <= REQUEST_LIMIT)
            buffer_append(body, piece, *piece_length);
        *piece_length = 0;
    } else {
        path += strlen(server.prefix);
        result = send_reply(connection,
                            text_equals(method, "POST") ? post(&arena, path, body) : get(&arena, path));
    }
    arena_release(&arena);
    return result;
}

static void forget_request(UNUSED void *context, UNUSED struct MHD_Connection *connection, void **state,
                           UNUSED enum MHD_RequestTerminationCode reason)
{
    if (*state != NULL)
        buffer_free(*state);
    free(*state);
}

// On false it has said what is missing.
static bool has_what_it_needs(Arena *arena)
{
    if (*server.file != '\0') {
        Contents source = contents_of_file(arena, server.file);
        if (!is_source_name(basename(server.file)))
            return watch_say("--serve takes a .java file, not %s", server.file);
        if (source.bytes == NULL)
            return watch_say("cannot read %s",
                             source.error != NULL
                                 ? source.error
                                 : arena_format(arena, "%s: there is no such file", server.file));
    }
    server.library = dlopen(MICROHTTPD_NAME, RTLD_NOW);
    if (server.library == NULL)
        return watch_say("--serve needs " MICROHTTPD_NAME ": install the package libmicrohttpd12");
    for (size_t i = 0; i < COUNT_OF(editor_files); i++) {
        if (read_editor_file(arena, editor_files[i]).bytes == NULL)
            return watch_say("--serve needs CodeMirror 5 in " CODEMIRROR_FOLDER
                             ": install the package libjs-codemirror");
    }
    return true;
}

static void choose_token(void)
{
    uint64_t random[TOKEN_BYTES / sizeof(uint64_t)];
    if (getentropy(random, sizeof random) != 0)
        vm_give_up("cannot get random bytes for the playground's token: %m");
    snprintf(server.prefix, sizeof server.prefix, "/%016lx%016lx/", random[0], random[1]);
}

int serve_playground(const char *file, const char *java_home)
{
    server.file = file;
    server.java_home = java_home;
    Arena arena = {.scratch = true};
    bool is_ready = has_what_it_needs(&arena);
    arena_release(&arena);
    if (!is_ready)
        return 1;
    choose_token();
    trials_catch_signals();
    // Port 0 asks for any that is free.
    struct sockaddr_in loopback = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    struct MHD_Daemon *daemon =
        HTTP(MHD_start_daemon)(MHD_NO_FLAG, 0, NULL, NULL, answer, NULL, MHD_OPTION_SOCK_ADDR, &loopback,
                               MHD_OPTION_NOTIFY_COMPLETED, forget_request, NULL,
                               MHD_OPTION_CONNECTION_TIMEOUT, IDLE_SECONDS, MHD_OPTION_END);
    if (daemon == NULL)
        return !watch_say("cannot listen on 127.0.0.1: %m");
    server.port = HTTP(MHD_get_daemon_info)(daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
    printf("http://127.0.0.1:%u%s\n", server.port, server.prefix);
    fflush(stdout);
    watch_say("open that address in a browser. Whoever has it can run programs as you. Ctrl-C stops the "
              "playground.");
    while (!trials_are_interrupted())
        HTTP(MHD_run_wait)(daemon, POLL_MILLISECONDS);
    HTTP(MHD_stop_daemon)(daemon);
    return 0;
}
