#include "options/settings.h"

#include "base/memory.h"
#include "options/format_list.h"
#include "options/row.h"

#define ROW_OWNER Settings
#define TAKEN_BY(names) .role = ROLE_SETTING, .commands = " " names " "
#define IN_UNIT(name) .unit = UNIT_##name, .value_name = #name
#define MEASURING "measure ab diagnose capacity"
#define REPORTING MEASURING " compare report history devices list"
#define FORMAT_NAME(name, extension) #name,

// clang-format off
const Option setting_table[] = {
    {TEXT(device, "DEVICE|all"), TAKEN_BY(MEASURING),
     .help = "The device, by its index, a part of its name, its UUID or its PCI address. Default: the best hardware device, else a software one."},
    {TEXT(stub_gpu, "DRIVER:CHIP"), TAKEN_BY(MEASURING " devices"),
     .help = "A real driver with no GPU under it, such as radv:navi21 or turnip:750, for the CPU's figures. A list measures each."},
    {TEXT(cores, "LIST"), TAKEN_BY(MEASURING),
     .help = "The cores to run on, such as 0-3,8. Default: all, or the fast ones where some are slower."},
    {COUNT(rounds, NULL, 1, 1000), TAKEN_BY(MEASURING),
     .help = "Fresh processes that each measure every case, in shuffled order. Default: 5, and 1 for instructions; ab plans its own."},
    {COUNT(frames, NULL, 1, 1000000), TAKEN_BY(MEASURING),
     .help = "Measured frames of the main loop, per case and round. Default: enough for a steady value."},
    {COUNT(warmup, NULL, 0, 1000000), TAKEN_BY(MEASURING),
     .help = "Frames before the measured ones. Default: until the frame time is steady."},
    {REAL(duration, NULL, 0.01, 86400), IN_UNIT(SECONDS), TAKEN_BY("measure"),
     .help = "One long run that reports its end against its start, to show throttling."},
    {REAL(fps_cap, NULL, 0.1, 100000), IN_UNIT(FPS), TAKEN_BY("measure"), .help = "Pace the frames to this rate."},
    {REAL(timeout, "60", 0.01, 86400), IN_UNIT(SECONDS), TAKEN_BY(MEASURING " devices"),
     .help = "A case that makes no progress for this long has failed."},
    {TEXT(filter, "TEXT"), TAKEN_BY(MEASURING), .help = "Run only the cases whose name contains this."},
    {TEXT(shard, "K/N"), TAKEN_BY("measure ab compare"),
     .help = "Run the Kth of N equal shares of the cases, counted from 1. For compare: both files are that shard alone."},
    {SWITCH(instructions, "off"), TAKEN_BY("measure ab"),
     .help = "Count the instructions of CPU submit in place of timing it; needs valgrind. The count repeats on a busy machine."},
    {SWITCH(verify, "on"), TAKEN_BY(MEASURING), .help = "Check each picture against the plainest rendering."},
    {SWITCH(validate, "off"), TAKEN_BY(MEASURING),
     .help = "Run under Khronos validation, synchronisation included; any message fails the case."},
    {SWITCH(in_process, "off"), TAKEN_BY("measure diagnose capacity devices"),
     .help = "Start no child processes: for debuggers, profilers and capture tools."},
    {SWITCH(dry_run, "off"), TAKEN_BY(MEASURING), .help = "Print the resolved cases; needs no Vulkan."},
    {SWITCH(require_hardware, "off"), TAKEN_BY(MEASURING), .help = "Refuse to measure on a software device or a stub."},
    {SWITCH(force, "off"), TAKEN_BY(MEASURING),
     .help = "Run a workload that seems too large for the device's memory, or too slow for a desktop."},

    {TEXT(format, NULL), TAKEN_BY(REPORTING), .help = "Format of standard output. Default: table.",
     .choices = (const char *const[]){FORMAT_LIST(FORMAT_NAME) NULL}},
    {TEXTS(output, "FILE"), .holds = HOLDS_PATH, TAKEN_BY(REPORTING " import"),
     .help = "Also write here, in the format of the extension, or as FORMAT:FILE says. Repeatable. import writes its scene only here."},
    {TEXTS(label, "KEY=VALUE"), TAKEN_BY(MEASURING),
     .help = "Stored in the result, such as commit=3f2a1c; history names results by these. Repeatable."},
    {TEXT(screenshot, "FILE.png"), .holds = HOLDS_PATH, TAKEN_BY("measure"), .help = "Save the picture."},
    {TEXT(trace, "FILE.json"), .holds = HOLDS_PATH, TAKEN_BY("measure"), .help = "Save a timeline for Perfetto."},
    {CHOICE(view, "scene", [VIEW_SCENE] = "scene", [VIEW_OVERDRAW] = "overdraw", [VIEW_ORDER] = "order"),
     TAKEN_BY("measure"),
     .help = "What the picture shows: the scene, how often each pixel is shaded, or the order in which the GPU shaded them."},
    {SWITCH(window, "off"), TAKEN_BY("measure"), .help = "Show the frames in a live window; needs SDL2."},

    {TEXTS(base, "OPTION=VALUE"), TAKEN_BY("ab"), .help = "An option of the base side. Repeatable."},
    {TEXTS(new, "OPTION=VALUE"), TAKEN_BY("ab"), .help = "An option of the new side. Repeatable."},
    {TEXTS(base_env, "NAME=VALUE"), .holds = HOLDS_VARIABLE, TAKEN_BY("ab"),
     .help = "An environment variable of the base side. Repeatable."},
    {TEXTS(new_env, "NAME=VALUE"), .holds = HOLDS_VARIABLE, TAKEN_BY("ab"),
     .help = "An environment variable of the new side. Repeatable."},
    {REAL(threshold, NULL, 0, 1000), IN_UNIT(PERCENT), TAKEN_BY("ab compare"),
     .help = "The smallest slowdown that counts. Default: 5, and 1 for instructions."},
    {REAL(drift, "10", 0, 1000), IN_UNIT(PERCENT), TAKEN_BY("compare"),
     .help = "How far the times of two separate runs of the same thing may differ."},
    {TEXT(metrics, "LIST"), TAKEN_BY("ab compare history"),
     .help = "The metrics to judge. Default: record_ms, cpu_ms, gpu_ms, frame_ms and fps_low, with prewarm off first_frame_ms, and for single calls call_ns. history leaves out record_ms, fps_low and first_frame_ms."},
    {SWITCH(strict, "off"), TAKEN_BY("ab compare"), .help = "Fail on an inconclusive verdict too."},
    {REAL(budget, NULL, 0.001, 60000), IN_UNIT(MS), TAKEN_BY("diagnose capacity"),
     .help = "The time that one frame may take. Default: 16.6."},
    {REAL(frame_ms, NULL, 0.001, 60000), IN_UNIT(MS), TAKEN_BY("diagnose"),
     .help = "The real program's own frame time, to say what share of it the Vulkan calls take."},
    {REAL(cpu_ms, NULL, 0.001, 60000), IN_UNIT(MS), TAKEN_BY("diagnose"),
     .help = "The same for the time that its render thread takes in each frame."},
    {SWITCH(list, "off"), TAKEN_BY("import"), .help = "Show the capture's frames, in runs of like ones, and make no scene."},
    {COUNT(frame, NULL, 1, UINT32_MAX), TAKEN_BY("import"), .help = "The frame to take from the capture, counted from 1."},
};
// clang-format on
const size_t setting_count = COUNT_OF(setting_table);
