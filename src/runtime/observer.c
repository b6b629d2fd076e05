// Nobody watches until src/watch fills this in.
#include "runtime/observer.h"

#include "runtime/agent_hooks.h"

Observer observer;
AgentHooks agent_hooks;
