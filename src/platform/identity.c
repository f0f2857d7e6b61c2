#include "platform/identity.h"

#include "platform/path.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

static void remove_word(char *text, const char *word) {
    size_t length = word ? strlen(word) : 0;
    for (char *at = text; length && *at; at++) {
        bool starts = at == text || !isalnum((unsigned char)at[-1]);
        if (starts && !(NAMES_IGNORE_CASE ? strncasecmp : strncmp)(at, word, length) &&
            !isalnum((unsigned char)at[length])) {
            *at = '*';
            memmove(at + 1, at + length, strlen(at + length) + 1);
        }
    }
}

void identity_remove(char *text) {
    char host[256];
    system_host_name(host, sizeof host);
    remove_word(text, host);
    host[strcspn(host, ".")] = 0;
    remove_word(text, host);
    // The last two are paths that end in the user's name.
    static const char *const variables[] = {"USER", "LOGNAME", "USERNAME", "HOME", "USERPROFILE", NULL};
    for (const char *const *name = variables; *name; name++) {
        const char *value = getenv(*name);
        remove_word(text, value ? path_last_part(value) : NULL);
    }
}
