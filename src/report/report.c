#include "report/report.h"

#include "base/containers.h"
#include "base/text.h"

Section *report_add_section(Report *report, const char *title) {
    arrput(report->sections, (Section){.title = text_copy(title)});
    return &arrlast(report->sections);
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
    arrfree(report->sections);
    arrfree(report->checks);
    cJSON_Delete(report->json);
    *report = (Report){0};
}
