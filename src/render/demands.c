#include "render/demands.h"

void demands_limit(Demands *demands, double needed, double limit, const char *what, const char *name) {
    DEMAND(demands, needed <= limit, "needs %.0f %s, and the device's %s is %.0f", needed, what, name, limit);
}

void demands_allocation(Demands *demands, double bytes, uint32_t copies, const char *what) {
    // Dynamic offsets, and our own vertex and index offsets, have 32 bits.
    demands_limit(demands, bytes, (double)MIN(demands->adapter->largest_allocation, UINT32_MAX), what,
                  "maxMemoryAllocationSize");
    demands->device_bytes += bytes * copies;
}
