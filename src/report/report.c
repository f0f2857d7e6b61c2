#include "report/report.h"

#include "base/containers.h"
#include "base/text.h"

Section *report_add_section(Report *report, const char *title_format, ...) {
    va_list arguments;
    va_start(arguments, title_format);
    arrput(report->sections, (Section){.title = text_format_list(title_format, arguments)});
    va_end(arguments);
    return &arrlast(report->sections);
}

void report_add_check(Report *report, const char *name, Status status, const char *message) {
    arrput(report->checks, ((Check){text_copy(name), status, text_copy(message)}));
}

bool row_add_status(char ***row, const CaseResult *measured) {
    if (measured->status != STATUS_OK)
        arrput(*row, text_format("%s: %s", status_names[measured->status], measured->reason));
    return measured->status != STATUS_OK;
}

void report_finish(Report *report) {
    for (size_t i = 0; i < arrlenu(report->sections); i++) {
        Section *section = &report->sections[i];
        free(section->title);
        texts_free(section->lines);
        texts_free(section->headings);
        for (size_t row = 0; row < arrlenu(section->rows); row++)
            texts_free(section->rows[row]);
        arrfree(section->rows);
        texts_free(section->notes);
    }
    for (size_t i = 0; i < arrlenu(report->checks); i++) {
        free(report->checks[i].name);
        free(report->checks[i].message);
    }
    for (size_t i = 0; i < arrlenu(report->charts); i++)
        chart_finish(&report->charts[i]);
    arrfree(report->charts);
    arrfree(report->sections);
    arrfree(report->checks);
    free(report->verdict_line);
    cJSON_Delete(report->json);
    *report = (Report){0};
}
