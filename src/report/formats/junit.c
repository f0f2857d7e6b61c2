// JUnit XML: each case, or each of a command's checks, is a test.
#include "base/containers.h"
#include "base/stream.h"
#include "base/text.h"
#include "report/escape.h"
#include "report/formats/writers.h"

#include <math.h>

typedef struct {
    Stream body;
    size_t counts[STATUS_FAILED + 1];
    double seconds;
} Suite;

static void add_test(Suite *suite, const Check *check, const char *group, double seconds) {
    Stream *out = &suite->body;
    suite->counts[check->status]++;
    stream_put(out, "    <testcase classname=\"");
    escape_xml(out, group ? group : "dcbench");
    stream_put(out, "\" name=\"");
    escape_xml(out, check->name);
    if (!isnan(seconds)) {
        stream_printf(out, "\" time=\"%.3f", seconds);
        suite->seconds += seconds;
    }
    stream_put(out, "\">");
    const char *element = check->status == STATUS_OK        ? "system-out"
                          : check->status == STATUS_SKIPPED ? "skipped"
                                                            : "failure";
    stream_printf(out, "<%s", element);
    // Some readers show the attribute, and others the text.
    if (check->status != STATUS_OK) {
        stream_put(out, " message=\"");
        escape_xml(out, check->message);
        stream_put_char(out, '"');
    }
    stream_put_char(out, '>');
    escape_xml(out, check->message);
    stream_printf(out, "</%s></testcase>\n", element);
}

static char *figures_text(const CaseResult *measured) {
    Stream text;
    stream_open(&text);
    for (int id = 0; id < METRIC_COUNT; id++)
        if (!isnan(measured->metrics[id].value))
            stream_printf(&text, "%s%s=%.4g", text.size ? " " : "", metric_table[id].name,
                          measured->metrics[id].value);
    return stream_close(&text);
}

static void add_cases(Suite *suite, const FormatInput *input) {
    Entry *entries = grid_entries(&input->grid);
    for (const Entry *entry = entries; entry < entries + arrlenu(entries); entry++) {
        const CaseResult *measured = entry->measured;
        Check check = {grid_unique_name(&input->grid, entry), measured->status, text_copy(measured->reason)};
        if (check.status == STATUS_OK && input->grid.runs[entry->run].result->dry_run)
            check.status = STATUS_SKIPPED;
        if (!check.message)
            check.message = check.status == STATUS_OK ? figures_text(measured) : text_copy("a dry run");
        add_test(suite, &check, measured->spec.scene, measured->measuring_s);
        free(check.name);
        free(check.message);
    }
    arrfree(entries);

    bool complete = true, all_shards = true, failed_gate = false;
    for (size_t i = 0; i < input->report->result_count; i++) {
        complete &= input->report->results[i].complete;
        all_shards &= !input->report->results[i].missing_shards;
        failed_gate |= input->report->results[i].failed_gate;
    }
    if (failed_gate)
        add_test(suite, &(Check){"the stored verdict", STATUS_FAILED, "It did not pass."}, NULL, NAN);
    if (!all_shards)
        add_test(suite, &(Check){"every shard is present", STATUS_FAILED, "Shards are missing."}, NULL, NAN);
    if (!complete)
        add_test(suite, &(Check){"the run is complete", STATUS_FAILED, "The run was interrupted."}, NULL,
                 NAN);
}

void format_junit(Stream *out, const FormatInput *input) {
    Suite suite = {0};
    stream_open(&suite.body);
    const Check *checks = input->report->checks;
    for (size_t i = 0; i < arrlenu(checks); i++)
        add_test(&suite, &checks[i], NULL, NAN);
    if (!arrlenu(checks))
        add_cases(&suite, input);
    const size_t *counts = suite.counts;
    char *totals = text_format("name=\"dcbench\" tests=\"%zu\" failures=\"%zu\" errors=\"0\" time=\"%.3f\"",
                               counts[STATUS_OK] + counts[STATUS_SKIPPED] + counts[STATUS_FAILED],
                               counts[STATUS_FAILED], suite.seconds);
    stream_printf(
        out,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites %s>\n  <testsuite %s skipped=\"%zu\">\n"
        "%s  </testsuite>\n</testsuites>\n",
        totals, totals, counts[STATUS_SKIPPED], stream_close(&suite.body));
    free(suite.body.text);
    free(totals);
}
