#include "platform/interrupt.h"

#include "platform/interrupt_system.h"

#include <signal.h>
#include <stddef.h>

static void on_signal(int number) {
    if (interrupt_note()) {
        signal(number, SIG_DFL);
        raise(number);
    }
}

void interrupt_catch(void) {
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}
