#include "base/containers.h"
#include "base/text.h"
#include "cli/command.h"
#include "report/output.h"
#include "result/json.h"
#include "run/rounds.h"

#include <string.h>

static void describe(DeviceInfo *device, Report *report) {
    Section *section = report_add_section(report, "%u: %s", device->index, device->name);
    cJSON *json = device_to_json(device);
    cJSON_AddItemToArray(cJSON_GetObjectItem(report->json, "devices"), json);
    arrput(section->lines, text_format("Type: %s", device_type_names[device->type]));
    arrput(section->lines, text_format("Driver: %s, Vulkan %s", device->driver, device->api));
    const struct {
        const char *key, *label, *text;
    } facts[] = {{"uuid", "UUID", device->uuid},
                 {"pci", "PCI address", device->pci},
                 {"unusable", "Cannot be used", device->unusable}};
    for (size_t i = 0; i < COUNT_OF(facts); i++) {
        json_put(json, facts[i].key, json_text(facts[i].text));
        if (*facts[i].text)
            arrput(section->lines, text_format("%s: %s", facts[i].label, facts[i].text));
    }

    for (uint32_t i = 0; i < device->layer_count; i++)
        arrput(section->lines, text_format("Layer: %s", device->layers[i]));

    cJSON *lacks = cJSON_AddArrayToObject(json, "cannot_run");
    if (*device->lacks)
        section->headings = TEXTS_OF("cannot run", "for lack of");
    char *rest = NULL;
    for (char *line = strtok_r(device->lacks, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        char *colon = strstr(line, ": ");
        if (colon)
            *colon = 0;
        char **row = TEXTS_OF(line, colon ? colon + 2 : "");
        arrput(section->rows, row);
        cJSON *lack = json_append_object(lacks);
        cJSON_AddStringToObject(lack, "option", row[0]);
        cJSON_AddStringToObject(lack, "needs", row[1]);
    }
}

static void add_stub_drivers(Report *report) {
    Section *section = report_add_section(report, "Drivers for --stub-gpu, which need no GPU");
    section->headings = TEXTS_OF("driver", "for", "state");
    cJSON *list = cJSON_AddArrayToObject(report->json, "stub_drivers");
    bool lacks_any = false;
    for (const StubDriver *driver = stub_drivers; driver < stub_drivers + stub_driver_count; driver++) {
        StubGpu *gpus = NULL;
        Error error = {""};
        bool at_hand = stub_gpus_find(driver->name, NULL, &gpus, &error);
        arrput(section->rows, TEXTS_OF(gpus->name, driver->gpus, at_hand ? "at hand" : "missing"));
        cJSON *json = json_append_object(list);
        json_put(json, "name", json_text(gpus->name));
        json_put(json, "at_hand", cJSON_CreateBool(at_hand));
        lacks_any |= !at_hand;
        stub_gpus_free(gpus);
    }
    if (lacks_any)
        section->notes = TEXTS_OF("scripts/stub-drivers fetches those that Debian has for this processor.");
}

static ExitCode list_devices(const Invocation *invocation, Error *error) {
    const Settings *settings = &invocation->settings;
    DeviceInfo *devices = NULL;
    ExitCode code = output_check(settings, NULL, 0, error);
    if (code == EXIT_DONE)
        code = rounds_list_devices(settings, &devices, error);
    if (code != EXIT_DONE)
        return code;
    Report report = {.json = cJSON_CreateObject()};
    cJSON_AddArrayToObject(report.json, "devices");
    for (size_t i = 0; i < arrlenu(devices); i++)
        describe(&devices[i], &report);
    if (!settings->stubs && stub_driver_count)
        add_stub_drivers(&report);
    code = output_write(settings, &report, error) ? EXIT_DONE : EXIT_CASE_FAILED;
    report_finish(&report);
    arrfree(devices);
    return code;
}

const Command command_devices = {
    .name = "devices",
    .operands = "",
    .summary = "List devices, drivers, and what each cannot run.",
    .takes_stub_list = true,
    .run = list_devices,
};
