#define _GNU_SOURCE
#include "platform/stub_gpu.h"

#include "base/containers.h"
#include "base/text.h"

#include <ctype.h>
#include <errno.h>
#include <fnmatch.h>
#include <ftw.h>

// clang-format off
const StubDriver stub_drivers[] = {
    {"radv", "AMD Radeon", "libvulkan_radeon.so", "libamdgpu_noop_drm_shim.so", "AMDGPU_GPU_ID", "navi21"},
    {"anv", "Intel", "libvulkan_intel.so", "libintel_noop_drm_shim.so", "INTEL_STUB_GPU_PLATFORM", "tgl"},
    {"turnip", "Qualcomm Adreno", "libvulkan_freedreno.so", "libfreedreno_noop_drm_shim.so", "FD_GPU_ID", "750"},
    {"honeykrisp", "Apple", "libvulkan_asahi.so", "libasahi_noop_drm_shim.so", NULL, "m1"},
    {"panvk", "Arm Mali", "libvulkan_panfrost.so", "libpanfrost_noop_drm_shim.so", "PAN_GPU_ID", "a867"},
};
// clang-format on
const size_t stub_driver_count = COUNT_OF(stub_drivers);

typedef struct {
    char *path;
    bool is_usual;
    char **files; // The shared libraries anywhere below it.
} Folder;

static const char *set_variable(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

// nftw()'s callback takes no context.
static const char *sought_pattern;
static char **found_paths;

static int note_match(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status;
    if (kind == FTW_F && !fnmatch(sought_pattern, path + place->base, 0))
        arrput(found_paths, text_copy(path));
    return 0;
}

// It follows no link below the folder.
static char **find_below(const char *folder, const char *pattern) {
    enum { OPEN_FOLDERS = 16 };
    char *root = realpath(folder, NULL);
    sought_pattern = pattern;
    found_paths = NULL;
    if ((!root || nftw(root, note_match, OPEN_FOLDERS, FTW_PHYS)) && errno == ENOMEM)
        fatal("out of memory");
    free(root);
    return found_paths;
}

static Folder folder_open(const char *path) {
    const char *data = set_variable("XDG_DATA_HOME"), *home = set_variable("HOME");
    path = path && *path ? path : set_variable(STUB_DRIVERS_VARIABLE);
    Folder folder = {.is_usual = !path,
                     .path = path   ? text_copy(path)
                             : data ? text_format("%s/dcbench/stub-drivers", data)
                                    : text_format("%s/.local/share/dcbench/stub-drivers", home ? home : "")};
    folder.files = find_below(folder.path, "*.so*");
    return folder;
}

// Leaves `found` NULL if there is none. Of two, either could be a stale build.
static bool find_file(const Folder *folder, const char *name, bool whole, const char **found, Error *error) {
    *found = NULL;
    for (size_t i = 0; i < arrlenu(folder->files); i++) {
        const char *path = folder->files[i], *last = strrchr(path, '/') + 1;
        if (whole ? strcmp(last, name) != 0 : !text_starts_with(last, name))
            continue;
        if (*found)
            return error_set(error,
                             "there are both %s and %s; set " STUB_DRIVERS_VARIABLE " to a folder with one",
                             *found, path);
        *found = path;
    }
    return true;
}

static int folder_length(const char *path) {
    return (int)(strrchr(path, '/') - path);
}

static bool locate(const StubDriver *driver, const Folder *folder, StubGpu *gpu, Error *error) {
    const char *library, *shim, *linker, *inherited = set_variable("LD_LIBRARY_PATH"),
                                         *preloaded = set_variable("LD_PRELOAD");
    if (!find_file(folder, driver->library, true, &library, error) ||
        !find_file(folder, driver->shim, true, &shim, error) ||
        !find_file(folder, "ld-linux", false, &linker, error))
        return false;
    if (!library || !shim)
        return error_set(
            error,
            "%s has no %s; run scripts/stub-drivers, or %s a Mesa build that has %s and -Dtools=drm-shim",
            folder->path, library ? driver->shim : driver->library,
            folder->is_usual ? "set " STUB_DRIVERS_VARIABLE " to" : "give", driver->name);
    if (strpbrk(library, ":;") || strpbrk(shim, ":;"))
        return error_set(error, "%s: the dynamic linker cannot use a path with ':' or ';'", folder->path);
    gpu->library = text_copy(library);
    char *folders = text_format("%.*s:%.*s%s%s", folder_length(library), library, folder_length(shim), shim,
                                inherited ? ":" : "", inherited ? inherited : "");
    // The shim goes by its name alone, since a list to preload cannot hold a path with a space. A folder's
    // own C library stays out of the environment, where it would break valgrind's launcher.
    if (linker) {
        gpu->linker = TEXTS_OF(linker, "--library-path", folders, "--preload", driver->shim);
    } else {
        arrput(gpu->environment, text_format("LD_LIBRARY_PATH=%s", folders));
        arrput(gpu->environment, text_format("LD_PRELOAD=%s %s", preloaded ? preloaded : "", driver->shim));
    }
    free(folders);
    return true;
}

// `item` is in lower case, and has no spaces.
static bool add_gpu(char *item, const Folder *folder, StubGpu **gpus, Error *error) {
    char *colon = strchr(item, ':');
    if (colon)
        *colon = 0;
    const StubDriver *driver = stub_drivers;
    while (driver < stub_drivers + stub_driver_count && strcmp(driver->name, item) != 0)
        driver++;
    if (driver == stub_drivers + stub_driver_count) {
        error_format(error, "'%.40s' is not a driver; choose from", item);
        for (size_t i = 0; i < stub_driver_count; i++)
            error_format(error, "%s%s %s", error->text, i ? "," : "", stub_drivers[i].name);
        return false;
    }
    const char *chip = colon && colon[1] ? colon + 1 : driver->usual_chip;
    if (!driver->chip_variable && strcmp(chip, driver->usual_chip) != 0)
        return error_set(error, "the only chip of %s is %s", driver->name, driver->usual_chip);
    arrput(*gpus, ((StubGpu){.name = text_format("%s:%s", driver->name, chip)}));
    if (driver->chip_variable)
        arrput(arrlast(*gpus).environment, text_format("%s=%s", driver->chip_variable, chip));
    return locate(driver, folder, &arrlast(*gpus), error);
}

bool stub_gpus_find(const char *list, const char *path, StubGpu **gpus, Error *error) {
    char *plain = text_copy(list), *end = plain, *rest = NULL;
    for (; *list; list++)
        if (!isspace((unsigned char)*list))
            *end++ = (char)tolower((unsigned char)*list);
    *end = 0;
    Folder folder = folder_open(path);
    bool found = plain[strspn(plain, ",")] || error_set(error, "expected DRIVER:CHIP, such as radv:navi21");
    for (char *item = strtok_r(plain, ",", &rest); found && item; item = strtok_r(NULL, ",", &rest))
        found = add_gpu(item, &folder, gpus, error);
    texts_free(folder.files);
    free(folder.path);
    free(plain);
    return found;
}

void stub_gpus_free(StubGpu *gpus) {
    for (size_t i = 0; i < arrlenu(gpus); i++) {
        free(gpus[i].name);
        free(gpus[i].library);
        texts_free(gpus[i].linker);
        texts_free(gpus[i].environment);
    }
    arrfree(gpus);
}
