#include "platform/linux/processor.h"

#include "base/containers.h"
#include "base/stream.h"
#include "base/text.h"
#include "platform/linux/system_file.h"

typedef struct {
    unsigned long implementer, part, cores;
} Cluster;

static unsigned long number_after_colon(const char *line) {
    return strtoul(line + strcspn(line, ":") + (strchr(line, ':') != NULL), NULL, 16);
}

// A growable array. Arm's kernels give only numbers, once for each core.
static Cluster *read_clusters(const char *path) {
    Cluster *clusters = NULL;
    FILE *file = system_file_open(path);
    char line[SYSTEM_LINE_BYTES];
    for (unsigned long implementer = 0; file && fgets(line, sizeof line, file);) {
        if (text_starts_with(line, "CPU implementer"))
            implementer = number_after_colon(line);
        if (!text_starts_with(line, "CPU part"))
            continue;
        Cluster core = {implementer, number_after_colon(line), 0};
        size_t at = 0;
        while (at < arrlenu(clusters) &&
               (clusters[at].implementer != core.implementer || clusters[at].part != core.part))
            at++;
        if (at == arrlenu(clusters))
            arrput(clusters, core);
        clusters[at].cores++;
    }
    if (file)
        fclose(file);
    return clusters;
}

static void put_clusters(Stream *out, const Cluster *clusters) {
    for (size_t i = 0; i < arrlenu(clusters); i++) {
        stream_put(out, i ? " + " : "Arm ");
        if (!i || clusters[i].implementer != clusters[i - 1].implementer)
            stream_printf(out, "implementer 0x%02lx, ", clusters[i].implementer);
        stream_printf(out, "part 0x%03lx", clusters[i].part);
        if (arrlenu(clusters) > 1)
            stream_printf(out, " x%lu", clusters[i].cores);
    }
}

bool processor_describe(const char *path, char *name, size_t size) {
    Cluster *clusters = read_clusters(path);
    // "model name" is that of the first core, and "Hardware" that of the whole chip.
    bool named = (arrlenu(clusters) <= 1 && system_file_field(path, "model name", name, size)) ||
                 system_file_field(path, "Hardware", name, size);
    if (arrlenu(clusters) > (size_t)named) {
        Stream text;
        stream_printf(stream_open(&text), "%s%s", name, named ? ": " : "");
        put_clusters(&text, clusters);
        utf8_store(name, size, stream_close(&text));
        free(text.text);
    }
    arrfree(clusters);
    return *name;
}
