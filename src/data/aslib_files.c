#include "data/aslib_files.h"

#include "io/arff.h"
#include "io/unpacker.h"
#include <sys/stat.h>
#include <unistd.h>

static const char *const part_names[CT_ASLIB_PARTS] = {
    "description.txt",    "algorithm_runs.arff",    "feature_values.arff",
    "feature_costs.arff", "feature_runstatus.arff", "cv.arff"};

static ct_status open_if_there(ct_aslib_files *files, ct_aslib_part part, size_t folder_length,
                               ct_error *error) {
    static const char *const packings[] = {"", ".gz", ".xz", ".bz2", ".zst"};
    const char *slash = folder_length && files->path[folder_length - 1] != '/' ? "/" : "";
    ct_status status = CT_OK;
    for (size_t k = 0; status == CT_OK && k < CT_COUNT_OF(packings); k++) {
        char *path = ct_format_new("%.*s%s%s%s", (int)folder_length, files->path, slash,
                                   part_names[part], packings[k]);
        if (!path)
            return CT_NO_MEMORY;
        if (!files->parts[part].stream && access(path, F_OK) == 0)
            status = ct_input_open(&files->parts[part], path, nullptr, error);
        free(path);
    }
    return status;
}

/* Takes the entry over. A part is held whole, as an archive can be read only in its own order. */
static ct_status keep_if_part(ct_aslib_files *files, ct_stream *entry, ct_error *error) {
    const char *name = ct_base_name(entry->path);
    size_t length = ct_length_unpacked(name);
    for (ct_aslib_part part = 0; part < CT_ASLIB_PARTS; part++) {
        if (length != strlen(part_names[part]) || strncmp(name, part_names[part], length) != 0)
            continue;
        if (files->parts[part].stream) {
            ct_stream_close(entry);
            return ct_fail(error, CT_BAD_INPUT,
                           "%s: holds several scenarios; unpack it, and name one", files->path);
        }
        CT_TRY(ct_input_start(&files->parts[part], entry, error));
        return ct_input_fill(&files->parts[part], SIZE_MAX);
    }
    ct_stream_close(entry);
    return CT_OK;
}

static ct_status unpack(ct_aslib_files *files, ct_unpacker *unpacker, ct_aslib_part main,
                        ct_error *error) {
    ct_stream *text;
    for (bool tied;;) {
        CT_TRY(ct_unpacker_next(unpacker, &text, &tied, error));
        if (!text)
            return CT_OK;
        if (unpacker->depth == 0)
            break;
        CT_TRY(keep_if_part(files, text, error));
    }
    files->is_lone_file = true;
    CT_TRY(ct_input_start(&files->parts[main], text, error));
    if (!ct_is_arff(&files->parts[main]))
        return CT_OK;
    return open_if_there(files, CT_ASLIB_DESCRIPTION,
                         (size_t)(ct_base_name(files->path) - files->path), error);
}

ct_status ct_aslib_open(ct_aslib_files *files, const char *path, ct_aslib_part main,
                        ct_error *error) {
    *files = (ct_aslib_files){path};
    struct stat about;
    if (stat(path, &about) == 0 && S_ISDIR(about.st_mode)) {
        for (ct_aslib_part part = 0; part < CT_ASLIB_PARTS; part++)
            CT_TRY(open_if_there(files, part, strlen(path), error));
    } else {
        ct_unpacker unpacker = {path};
        ct_status status = unpack(files, &unpacker, main, error);
        ct_unpacker_close(&unpacker);
        CT_TRY(status);
    }
    CT_TRY(ct_aslib_require(files, main, error));
    ct_input *description = &files->parts[CT_ASLIB_DESCRIPTION];
    return description->stream ? ct_yaml_read(&files->description, description) : CT_OK;
}

void ct_aslib_close(ct_aslib_files *files) {
    for (ct_aslib_part part = 0; part < CT_ASLIB_PARTS; part++)
        ct_input_close(&files->parts[part]);
    ct_yaml_free(&files->description);
}

ct_status ct_aslib_require(const ct_aslib_files *files, ct_aslib_part part, ct_error *error) {
    if (files->parts[part].stream)
        return CT_OK;
    return ct_fail(error, CT_BAD_INPUT,
                   "%s: a folder or archive must hold an ASlib scenario, and this one has no %s",
                   files->path, part_names[part]);
}

const char *ct_aslib_described(ct_aslib_files *files, const char *key, size_t place) {
    ct_yaml *description = &files->description;
    return ct_yaml_item(description, ct_yaml_member(description, nullptr, key), place);
}
