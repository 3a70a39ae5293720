#include "io/output.h"

#include "base/text.h"
#include "io/paths.h"
#include <assert.h>
#include <errno.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static ct_status cannot_write(const char *path, ct_error *error) {
    return ct_fail(error, CT_SYSTEM, "cannot write %s: %s", path, strerror(errno));
}

bool ct_is_special_file(const char *path) {
    struct stat about;
    return strncmp(path, "/dev/std", 8) == 0 || strncmp(path, "/dev/fd/", 8) == 0 ||
           (stat(path, &about) == 0 && !S_ISREG(about.st_mode) && !S_ISDIR(about.st_mode));
}

static ct_status open_temporary(ct_output *output, const char *path, ct_error *error) {
    static atomic_uint serial;
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && S_ISDIR(old.st_mode))
        return errno = EISDIR, cannot_write(path, error);
    /* Write through a link, not over it. */
    output->path = exists ? realpath(path, nullptr) : strdup(path);
    if (!output->path)
        return CT_NO_MEMORY;
    int folder_length = (int)(ct_base_name(output->path) - output->path);
    output->temporary =
        ct_format_new("%.*s.certune-%ld-%u", folder_length, output->path, (long)getpid(), serial++);
    if (!output->temporary)
        return CT_NO_MEMORY;
    output->file = fopen(output->temporary, "we");
    if (!output->file)
        return cannot_write(path, error);
    if (exists)
        fchmod(fileno(output->file), old.st_mode & 0777);
    return CT_OK;
}

ct_status ct_output_open(ct_output *output, const char *path, ct_error *error) {
    ct_status status;
    *output = (ct_output){};
    if (!ct_is_special_file(path))
        status = open_temporary(output, path, error);
    else if (!(output->path = strdup(path)))
        status = CT_NO_MEMORY;
    else
        status = (output->file = fopen(path, "ae")) ? CT_OK : cannot_write(path, error);
    return status == CT_OK ? CT_OK : ct_output_finish(output, status, error);
}

ct_status ct_output_finish(ct_output *output, ct_status status, ct_error *error) {
    if (output->file) {
        bool written = fflush(output->file) == 0 && !ferror(output->file) &&
                       (!output->durable || !output->temporary || !fsync(fileno(output->file)));
        if (!written && status == CT_OK)
            status = cannot_write(output->path, error);
        if (fclose(output->file) != 0 && status == CT_OK)
            status = cannot_write(output->path, error);
        if (output->temporary && status == CT_OK && rename(output->temporary, output->path) != 0)
            status = cannot_write(output->path, error);
        if (output->temporary && status != CT_OK)
            unlink(output->temporary);
    }
    free(output->path);
    free(output->temporary);
    *output = (ct_output){};
    return status;
}

ct_status ct_write_text_file(const char *path, char *text, bool durable, ct_error *error) {
    ct_output output;
    ct_status status = text ? ct_output_open(&output, path, error) : CT_NO_MEMORY;
    if (status == CT_OK) {
        assert(output.file);
        output.durable = durable;
        fputs(text, output.file);
        fputc('\n', output.file);
        status = ct_output_finish(&output, CT_OK, error);
    }
    free(text);
    return status;
}

ct_status ct_output_check(const char *path, ct_error *error) {
    ct_output output;
    if (ct_is_special_file(path))
        return CT_OK;
    CT_TRY(ct_output_open(&output, path, error));
    (void)ct_output_finish(&output, CT_STOPPED, nullptr);
    return CT_OK;
}

ct_status ct_make_folder(const char *path, ct_error *error) {
    char *partial = ct_format_new("%s/", path);
    if (!partial)
        return CT_NO_MEMORY;
    ct_status status = CT_OK;
    for (char *slash = partial; status == CT_OK && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (mkdir(partial, 0777) != 0 && errno != EEXIST)
            status = cannot_write(partial, error);
        *slash = '/';
    }
    free(partial);
    return status;
}

void ct_write_text_cell(FILE *file, const char *text) {
    fputs(*text && strchr("=+-@\t\r", *text) ? "\"'" : "\"", file);
    for (; *text; text++) {
        if (*text == '"')
            putc_unlocked('"', file);
        putc_unlocked(*text, file);
    }
    putc_unlocked('"', file);
}
