#include "result/warnings.h"

#include <math.h>

static const double WIDE_SPREAD = 0.15;

const WarningInfo warning_table[WARNING_KINDS] = {
    [WARNING_INCOMPLETE] = {"incomplete", "The run was interrupted, so cases or rounds are missing.",
                            "Run it again to the end."},
    [WARNING_SHARDS] =
        {"missing_shards", "Shards are missing, and their cases with them.",
         "Give report every shard; only those with the same flags, kind of machine and device merge."},
    [WARNING_FAILED_GATE] = {"failed_gate", "The stored verdict or answer did not pass.",
                             "The file that ab, compare, diagnose or capacity wrote says why."},
    [WARNING_SOFTWARE] = {"software_device",
                          "This is a software device: the CPU draws, and no GPU is measured.",
                          "Install your GPU's Vulkan driver; --require-hardware insists on one."},
    [WARNING_STUB] = {"stub_device",
                      "This is a stub: the driver records and submits, but nothing is drawn, so there is no "
                      "GPU time, FPS or picture.",
                      "Measure on a GPU for those."},
    [WARNING_LAYERS] = {"layers", "Vulkan layers were active, and their cost is in the times.",
                        "Measure without --validate, VK_INSTANCE_LAYERS and overlays."},
    [WARNING_THREADS] = {"threads_over_cores", "More threads than usable cores: they took turns.",
                         "--threads=all uses one for each core, and --cores adds slower cores."},
    [WARNING_POWERSAVE] = {"powersave",
                           "The CPU is set to save power, so its clock may be low or may wander.",
                           "On Linux, run cpupower frequency-set -g performance. On Windows, plug the "
                           "machine in and choose the power mode Best performance."},
    [WARNING_TIMESTAMPS] = {"dropped_timestamps",
                            "Some frames had impossible timestamps, and are left out of GPU time.",
                            "dropped_timestamps in the JSON counts them; a newer driver may mend them."},
    [WARNING_UNSTEADY] = {"unsteady", "Frames were still getting faster when the warm-up ended.",
                          "Warm up for longer with --warmup=N."},
    [WARNING_WIDE] = {"wide_interval", "The interval of the CPU's or the GPU's time is wider than ±15%.",
                      "Close other programs, or ask for more --rounds."},
    [WARNING_IN_PROCESS] = {"in_process",
                            "The rounds shared one process, so their intervals understate the noise.",
                            "Measure without --in-process."},
    [WARNING_CPU_ISSUED] =
        {"cpu_issued", "The order of most objects matters, so the CPU issued them as with method=indirect.",
         "GPU-driven drawing takes only opaque objects that test and write depth."},
    [WARNING_SHORT_CALLS] =
        {"generated_per_material",
         "Generated commands cannot bind materials, so each material took a call of its own.",
         "Add --bindless=on, as an engine would."},
    [WARNING_NO_ASSETS] = {"no_assets",
                           "Meshes, materials and shaders were paired independently, so what sorting or "
                           "instancing saves depends on how their numbers divide.",
                           "Use --pattern=assets, where a mesh has one material, as in a game."},
    [WARNING_UNVERIFIED] = {"unverified",
                            "The picture was not checked, so a driver could skip work unnoticed.",
                            "Measure with --verify=on."},
};

double metric_spread(const Metric *metric) {
    double spread = (metric->high - metric->low) / 2 / metric->value;
    return isfinite(spread) ? spread : NAN;
}

// Whether the pattern gives one of `firsts` more than one of `seconds`.
static bool pairs_freely(const Options *group, uint32_t firsts, uint32_t seconds) {
    return seconds > 1 && group->draws > firsts && (group->pattern == PATTERN_RANDOM || firsts % seconds);
}

static bool saving_is_arbitrary(const Options *group) {
    if (group->pattern == PATTERN_SAME || group->pattern == PATTERN_ASSETS || group->meshes == 1)
        return false;
    bool splits_materials =
        group->pattern != PATTERN_MATERIAL && pairs_freely(group, group->materials, group->shaders);
    return (group->instancing &&
            (splits_materials || pairs_freely(group, group->meshes, group->materials))) ||
           (group->sort == SORT_STATE && splits_materials);
}

static bool any_group(const Case *spec, bool (*holds)(const Options *group)) {
    for (uint32_t i = 0; i < spec->group_count; i++)
        if (holds(&spec->groups[i].options))
            return true;
    return false;
}

bool warning_applies(WarningId id, const Result *result, const CaseResult *measured) {
    if (id == WARNING_INCOMPLETE)
        return !result->complete;
    if (id == WARNING_SHARDS)
        return result->missing_shards;
    if (id == WARNING_FAILED_GATE)
        return result->failed_gate;
    if (measured->status != STATUS_OK ||
        (isnan(measured->metrics[metric_on_cpu(&measured->spec)].value) && !case_result_is_counted(measured)))
        return false;
    const Options *options = &measured->spec.options;
    switch (id) {
    case WARNING_SOFTWARE:
        return measured->device.type == DEVICE_SOFTWARE;
    case WARNING_STUB:
        return measured->device.type == DEVICE_STUB;
    case WARNING_LAYERS:
        return device_has_costly_layer(&measured->device);
    case WARNING_THREADS:
        return !case_result_is_counted(measured) && result->host.cores &&
               options->threads > result->host.cores;
    case WARNING_POWERSAVE:
        return !case_result_is_counted(measured) && host_saves_power(&result->host);
    case WARNING_TIMESTAMPS:
        return measured->bad_timestamps > 0;
    case WARNING_UNSTEADY:
        // The median outvotes a minority of rounds.
        return measured->unsteady_rounds && 2 * measured->unsteady_rounds >= case_result_rounds(measured);
    case WARNING_WIDE:
        return metric_spread(&measured->metrics[metric_on_cpu(&measured->spec)]) > WIDE_SPREAD ||
               metric_spread(&measured->metrics[METRIC_GPU]) > WIDE_SPREAD;
    case WARNING_IN_PROCESS:
        return result->in_process && case_result_rounds(measured) > 1;
    case WARNING_CPU_ISSUED:
        return case_contents(&measured->spec).left_to_cpu > options->draws / 2;
    case WARNING_SHORT_CALLS:
        return options_have(options, TRAIT_GENERATES) && !options->bindless &&
               measured->counts[COUNT_MATERIAL_BINDS] > options->threads;
    case WARNING_NO_ASSETS:
        return any_group(&measured->spec, saving_is_arbitrary);
    default:
        return !measured->picture.verified && !measured->spec.call && measured->device.type != DEVICE_STUB;
    }
}
