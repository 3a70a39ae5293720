#include "data/instance_files.h"

#include "base/random.h"
#include "io/fingerprint.h"
#include "io/input.h"

#include <unistd.h>

void ct_instance_files_free(ct_instance_files *instances) {
    for (size_t i = 0; i < instances->count; i++)
        ct_words_free(&instances->items[i].words);
    free(instances->items);
}

static ct_status add_file(ct_instance_files *instances, const char *file, bool absolute,
                          ct_error *error) {
    if (!strcmp(file, "-") || ct_has_extension(file, "tar|tgz|zip"))
        return ct_fail(error, CT_BAD_USAGE,
                       "%s: a program needs its instances as files; unpack them first", file);
    if (strncmp(ct_base_name(file), "certune-race-", 13) == 0)
        return CT_OK;
    CT_TRY(CT_PUSH(*instances, (ct_instance_file){}));
    ct_words *words = &instances->items[instances->count - 1].words;
    if (absolute)
        return ct_words_take(words, realpath(file, nullptr));
    /* The target must not take a name for a switch. */
    return ct_words_take(words, ct_format_new("%s%s", *file == '-' ? "./" : "", file));
}

ct_status ct_instance_files_add(ct_instance_files *instances, const char *path, bool absolute,
                                ct_passed_over *passed, ct_error *error) {
    ct_file_list list = {};
    ct_status status = ct_file_list_add(&list, path, error);
    for (size_t i = 0; status == CT_OK && i < list.files.count; i++)
        status = add_file(instances, list.files.items[i].path, absolute, error);
    ct_passed_over_merge(passed, &list.passed);
    ct_file_list_free(&list);
    return status;
}

static char *path_under(const char *folder, const char *name) {
    return folder && *name != '/' ? ct_format_new("%s/%s", folder, name) : strdup(name);
}

static ct_status read_line(ct_words *words, ct_input *input, char *line, const char *folder) {
    /* irace starts a comment at any #, even within quotes. */
    char *end = strchrnul(line, '#');
    while (end > line && ct_is_blank(end[-1]))
        end--;
    *end = '\0';
    /* A name with a space in it is one word if there is such a file. */
    char *whole = path_under(folder, line);
    if (!whole || access(whole, F_OK) == 0)
        return ct_words_take(words, whole);
    free(whole);
    ct_status status = ct_words_split(words, line);
    if (status == CT_BAD_USAGE)
        return ct_input_fail(input, "a quote is never closed");
    CT_TRY(status);
    if (!words->count)
        return ct_input_expected(input, "an instance", line);
    char *first = path_under(folder, words->items[0]);
    if (!first)
        return CT_NO_MEMORY;
    free(words->items[0]);
    words->items[0] = first;
    return CT_OK;
}

ct_status ct_instance_files_read(ct_instance_files *instances, const char *path, const char *folder,
                                 ct_error *error) {
    ct_input input;
    char *line = nullptr;
    ct_status status = ct_input_open(&input, path, nullptr, error);
    while (status == CT_OK && (status = ct_input_content_line(&input, "#", &line)) == CT_OK &&
           line && (status = CT_PUSH(*instances, (ct_instance_file){})) == CT_OK)
        status = read_line(&instances->items[instances->count - 1].words, &input, line, folder);
    ct_input_close(&input);
    return status;
}

ct_status ct_instance_file_fingerprint(const ct_instance_file *instance, const char *folder,
                                       uint64_t *fingerprint) {
    const ct_words *words = &instance->words;
    char *path = path_under(folder, words->items[0]);
    if (!path)
        return CT_NO_MEMORY;
    uint64_t hash = ct_fingerprint_file(access(path, F_OK) == 0 ? path : words->items[0]);
    free(path);
    for (size_t i = 1; i < words->count; i++)
        hash = ct_hash(words->items[i], strlen(words->items[i]), hash);
    *fingerprint = hash | 1;
    return CT_OK;
}
