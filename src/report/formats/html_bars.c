#include "base/containers.h"
#include "base/random.h"
#include "report/escape.h"
#include "report/formats/html.h"
#include "report/labels.h"
#include "report/number.h"
#include "result/base64.h"

#include <math.h>

// A part of a bar, with the number of its colour.
typedef struct {
    MetricId id;
    int color;
} Phase;

static const Phase CPU_PHASES[] = {{METRIC_PREPARE, 2}, {METRIC_RECORD, 0}, {METRIC_SUBMIT, 1}};
enum { GPU_COLOR = 3, FRAME_COLOR = 7 };

void html_put_thumbnails(Stream *out, const GridScene *scene) {
    enum { MOST = 6 };
    uint64_t seen[MOST];
    size_t count = 0;
    Labels labels = labels_make(scene, false);
    for (size_t row = 0; row < arrlenu(scene->rows) && count < MOST; row++) {
        Blob picture = grid_reference(&scene->rows[row])->measured->blobs[BLOB_THUMBNAIL];
        size_t earlier = 0;
        seen[count] = hash_bytes(picture.bytes, picture.size, 0);
        while (seen[earlier] != seen[count])
            earlier++;
        if (!picture.bytes || earlier < count)
            continue;
        char *data = base64_encode(picture), *label = labels_text(&labels, row, NULL);
        stream_printf(out, "%s<figure><img alt=\"The frame\" src=\"data:image/jpeg;base64,%s\"><figcaption>",
                      count++ ? "" : "<div class=\"pictures\">", data);
        escape_xml(out, label);
        stream_put(out, "</figcaption></figure>");
        free(label);
        free(data);
    }
    stream_put(out, count ? "</div>\n" : "");
    labels_finish(&labels);
}

static void put_part(Stream *out, int color, double share, MetricId id, double ms) {
    stream_printf(out, "<i class=\"s%d\" style=\"width:%.2f%%\" title=\"%s %s ms\"></i>", color, share * 100,
                  metric_table[id].label, number_figure(ms).text);
}

// Medians of parts need not add up to the median of their sum, so the parts share the bar in proportion.
static void put_cpu_parts(Stream *out, const Metric *metrics, double share) {
    double sum = 0;
    for (size_t i = 0; i < COUNT_OF(CPU_PHASES); i++)
        sum += metrics[CPU_PHASES[i].id].value;
    if (!(sum > 0))
        put_part(out, FRAME_COLOR, share, METRIC_CPU, metrics[METRIC_CPU].value);
    for (const Phase *phase = CPU_PHASES; sum > 0 && phase < CPU_PHASES + COUNT_OF(CPU_PHASES); phase++)
        put_part(out, phase->color, share * metrics[phase->id].value / sum, phase->id,
                 metrics[phase->id].value);
}

static void put_bar(Stream *out, const Metric *metrics, MetricId id, double longest) {
    const Metric *metric = &metrics[id];
    stream_printf(out, "<div class=\"gauge\" data-name=\"%s\"><span>%s</span><div class=\"track\">",
                  id == METRIC_CPU ? "CPU" : "GPU", number_figure(metric->value).text);
    if (metric->value > 0 && id == METRIC_CPU)
        put_cpu_parts(out, metrics, metric->value / longest);
    else if (metric->value > 0)
        put_part(out, GPU_COLOR, metric->value / longest, id, metric->value);
    if (metric->value > 0 && metric->low <= metric->high)
        stream_printf(out, "<u style=\"left:%.2f%%;width:%.2f%%\" title=\"%s to %s ms\"></u>",
                      metric->low / longest * 100, (metric->high - metric->low) / longest * 100,
                      number_figure(metric->low).text, number_figure(metric->high).text);
    stream_put(out, "</div></div>");
}

// The share of frames that took no longer than `ms`, taking them as even between two quantiles.
static double share_below(const double *quantiles, double ms) {
    for (int i = 1; i < FRAME_QUANTILES; i++)
        if (ms < quantiles[i])
            return (i - 1 + fmax(0, (ms - quantiles[i - 1]) / (quantiles[i] - quantiles[i - 1]))) /
                   (FRAME_QUANTILES - 1);
    return 1;
}

static void put_distribution(Stream *out, const double *quantiles) {
    enum { BINS = 24, HEIGHT = 100 };
    double fastest = quantiles[0], slowest = quantiles[FRAME_QUANTILES - 1];
    if (isnan(fastest)) {
        stream_put(out, "<div></div>");
        return;
    }
    double shares[BINS], below = 0, tallest = 0;
    for (int i = 0; i < BINS; i++) {
        double up_to =
            i + 1 < BINS ? share_below(quantiles, fastest + (slowest - fastest) * (i + 1) / BINS) : 1;
        shares[i] = up_to - below;
        below = up_to;
        tallest = fmax(tallest, shares[i]);
    }
    stream_printf(out,
                  "<div class=\"gauge s%d\" data-name=\"frames\"><small>%s</small><svg viewBox=\"0 0 %d %d\" "
                  "preserveAspectRatio=\"none\" role=\"img\"><title>median %s ms</title><path d=\"M0 %d",
                  FRAME_COLOR, number_figure(fastest).text, BINS, HEIGHT,
                  number_figure(quantiles[FRAME_QUANTILES / 2]).text, HEIGHT);
    for (int i = 0; i < BINS; i++)
        stream_printf(out, "V%dh1", (int)(HEIGHT * (1 - fmax(shares[i], 0) / tallest)));
    stream_printf(out, "V%dz\"/></svg><small>%s</small></div>", HEIGHT, number_figure(slowest).text);
}

static void put_figures(Stream *out, const CaseResult *measured, const double *longest) {
    if (measured->status == STATUS_OK) {
        put_bar(out, measured->metrics, METRIC_CPU, longest[METRIC_CPU]);
        put_bar(out, measured->metrics, METRIC_GPU, longest[METRIC_GPU]);
        put_distribution(out, measured->frame_quantiles_ms);
    } else {
        stream_printf(out, "<div class=\"rest %s\">%s</div>",
                      measured->status == STATUS_FAILED ? "bad" : "quiet", status_names[measured->status]);
    }
    stream_put(out, "</div>\n");
}

static void put_run_label(Stream *out, const Run *run, const Entry *entry, const Entry *reference) {
    stream_put(out, "<div class=\"case\"><div class=\"run\" title=\"");
    escape_xml(out, run->device->driver);
    stream_put(out, "; ");
    escape_xml(out, run->result->host.cpu);
    stream_printf(out, "\">%s%s: ", run->tag,
                  case_result_same_workload(entry->measured, reference->measured) ? ""
                                                                                  : ", another workload");
    escape_xml(out, run->device->name);
    stream_put(out, "</div>");
}

static void put_case(Stream *out, const ResultGrid *grid, const GridRow *row, const char *label,
                     const double *longest) {
    size_t runs = arrlenu(grid->runs);
    if (!html_charts_run(arrlast(row->entries).run, runs))
        return;
    stream_put(out,
               runs > 1 ? "<div class=\"case group\"><div class=\"whole\">" : "<div class=\"case\"><div>");
    escape_xml(out, *label ? label : row->entries->measured->spec.name);
    stream_put(out, runs > 1 ? "</div></div>\n" : "</div>");
    for (const Entry *entry = row->entries; entry <= &arrlast(row->entries); entry++) {
        if (!html_charts_run(entry->run, runs))
            continue;
        if (runs > 1)
            put_run_label(out, &grid->runs[entry->run], entry, grid_reference(row));
        put_figures(out, entry->measured, longest);
    }
}

static void put_headings(Stream *out) {
    stream_put(out, "<div class=\"case head\"><div></div><div><b>CPU submit</b> ms<div class=\"legend\">");
    for (size_t i = 0; i < COUNT_OF(CPU_PHASES); i++)
        stream_printf(out, "<span class=\"s%d\">%s</span>", CPU_PHASES[i].color,
                      metric_table[CPU_PHASES[i].id].label);
    stream_put(out, "</div></div><div><b>GPU time</b> ms<br>whiskers: the median's interval</div>"
                    "<div><b>Frame times</b> ms<br>their distribution, fastest to slowest</div></div>\n");
}

void html_put_bars(Stream *out, const ResultGrid *grid, const GridScene *scene) {
    double longest[METRIC_COUNT] = {0};
    for (const GridRow *row = scene->rows; row < scene->rows + arrlenu(scene->rows); row++)
        for (const Entry *entry = row->entries; entry <= &arrlast(row->entries); entry++)
            for (int id = 0; id < METRIC_COUNT && html_charts_run(entry->run, arrlenu(grid->runs)); id++)
                longest[id] = fmax(
                    longest[id], fmax(entry->measured->metrics[id].value, entry->measured->metrics[id].high));
    if (longest[METRIC_CPU] == 0 && longest[METRIC_GPU] == 0)
        return;
    Labels labels = labels_make(scene, false);
    stream_put(out, "<div class=\"bars\">\n");
    put_headings(out);
    for (size_t row = 0; row < arrlenu(scene->rows); row++) {
        char *label = labels_text(&labels, row, NULL);
        put_case(out, grid, &scene->rows[row], label, longest);
        free(label);
    }
    stream_put(out, "</div>\n");
    labels_finish(&labels);
}
