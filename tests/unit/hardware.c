// Made-up devices and memory layouts.
#include "cases.h"

#include "base/containers.h"
#include "gpu/adapter_choice.h"
#include "gpu/memory_type.h"

#include <stdio.h>

static int picked(const Adapter *adapters, const char *wanted) {
    const Adapter *adapter = adapters_pick(adapters, wanted, &(Error){""});
    return adapter ? (int)adapter->info.index : -1;
}

static void a_device_is_picked_only_by_what_is_its_own(void **state) {
    (void)state;
    const DeviceInfo devices[] = {
        {.name = "Old", .type = DEVICE_DISCRETE, .unusable = "it has Vulkan 1.0"},
        {.name = "GeForce RTX 4090",
         .type = DEVICE_DISCRETE,
         .pci = "0000:01:00.0",
         .uuid = "0123abcd-0000-0000-0000-000000000001"},
        {.name = "GeForce RTX 4090",
         .type = DEVICE_DISCRETE,
         .pci = "0001:0a:00.0",
         .uuid = "0123abcd-0000-0000-0000-000000000002"},
        {.name = "Radeon 780", .type = DEVICE_INTEGRATED},
        {.name = "Radeon 780M", .type = DEVICE_INTEGRATED},
    };
    Adapter *adapters = NULL;
    for (uint32_t i = 0; i < COUNT_OF(devices); i++) {
        arrput(adapters, ((Adapter){.info = devices[i]}));
        adapters[i].info.index = i;
    }
    assert_int_equal(picked(adapters, NULL), 1);
    assert_int_equal(picked(adapters, "4090"), -1);
    assert_int_equal(picked(adapters, "GeForce RTX 4090"), -1);
    assert_int_equal(picked(adapters, "radeon"), -1);
    assert_int_equal(picked(adapters, "radeon 780"), 3);
    assert_int_equal(picked(adapters, "780m"), 4);
    assert_int_equal(picked(adapters, "2"), 2);
    assert_int_equal(picked(adapters, "01:00.0"), 1);
    assert_int_equal(picked(adapters, "00000001:0A:00.0"), 2);
    assert_int_equal(picked(adapters, "0000:0a:00.0"), -1);
    assert_int_equal(picked(adapters, "GPU-0123ABCD-0000-0000-0000-000000000002"), 2);
    assert_int_equal(picked(adapters, "0123abcd000000000000000000000001"), 1);
    assert_int_equal(picked(adapters, "0123abcd"), -1);
    arrfree(adapters);
}

static void a_full_bar_gives_way_to_the_hosts_memory(void **state) {
    (void)state;
    enum {
        LOCAL = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
        HOST = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT
    };
    const VkDeviceSize megabyte = 1 << 20;
    // In NVK's order.
    const VkPhysicalDeviceMemoryProperties memory = {
        3,
        {{LOCAL, 0}, {LOCAL | HOST, 1}, {HOST | VK_MEMORY_PROPERTY_HOST_CACHED_BIT, 2}},
        3,
        {{8192 * megabyte, 0}, {256 * megabyte, 0}, {16384 * megabyte, 0}}};
    VkMemoryRequirements need = {.size = 100 * megabyte, .memoryTypeBits = 7};
    VkDeviceSize used[3] = {0};
    assert_int_equal(memory_type_choose(&memory, used, need, MEMORY_STREAM), 1);
    used[1] = need.size;
    assert_int_equal(memory_type_choose(&memory, used, need, MEMORY_STREAM), 2);
    used[0] = 6000 * megabyte;
    assert_int_equal(memory_type_choose(&memory, used, need, MEMORY_DEVICE), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_device_is_picked_only_by_what_is_its_own),
        cmocka_unit_test(a_full_bar_gives_way_to_the_hosts_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
