// The file /tmp/hsperfdata_USER/PID, by which jps and jcmd list a VM. If it cannot be made, the VM is simply
// not listed. The caller lets one thread at a time call these.
#pragma once

#include <stdbool.h>

void listing_publish(bool is_attachable);
void listing_withdraw(void);
