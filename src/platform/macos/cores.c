// macOS places threads by itself. It gives the fast cores to those of the highest class of service.
#include "platform/cores.h"

#include "platform/macos/sysctl.h"

#include <pthread/qos.h>

CoreMap cores_map(void) {
    CoreMap map = {.can_choose = false};
    uint64_t count = sysctl_number("hw.logicalcpu"), fast = sysctl_number("hw.perflevel0.logicalcpu");
    for (uint16_t number = 0; number < count && number < MOST_CORES; number++) {
        map.allowed.has[number] = true;
        map.speeds[number] = number + fast >= count ? 2 : 1;
        map.first_threads[number] = number;
    }
    return map;
}

void cores_confine(const CoreList *cores) {
    (void)cores;
    pthread_set_qos_class_self_np(QOS_CLASS_USER_INTERACTIVE, 0);
}

void cores_move_to(const CoreList *cores, uint32_t number) {
    (void)number;
    cores_confine(cores);
}
