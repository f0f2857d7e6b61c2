// The process that loads a driver and measures what its parent sends.
#pragma once

#include "platform/channel.h"

// Call first in main(). Does not return if this process was started as a worker.
void worker_main_if_asked(int argc, char **argv);

_Noreturn void worker_serve(ChannelEnd end);
