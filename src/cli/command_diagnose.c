#include "base/containers.h"
#include "cli/inquiry.h"
#include "report/diagnosis_report.h"

typedef struct {
    Inquiry inquiry;
    Experiments experiments;
    Remedies remedies;
    Result shrunk, remedied;
    Diagnosis diagnosis;
} Examination;

// The experiments choose the remedies. The frame is measured again among those, so that the machine's drift
// cannot pass for a gain.
static ExitCode examine(Examination *exam, DiagnosisFacts *facts, Error *error) {
    ExitCode code =
        inquiry_measure(&exam->inquiry, exam->experiments.cases, STEP_BRIEF, &exam->shrunk, error);
    if (code != EXIT_DONE)
        return code;
    facts->findings = experiments_findings(&exam->experiments, &exam->shrunk);
    facts->frame = facts->findings.of[EXPERIMENT_WHOLE];
    if (exam->inquiry.interrupted || !diagnosis_make(facts->frame, &facts->findings, &exam->diagnosis))
        return EXIT_DONE;
    exam->remedies =
        remedies_choose(facts->spec, &exam->diagnosis, &facts->frame->device, exam->shrunk.host.cores);
    code = inquiry_measure(&exam->inquiry, exam->remedies.cases, STEP_ANSWER, &exam->remedied, error);
    if (code != EXIT_DONE)
        return code;
    facts->remedies = exam->remedies.remedies;
    facts->frame = facts->remedied = exam->remedied.cases;
    if (diagnosis_make(facts->frame, &facts->findings, &exam->diagnosis))
        facts->diagnosis = &exam->diagnosis;
    return EXIT_DONE;
}

static ExitCode conclude(Examination *exam, const DiagnosisFacts *facts, Error *error) {
    Result *shown = facts->remedied ? &exam->remedied : &exam->shrunk;
    Report report = inquiry_start_report(&exam->inquiry, shown);
    diagnosis_report(&report, facts);
    bool failed =
        result_exit_code(&exam->shrunk) == EXIT_CASE_FAILED || result_exit_code(shown) == EXIT_CASE_FAILED;
    ExitCode code = failed ? EXIT_CASE_FAILED : facts->diagnosis ? EXIT_DONE : EXIT_NOTHING_RAN;
    return inquiry_write(&exam->inquiry, &report, code, error);
}

static ExitCode diagnose(const Invocation *invocation, Error *error) {
    if (arrlenu(invocation->operands) > 1) {
        error_format(error, "diagnose takes one scene, not %zu", arrlenu(invocation->operands));
        return EXIT_BAD_INPUT;
    }
    Examination exam = {0};
    ExitCode code = inquiry_start(&exam.inquiry, invocation, error);
    if (code != EXIT_DONE)
        return code;
    result_init(&exam.shrunk);
    result_init(&exam.remedied);
    experiments_init(&exam.experiments, invocation->cases);
    DiagnosisFacts facts = {.spec = invocation->cases,
                            .other_cases = arrlenu(invocation->cases) - 1,
                            .budget_ms = exam.inquiry.budget_ms,
                            .experiments = &exam.experiments};
    code = examine(&exam, &facts, error);
    if (code == EXIT_DONE)
        code = conclude(&exam, &facts, error);
    remedies_finish(&exam.remedies);
    experiments_finish(&exam.experiments);
    result_finish(&exam.shrunk);
    result_finish(&exam.remedied);
    return code;
}

const Command command_diagnose = {
    .name = "diagnose",
    .operands = "[OPTION...] [SCENE]",
    .summary = "Find what limits a frame, and what would help.",
    .takes_scenes = true,
    .run = diagnose,
};
