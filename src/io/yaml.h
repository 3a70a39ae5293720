/* A YAML document, by keys and places. A lone value counts as a list of one. */
#ifndef CT_IO_YAML_H
#define CT_IO_YAML_H

#include "io/input.h"
#include <yaml.h>

/* Zeroed, it is an empty document. */
typedef yaml_document_t ct_yaml;

/* Reads the rest of the input. Free the document in any case. */
ct_status ct_yaml_read(ct_yaml *document, ct_input *input);
void ct_yaml_free(ct_yaml *document);
/* The value of a key in the mapping `parent`, or at the top if that is NULL; or NULL. */
yaml_node_t *ct_yaml_member(ct_yaml *document, const yaml_node_t *parent, const char *key);
/* The text at that place of a list, which may be NULL; NULL past its end. */
const char *ct_yaml_item(ct_yaml *document, const yaml_node_t *list, size_t place);

#endif
