#include "store/curves_file.h"

#include "base/random.h"
#include "io/output.h"
#include "io/system_error.h"
#include <endian.h>
#include <string.h>
#include <sys/stat.h>

#define SIGNATURE "certune curves "
static const char first_line[] = SIGNATURE "1\n";
constexpr int FIRST_LINE_BYTES = sizeof first_line - 1;
enum { HEADER = 1, RECORD, END };

void ct_part_close(ct_part_file *part) {
    if (part->file)
        fclose(part->file);
    free(part->frame.items);
    *part = (ct_part_file){};
}

static ct_status damaged(const ct_part_file *part, ct_error *error) {
    return ct_fail(error, CT_BAD_INPUT, "%s: unfinished, cut off or altered after byte %llu",
                   part->path, (unsigned long long)part->sound_bytes);
}

static ct_status read_frame(ct_part_file *part, uint64_t *kind, ct_error *error) {
    uint64_t length, checksum;
    struct stat about;
    if (fread(&length, sizeof length, 1, part->file) != 1)
        return damaged(part, error);
    /* A damaged length must not ask for all the memory there is. */
    length = le64toh(length);
    if (length < 8 || (length > part->frame.capacity && (fstat(fileno(part->file), &about) != 0 ||
                                                         length > (uint64_t)about.st_size)))
        return damaged(part, error);
    CT_TRY(ct_bytes_restart(&part->frame, length));
    if (fread(part->frame.items, length, 1, part->file) != 1 ||
        fread(&checksum, sizeof checksum, 1, part->file) != 1 ||
        le64toh(checksum) != ct_hash(part->frame.items, length, part->checksum))
        return damaged(part, error);
    part->checksum = le64toh(checksum);
    part->sound_bytes += length + 16;
    *kind = ct_take_word(&part->frame);
    return CT_OK;
}

ct_status ct_part_read_header(ct_part_file *part, json_t **header, ct_error *error) {
    char line[FIRST_LINE_BYTES];
    size_t length = fread(line, 1, sizeof line, part->file);
    if (ferror(part->file))
        return ct_fail_on_path(error, part->path);
    if (memcmp(line, first_line, length) != 0)
        return ct_fail(error, CT_NOT_INSTANCE, "%s: %s", part->path,
                       length == sizeof line && !memcmp(line, SIGNATURE, sizeof SIGNATURE - 1)
                           ? "saved in a format that this certune does not know; upgrade it"
                           : "this is no file of saved curves");
    part->sound_bytes = length;
    uint64_t kind = 0;
    CT_TRY(read_frame(part, &kind, error));
    ct_status status =
        kind == HEADER ? ct_json_parse(ct_take_text(&part->frame), header, nullptr) : CT_BAD_INPUT;
    return status == CT_BAD_INPUT ? damaged(part, error) : status;
}

ct_status ct_part_read_records(ct_part_file *part, ct_records *records, ct_error *error) {
    for (uint64_t kind = 0;;) {
        CT_TRY(read_frame(part, &kind, error));
        if (kind == END)
            break;
        ct_status status = kind == RECORD ? ct_take_record(&part->frame, records) : CT_BAD_INPUT;
        CT_TRY(status == CT_BAD_INPUT ? damaged(part, error) : status);
    }
    ct_take_passed(&part->frame, &records->passed);
    return part->frame.broken || getc(part->file) != EOF ? damaged(part, error) : CT_OK;
}

static ct_bytes *start_frame(ct_part_file *part, uint64_t kind) {
    (void)ct_bytes_restart(&part->frame, 0);
    ct_add_word(&part->frame, kind);
    return &part->frame;
}

static ct_status write_frame(ct_part_file *part, ct_error *error) {
    ct_bytes *frame = &part->frame;
    uint64_t length = htole64(frame->count);
    if (!frame->broken)
        ct_add_word(frame, part->checksum = ct_hash(frame->items, frame->count, part->checksum));
    if (frame->broken)
        return CT_NO_MEMORY;
    if (fwrite(&length, sizeof length, 1, part->file) != 1 ||
        fwrite(frame->items, frame->count, 1, part->file) != 1)
        return ct_fail_on_path(error, part->path);
    return CT_OK;
}

ct_status ct_part_write_header(ct_part_file *part, const json_t *header, ct_error *error) {
    char *text = ct_json_dump(header, JSON_COMPACT);
    if (!text)
        return CT_NO_MEMORY;
    fputs(first_line, part->file);
    part->checksum = 0;
    ct_add_text(start_frame(part, HEADER), text);
    free(text);
    return write_frame(part, error);
}

ct_status ct_part_write_record(ct_part_file *part, const ct_records *records,
                               const ct_record *record, ct_error *error) {
    ct_add_record(start_frame(part, RECORD), records, record);
    return write_frame(part, error);
}

ct_status ct_part_write(const char *path, const json_t *header, const ct_records *records,
                        ct_error *error) {
    ct_output output;
    CT_TRY(ct_output_open(&output, path, error));
    output.durable = true;
    ct_part_file part = {output.file, path};
    ct_status status = ct_part_write_header(&part, header, error);
    for (size_t i = 0; status == CT_OK && i < records->count; i++)
        status = ct_part_write_record(&part, records, &records->items[i], error);
    ct_add_passed(start_frame(&part, END), &records->passed);
    if (status == CT_OK)
        status = write_frame(&part, error);
    free(part.frame.items);
    return ct_output_finish(&output, status, error);
}
