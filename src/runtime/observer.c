// Nobody watches until src/watch fills this in.
#include "runtime/observer.h"

Observer observer;
