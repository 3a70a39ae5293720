/* Files that appear whole or not at all. */
#ifndef CT_IO_OUTPUT_H
#define CT_IO_OUTPUT_H

#include <certune/base.h>
#include <stdio.h>

typedef struct ct_output {
    FILE *file;
    char *path, *temporary; /* no temporary for a device or pipe */
    bool durable;           /* set it to have the bytes on the disk before the name is */
} ct_output;

/* After success, call ct_output_finish. */
ct_status ct_output_open(ct_output *output, const char *path, ct_error *error);

/* Puts the file in place if `status` is CT_OK and all was written; else removes it. */
ct_status ct_output_finish(ct_output *output, ct_status status, ct_error *error);

/* Writes the text and a line end, and frees the text, which may be NULL after a failed allocation.
 */
ct_status ct_write_text_file(const char *path, char *text, bool durable, ct_error *error);

/* A device, a pipe or a standard stream: writing adds to it, and replaces nothing. */
bool ct_is_special_file(const char *path);
/* Fails now if the file could not be written later, so that no long job is lost. */
ct_status ct_output_check(const char *path, ct_error *error);

/* Makes the folder and those above it. */
ct_status ct_make_folder(const char *path, ct_error *error);

/* Writes a quoted CSV cell that no spreadsheet takes for a formula. */
void ct_write_text_cell(FILE *file, const char *text);

#endif
