// The devices, drivers and processors that a report is about.
#include "base/containers.h"
#include "base/stream.h"
#include "report/compose.h"

#include <string.h>

static const char *or_unknown(const char *text) {
    return *text ? text : "unknown";
}

static void add_fact(Table *table, const char *name, Tone tone, Stream *value) {
    char *text = stream_close(value);
    if (*text) {
        table_add_row(table);
        table_add_cell(table, TONE_QUIET, "%s", name);
        table_add_cell(table, tone, "%s", text);
    }
    free(text);
}

static void put_device(Stream *out, const DeviceInfo *device) {
    stream_put(out, or_unknown(device->name));
    if (device->type == DEVICE_SOFTWARE)
        stream_put(out, ": software, not a GPU");
    else if (device->type == DEVICE_STUB)
        stream_put(out, ": a stub, with no GPU");
    else if (device->type != DEVICE_OTHER)
        stream_printf(out, " (%s)", device_type_names[device->type]);
}

static void put_cpu(Stream *out, const Host *host) {
    stream_put(out, or_unknown(host->cpu));
    if (host->cores)
        stream_printf(out, ", %u usable core%s", host->cores, host->cores == 1 ? "" : "s");
}

static void put_conditions(Stream *out, const Run *run) {
    const Label *labels = run->result->labels;
    for (size_t i = 0; i < arrlenu(labels); i++)
        stream_printf(out, "%s%s=%s", i ? ", " : "", labels[i].key, labels[i].value);
    for (uint32_t i = 0; i < run->device->layer_count; i++)
        if (layer_is_costly(run->device->layers[i]))
            stream_printf(out, "%s%s", out->size ? ", " : "", run->device->layers[i]);
    for (size_t i = 0; i < arrlenu(run->result->environment); i++)
        stream_printf(out, "%s%s", out->size ? ", " : "", run->result->environment[i]);
    if (run->result->fps_cap > 0)
        stream_printf(out, "%sa cap of %g FPS", out->size ? ", " : "", run->result->fps_cap);
}

static void add_machine(Table *table, const Run *run) {
    Stream value;
    table_add_column(table, COLUMN_TEXT, "");
    table_add_column(table, COLUMN_TEXT, "");
    put_device(stream_open(&value), run->device);
    add_fact(table, "Device", TONE_STRONG, &value);
    stream_put(stream_open(&value), or_unknown(run->device->driver));
    if (run->device->api[0])
        stream_printf(&value, ", Vulkan %s", run->device->api);
    add_fact(table, "Driver", TONE_PLAIN, &value);
    put_cpu(stream_open(&value), &run->result->host);
    add_fact(table, "CPU", TONE_PLAIN, &value);
    put_conditions(stream_open(&value), run);
    add_fact(table, "With", TONE_PLAIN, &value);
}

static void add_stream_cell(Table *table, Stream *value) {
    char *text = stream_close(value);
    table_add_cell(table, TONE_PLAIN, "%s", text);
    free(text);
}

static int system_name_length(const Run *run) {
    return (int)strcspn(run->result->host.os, " ");
}

static bool mixes_systems(const ResultGrid *grid) {
    for (const Run *run = grid->runs; run < grid->runs + arrlenu(grid->runs); run++)
        if (strncmp(run->result->host.os, grid->runs->result->host.os, (size_t)system_name_length(run)) != 0)
            return true;
    return false;
}

static void add_machine_list(Table *table, const ResultGrid *grid) {
    static const char *const headings[] = {"run", "device", "driver", "CPU", "date"};
    for (size_t i = 0; i < COUNT_OF(headings); i++)
        table_add_column(table, COLUMN_TEXT, headings[i]);
    bool names_systems = mixes_systems(grid);
    for (const Run *run = grid->runs; run < grid->runs + arrlenu(grid->runs); run++) {
        Stream value;
        table_add_row(table);
        table_add_cell(table, TONE_STRONG, "%s", run->tag);
        put_device(stream_open(&value), run->device);
        add_stream_cell(table, &value);
        table_add_cell(table, TONE_PLAIN, "%s", or_unknown(run->device->driver));
        put_cpu(stream_open(&value), &run->result->host);
        if (names_systems && system_name_length(run))
            stream_printf(&value, ", %.*s", system_name_length(run), run->result->host.os);
        add_stream_cell(table, &value);
        const char *date = run->result->date;
        table_add_cell(table, TONE_PLAIN, "%.10s %.5s", or_unknown(date), strlen(date) > 11 ? date + 11 : "");

        put_conditions(stream_open(&value), run);
        char *conditions = stream_close(&value);
        if (*conditions) {
            table_add_row(table);
            table_add_cell(table, TONE_PLAIN, "%s", "");
            table_add_cell(table, TONE_QUIET, "with %s", conditions);
        }
        free(conditions);
    }
}

static void add_remarks(Document *document, const ResultGrid *grid) {
    for (const Run *run = grid->runs; run < grid->runs + arrlenu(grid->runs); run++) {
        if (run > grid->runs && run[-1].result == run->result)
            continue;
        for (size_t i = 0; i < arrlenu(run->result->remarks); i++) {
            bool tagged = !i && arrlenu(grid->runs) > 1;
            document_add_text(document, TONE_PLAIN, "%s%s%s", tagged ? run->tag : "", tagged ? ": " : "",
                              run->result->remarks[i]);
        }
    }
}

void compose_machines(Document *document, const ResultGrid *grid) {
    if (arrlenu(grid->runs) > 1)
        add_machine_list(document_add_table(document), grid);
    else if (arrlenu(grid->runs) && !grid->runs->result->dry_run)
        add_machine(document_add_table(document), grid->runs);
    add_remarks(document, grid);
}
