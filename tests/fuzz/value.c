// Whatever an option accepts, it prints in a form that reads back to the same value.
#include "fuzz.h"

#include "options/assignment.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = fuzz_text(data, size);
    for (const Option *option = option_table; option < option_table + option_count; option++) {
        Options first = {0}, second = {0};
        Error error;
        if (option_set(option, &first, text, &error))
            fuzz_require(option_set(option, &second, option_text(option, &first).text, &error) &&
                         option_equal(option, &first, &second));
        Assignment *flags = NULL;
        if (assignments_add_flag(&flags, option, text, &error))
            assignment_apply(flags, 0, &first);
        assignments_free(flags);
    }
    free(text);
    return 0;
}
