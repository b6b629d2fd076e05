// Turns -javaagent, -agentlib, -agentpath and -Xrun into requests for native/jvmti.
#include "launcher/agents.h"

#include "launcher/messages.h"

#if MINIJVM_JVMTI

#include "launcher/tools.h"
#include "native/jvmti/agents.h"
#include "native/native.h"
#include "util/c_string.h"

// A Java agent is run by the JDK's own native agent.
static AgentRequest parse(Arena *arena, const char *argument)
{
    const char *jar = text_after(argument, "-javaagent:");
    if (jar != NULL)
        return (AgentRequest){"instrument", false, jar};
    const char *old_form = text_after(argument, "-Xrun");
    const char *library = old_form != NULL ? old_form : strchr(argument, ':') + 1;
    size_t length = strcspn(library, old_form != NULL ? ":" : "=");
    return (AgentRequest){arena_copy_text(arena, library, length), text_starts_with(argument, "-agentpath:"),
                          library[length] != '\0' ? library + length + 1 : NULL};
}

// A program on the class path has every module anyway, and can then start from a snapshot.
static void require_instrument_module(Options *options)
{
    size_t added = 0;
    bool is_limited = false;
    for (size_t i = 0; i < native_options.properties.count; i++) {
        const char *property = native_options.properties.items[i];
        added += text_starts_with(property, "jdk.module.addmods.");
        is_limited |= text_starts_with(property, "jdk.module.main=") ||
                      text_starts_with(property, "jdk.module.limitmods=");
    }
    if (is_limited)
        string_list_add(&native_options.properties, &options->arena,
                        arena_format(&options->arena, "jdk.module.addmods.%zu=java.instrument", added));
}

static int load_live(Thread *thread, const char *library, bool is_path, const char *options,
                     Buffer *complaint)
{
    return agents_load_live(thread, (AgentRequest){library, is_path, options}, complaint);
}

static int refuse_live(UNUSED Thread *thread, UNUSED const char *library, UNUSED bool is_path,
                       UNUSED const char *options, Buffer *complaint)
{
    buffer_append_text(complaint,
                       "Dynamic agent loading is not enabled: -XX:-EnableDynamicAgentLoading was given");
    return -1;
}

bool launcher_load_agents(Options *options)
{
    agents_allow(options->jdk.release, !tools_watch_program());
    options->attach.load_agent = options->refuses_late_agents ? refuse_live : load_live;
    for (size_t i = 0; i < options->agents.count; i++) {
        AgentRequest request = parse(&options->arena, options->agents.items[i]);
        if (text_equals(request.library, "jdwp") && tools_watch_program())
            return complain("Error: a program cannot be watched and have a debugger too");
        if (text_equals(request.library, "instrument"))
            require_instrument_module(options);
        Buffer complaint = {0};
        if (!agents_load(request, &complaint)) {
            remark("Error occurred during initialization of VM");
            return complain("%s", complaint.bytes);
        }
    }
    return true;
}

void launcher_start_agents(Thread *thread, const Options *options)
{
    if (options->agents.count > 0)
        agents_start(thread);
}

void launcher_finish_agents(void)
{
    agents_finish();
}

#else

bool launcher_load_agents(Options *options)
{
    return options->agents.count == 0 ||
           complain("Error: %s: this minijvm was built without agents (-DMINIJVM_JVMTI=OFF)",
                    options->agents.items[0]);
}

void launcher_start_agents(UNUSED Thread *thread, UNUSED const Options *options)
{
}

void launcher_finish_agents(void)
{
}

#endif
