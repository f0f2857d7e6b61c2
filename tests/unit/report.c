#include "results.h"

#include "analysis/figures.h"
#include "base/random.h"
#include "base/stream.h"
#include "report/escape.h"
#include "report/formats/writers.h"
#include "report/number.h"
#include "report/wrap.h"

static char *formatted(void (*format)(Stream *, const FormatInput *), const Report *report) {
    FormatInput input = {.report = report, .grid = grid_make(report->results, report->result_count)};
    Stream stream;
    format(stream_open(&stream), &input);
    grid_finish(&input.grid);
    return stream_close(&stream);
}

static void assert_escaped(void (*escape)(Stream *, const char *), const char *text, const char *expected) {
    Stream stream;
    escape(stream_open(&stream), text);
    assert_string_equal(stream_close(&stream), expected);
    free(stream.text);
}

static void names_stay_text(void **state) {
    (void)state;
    assert_escaped(escape_xml, "<a b=\"c\" d='e'>&\x1b\xff\n\uffff",
                   "&lt;a b=&quot;c&quot; d=&#39;e&#39;&gt;&amp;?? ???");
    assert_escaped(escape_markdown, "![a](http://b)|<i>`*c*` _d_ e_f @g #1",
                   "!\\[a\\](http\\://b)\\|&lt;i&gt;\\`\\*c\\*\\` \\_d\\_ e_f @&#8288;g \\#1");
    assert_escaped(escape_markdown, "    1. item", "1\\. item");
    assert_escaped(escape_markdown, "---", "\\---");
    assert_escaped(escape_markdown, "-1.5%", "-1.5%");
    assert_escaped(escape_csv, "=1+1", "'=1+1");
    assert_escaped(escape_csv, "\t@SUM(A1)", "' @SUM(A1)");
    assert_escaped(escape_csv, "-2+3", "'-2+3");
    assert_escaped(escape_csv, "a;=1,\"b\"", "\"a;'=1,\"\"b\"\"\"");
    assert_escaped(escape_csv, "-1.5%", "-1.5%");
}

static void numbers_have_three_digits(void **state) {
    (void)state;
    static const struct {
        double value;
        const char *text;
    } table[] = {{0.00123, "0.0012"}, {0.29, "0.290"},    {9.996, "10.0"}, {99.96, "100"}, {4160.4, "4160"},
                 {250e3, "250k"},     {999.9e3, "1.00m"}, {16e6, "16.0m"}, {NAN, "-"},     {INFINITY, "-"}};
    for (size_t i = 0; i < COUNT_OF(table); i++)
        assert_string_equal(number_figure(table[i].value).text, table[i].text);
    assert_string_equal(number_ratio(0.5).text, "0.50x");
    assert_string_equal(number_change(0.75).text, "-25%");
}

static void width_counts_columns(void **state) {
    (void)state;
    assert_int_equal(wrap_width("±圧縮e\u0301"), 6);
}

static void findings_need_a_gap_and_a_size(void **state) {
    (void)state;
    static const struct {
        double gpu_ms, step;
        int rounds;
        Finding finding;
    } table[] = {{8, 0.01, 5, FINDING_HELPS},    {12, 0.01, 5, FINDING_HURTS},
                 {8, 0.6, 5, FINDING_SAME},      {10.05, 0.01, 5, FINDING_SAME},
                 {10.2, 0.01, 5, FINDING_HURTS}, {5, 0.01, 2, FINDING_UNKNOWN},
                 {NAN, 0, 5, FINDING_UNKNOWN}};
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        Result result = {0};
        add_rounds(add_case(&result, "base"), 5, 1, 10, 0.01);
        add_rounds(add_case(&result, "new"), table[i].rounds, 1, table[i].gpu_ms, table[i].step);
        assert_int_equal(figure_finding(&result.cases[1], &result.cases[0], METRIC_GPU), table[i].finding);
        result_finish(&result);
    }
}

static void shared_rounds_show_a_change_that_drift_would_hide(void **state) {
    (void)state;
    Result result = {0};
    add_rounds(add_case(&result, "base"), 5, 1, 10, 1);
    add_rounds(add_case(&result, "new"), 5, 1, 11, 1.1);
    CaseResult *base = &result.cases[0], *new = &result.cases[1];
    assert_int_equal(figure_finding(new, base, METRIC_GPU), FINDING_SAME);
    assert_near(figure_ratio(new, base, METRIC_GPU).low, 11 / 14.0);
    base->run = new->run = 7;
    assert_int_equal(figure_finding(new, base, METRIC_GPU), FINDING_HURTS);
    assert_near(figure_ratio(new, base, METRIC_GPU).low, 1.1);
    assert_near(figure_ratio(new, base, METRIC_GPU).high, 1.1);
    result_finish(&result);
}

static char *random_words(Random *random, uint32_t most) {
    static const char *const parts[] = {
        "a", "word", " ", "/", ",", "圧縮", "wwwwwwwwwwwwwwwwwwwwwwwwwwwwwwww"};
    Stream text;
    stream_put_char(stream_open(&text), 'x');
    for (uint32_t left = random_below(random, most); left--;)
        stream_put(&text, parts[random_below(random, COUNT_OF(parts))]);
    return stream_close(&text);
}

static void add_random_case(Random *random, Result *result, uint32_t swept, uint32_t most) {
    char *label = random_words(random, most);
    Stream name;
    stream_printf(stream_open(&name), "%s/", label);
    for (uint32_t i = 0; i < swept; i++)
        stream_printf(&name, "%s=%u,", option_table[i * 4].name, random_below(random, 2) * 10000);
    stream_printf(&name, "seed=%zu", arrlenu(result->cases));
    CaseResult *measured = add_case(result, stream_close(&name));
    free(name.text);
    measured->spec.label = label;
    measured->spec.baseline = text_copy(result->cases->spec.name);
    measured->spec.rule = swept % 2 ? random_words(random, most) : NULL;
    measured->spec.options.prewarm = swept % 3;
    if (random_below(random, 6))
        add_rounds(measured, 3, pow(10, random_unit(random) * 6 - 3), pow(10, random_unit(random) * 6 - 3),
                   1);
    else
        result_add_sample(measured,
                          &(Sample){.status = STATUS_SKIPPED, .reason = {"the device lacks a thing"}});
}

static void add_random_section(Random *random, Report *report, uint32_t most) {
    Section *section = report_add_section(report, "title");
    arrput(section->lines, random_words(random, most));
    for (uint32_t columns = 1 + random_below(random, 8); columns--;)
        arrput(section->headings, random_words(random, 3));
    for (int row = 0; row < 4; row++) {
        char **cells = NULL;
        for (size_t left = arrlenu(section->headings) - (row == 3); left--;)
            arrput(cells, random_words(random, most));
        arrput(section->rows, cells);
    }
}

static void tables_fit_100_columns(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 300; seed++) {
        Result results[6] = {0};
        Report report = {.results = results, .result_count = seed % 3 ? 1 : 1 + seed / 3 % 6};
        Random random = {0};
        for (size_t i = 0; i < report.result_count; i++) {
            random.state = seed;
            for (int row = 0; row < 8; row++)
                add_random_case(&random, &results[i], seed % 13, 1 + seed % 29);
        }
        if (seed % 5 == 0)
            add_random_section(&random, &report, 1 + seed % 29);
        char *text = formatted(format_table, &report), *rest = NULL;
        for (char *line = strtok_r(text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest))
            if (wrap_width(line) > 100 || line[strlen(line) - 1] == ' ')
                fail_msg("seed %u: '%s'", seed, line);
        free(text);
        for (size_t i = 0; i < report.result_count; i++)
            result_finish(&results[i]);
        report_finish(&report);
    }
}

static void sections_and_checks_stand_in_for_the_cases(void **state) {
    (void)state;
    Result result = {.complete = true};
    add_rounds(add_case(&result, "measured"), 3, 1, 2, 0);
    Report report = {.results = &result, .result_count = 1};
    Section *section = report_add_section(&report, "Verdict");
    char **cells = NULL;
    arrput(section->headings, text_copy("case"));
    arrput(section->headings, text_copy("ratio"));
    arrput(cells, text_copy("=<a>"));
    arrput(cells, text_copy("1.5x"));
    arrput(section->rows, cells);
    arrput(report.checks, ((Check){text_copy("gate"), STATUS_FAILED, text_copy("slower")}));
    static const struct {
        void (*format)(Stream *, const FormatInput *);
        const char *part;
    } table[] = {
        {format_table, "Verdict\n\ncase  ratio\n-----------\n=<a>   1.5x\n"},
        {format_markdown, "### Verdict\n\n| case | ratio |\n|---|--:|\n| =&lt;a&gt; | 1.5x |\n"},
        {format_csv, "case,ratio\n'=<a>,1.5x\n"},
        {format_junit, "name=\"gate\"><failure message=\"slower\">"},
        {format_html, ">=&lt;a&gt;</td>"},
    };
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        char *text = formatted(table[i].format, &report);
        assert_contains(text, table[i].part);
        assert_int_equal(strstr(text, "measured") != NULL, table[i].format == format_html);
        free(text);
    }
    report_finish(&report);
    result_finish(&result);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_stay_text),
        cmocka_unit_test(numbers_have_three_digits),
        cmocka_unit_test(width_counts_columns),
        cmocka_unit_test(findings_need_a_gap_and_a_size),
        cmocka_unit_test(shared_rounds_show_a_change_that_drift_would_hide),
        cmocka_unit_test(tables_fit_100_columns),
        cmocka_unit_test(sections_and_checks_stand_in_for_the_cases),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
