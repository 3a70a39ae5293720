#include "io/words.h"

#include "base/text.h"
#include <string.h>

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-"

void ct_words_free(ct_words *words) {
    for (size_t i = 0; i < words->count; i++)
        free(words->items[i]);
    free(words->items);
    *words = (ct_words){};
}

ct_status ct_words_take(ct_words *words, char *word) {
    if (!word || CT_RESERVE(*words, words->count + 2) != CT_OK) {
        free(word);
        return CT_NO_MEMORY;
    }
    words->items[words->count++] = word;
    words->items[words->count] = nullptr;
    return CT_OK;
}

ct_status ct_words_add(ct_words *words, const char *word) {
    return ct_words_take(words, strdup(word));
}

ct_status ct_words_extend(ct_words *words, const ct_words *more) {
    for (size_t i = 0; i < more->count; i++)
        CT_TRY(ct_words_add(words, more->items[i]));
    return CT_OK;
}

/* Returns the end of the word, or NULL if a quote stays open. */
static const char *unquote_word(const char *at, char *out) {
    char quote = 0;
    for (; *at && (quote || !strchr(" \t\r\n", *at)); at++) {
        if (quote ? *at == quote : *at == '"' || *at == '\'')
            quote = (char)(quote ? 0 : *at);
        else if (*at == '\\' && at[1] && quote != '\'' && (!quote || strchr("\"\\$`", at[1])))
            *out++ = *++at;
        else
            *out++ = *at;
    }
    *out = '\0';
    return quote ? nullptr : at;
}

ct_status ct_words_split(ct_words *words, const char *text) {
    char *word = CT_NEW(char, strlen(text) + 1);
    ct_status status = word ? CT_OK : CT_NO_MEMORY;
    while (status == CT_OK && *(text += strspn(text, " \t\r\n")))
        status = (text = unquote_word(text, word)) ? ct_words_add(words, word) : CT_BAD_USAGE;
    free(word);
    return status;
}

char *ct_words_join(const ct_words *words) {
    size_t size = 1;
    for (size_t i = 0; i < words->count; i++)
        size += 4 * strlen(words->items[i]) + 3;
    char *text = CT_ZEROED(char, size), *out = text;
    for (size_t i = 0; text && i < words->count; i++) {
        const char *word = words->items[i],
                   *quote = *word && !word[strspn(word, NAME_CHARACTERS "=/:,+@%")] ? "" : "'";
        out = stpcpy(stpcpy(out, i ? " " : ""), quote);
        for (; *word; word++)
            out = stpcpy(out, *word == '\'' ? "'\\''" : (char[]){*word, '\0'});
        out = stpcpy(out, quote);
    }
    return text;
}

/* Of the placeholder that starts at this place in a word; 0 if none does. */
static size_t name_length(const char *word, const char *at) {
    if (*at != '{' || (at > word && at[-1] == '$'))
        return 0;
    size_t length = strspn(at + 1, NAME_CHARACTERS);
    return at[length + 1] == '}' ? length : 0;
}

/* Gives the word, or NULL if it is left out or has been added as several. */
static ct_status fill_word(ct_words *words, const char *pattern, const ct_placeholder *placeholders,
                           size_t count, char **word, ct_error *error) {
    *word = strdup("");
    for (const char *at = pattern; *word && *at;) {
        size_t length = name_length(pattern, at), k = 0;
        bool named = length > 0;
        while (named && k < count &&
               (strlen(placeholders[k].name) != length ||
                strncmp(placeholders[k].name, at + 1, length) != 0))
            k++;
        if (named && k == count)
            return ct_fail(
                error, CT_BAD_USAGE,
                "the command has {%.*s}, which stands for nothing here; write {{ for a brace",
                (int)length, at + 1);
        if (named && placeholders[k].words && length + 2 == strlen(pattern))
            CT_TRY(ct_words_extend(words, placeholders[k].words));
        bool dropped = named && (!placeholders[k].text ||
                                 (placeholders[k].words && length + 2 == strlen(pattern)));
        size_t literal = named ? 0 : 1 + strcspn(at + 1, "{");
        char *longer = dropped ? nullptr
                               : ct_format_new("%s%.*s%s", *word, (int)literal, at,
                                               named ? placeholders[k].text : "");
        free(*word);
        *word = longer;
        if (dropped)
            return CT_OK;
        if (at[0] == '{' && at[1] == '{')
            at++;
        at += named ? length + 2 : literal;
    }
    return *word ? CT_OK : CT_NO_MEMORY;
}

ct_status ct_words_fill(ct_words *words, const ct_words *pattern,
                        const ct_placeholder *placeholders, size_t count, ct_error *error) {
    for (size_t i = 0; i < pattern->count; i++) {
        char *word;
        ct_status status = fill_word(words, pattern->items[i], placeholders, count, &word, error);
        if (status != CT_OK) {
            free(word);
            return status;
        }
        if (word)
            CT_TRY(ct_words_take(words, word));
    }
    return words->count ? CT_OK : ct_fail(error, CT_BAD_USAGE, "the command is empty");
}

bool ct_words_use(const ct_words *pattern, const char *name) {
    for (size_t i = 0; i < pattern->count; i++) {
        const char *word = pattern->items[i];
        for (const char *at = word; *at; at += at[0] == '{' && at[1] == '{' ? 2 : 1) {
            size_t length = name_length(word, at);
            if (length && length == strlen(name) && strncmp(at + 1, name, length) == 0)
                return true;
        }
    }
    return false;
}

ct_status ct_parse_command(ct_words *words, const char *command, ct_error *error) {
    ct_status status = ct_words_split(words, command);
    if (status == CT_BAD_USAGE || (status == CT_OK && !words->count))
        return ct_fail(error, CT_BAD_USAGE,
                       "the command is empty, or has a quote that is never closed");
    for (size_t i = 0; status == CT_OK && i < words->count; i++)
        if (!strcmp(words->items[i], "|") ||
            ct_choice_index("<|>|>>|&&|;|2>&1|>/dev/null|2>/dev/null", words->items[i],
                            strlen(words->items[i])) >= 0)
            return ct_fail(error, CT_BAD_USAGE,
                           "the command is run without a shell, so '%s' would be a plain word; put "
                           "it in a script",
                           words->items[i]);
    return status;
}
