/* Command lines as lists of words. No shell ever sees them, so a value stays one word. */
#ifndef CT_IO_WORDS_H
#define CT_IO_WORDS_H

#include "base/memory.h"

/* Zeroed, it is empty. Once it has a word, `items` ends in NULL. */
typedef CT_VECTOR(char *) ct_words;

void ct_words_free(ct_words *words);

/* Takes `word`, which may be NULL after a failed allocation. */
ct_status ct_words_take(ct_words *words, char *word);
ct_status ct_words_add(ct_words *words, const char *word);
ct_status ct_words_extend(ct_words *words, const ct_words *more);

/* Adds the words of a text that is quoted as for a shell. CT_BAD_USAGE for an open quote. */
ct_status ct_words_split(ct_words *words, const char *text);

/* The words as one text that a shell would split the same way; or NULL. */
char *ct_words_join(const ct_words *words);

/* What {name} stands for: one text; or several words, where it is a whole word. With neither, the
 * word that holds it is left out. */
typedef struct ct_placeholder {
    const char *name, *text;
    const ct_words *words;
} ct_placeholder;

/* Adds the pattern's words, with their placeholders filled in. {{ is a brace. */
ct_status ct_words_fill(ct_words *words, const ct_words *pattern,
                        const ct_placeholder *placeholders, size_t count, ct_error *error);

/* Whether a word has the placeholder of that name. */
bool ct_words_use(const ct_words *pattern, const char *name);

/* Splits a `command`, and refuses what only a shell could run. */
ct_status ct_parse_command(ct_words *words, const char *command, ct_error *error);

#endif
