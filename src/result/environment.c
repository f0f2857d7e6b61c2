// Which variables a result records, and in what form: people publish these files.
#include "base/containers.h"
#include "base/random.h"
#include "base/stream.h"
#include "base/text.h"
#include "platform/identity.h"
#include "result/result.h"

#include <string.h>

// Not plain "VK_" or "AMD_", which other programs use too.
// clang-format off
static const char *const STEERING_PREFIXES[] = {
    "VK_DRIVER_FILES=", "VK_ICD_FILENAMES=", "VK_ADD_", "VK_INSTANCE_LAYERS=", "VK_LAYER_", "VK_IMPLICIT_LAYER_",
    "VK_LOADER_", "VK_KHRONOS_", "VK_VALIDATION_", "MESA_", "GALLIUM_", "LP_", "LVP_", "NIR_", "RADV_", "ACO_",
    "ANV_", "NVK_", "TU_DEBUG", "PANVK_", "PAN_MESA_", "V3D_", "V3DV_", "VN_DEBUG=", "VN_PERF=", "INTEL_DEBUG=",
    "AMD_DEBUG=", "AMD_VULKAN_", "DRI_PRIME=", "__GL_", "__NV_", "__VK_", "MVK_", "SWIFTSHADER_", "GFXRECON_",
    "MANGOHUD=",
};
// clang-format on

static bool steers_vulkan(const char *assignment) {
    for (size_t i = 0; i < COUNT_OF(STEERING_PREFIXES); i++)
        if (!strncmp(assignment, STEERING_PREFIXES[i], strlen(STEERING_PREFIXES[i])))
            return true;
    return false;
}

// "/opt/mesa/lvp.json" becomes "[1a2b]/lvp.json". Sixteen bits tell two folders apart, but cannot name one.
static void put_without_folders(FILE *out, const char *value) {
    while (*value) {
        size_t length = strcspn(value, ":"), folder = length;
        while (folder && value[folder - 1] == '/')
            folder--;
        while (folder && value[folder - 1] != '/')
            folder--;
        if (folder)
            fprintf(out, "[%04x]/", (unsigned)(hash_bytes(value, folder, 0) & 0xffff));
        length += value[length] == ':';
        fwrite(value + folder, 1, length - folder, out);
        value += length;
    }
}

void result_note_variable(Result *result, const char *assignment) {
    size_t name_length = strcspn(assignment, "=") + 1;
    if (!assignment[name_length - 1] || !steers_vulkan(assignment))
        return;
    Stream stream;
    fwrite(assignment, 1, name_length, stream_open(&stream));
    put_without_folders(stream.out, assignment + name_length);
    char *noted = stream_close(&stream);
    identity_remove(noted + name_length);
    text_make_printable(noted, false);

    // In order of name, so that two results' lists can be compared.
    size_t at = 0, count = arrlenu(result->environment);
    while (at < count && strncmp(result->environment[at], noted, name_length) < 0)
        at++;
    if (at < count && !strncmp(result->environment[at], noted, name_length)) {
        free(result->environment[at]);
        result->environment[at] = noted;
    } else {
        arrput(result->environment, NULL);
        memmove(result->environment + at + 1, result->environment + at, (count - at) * sizeof noted);
        result->environment[at] = noted;
    }
}
