#include "io/yaml.h"

/* People write a lone ? for an unknown value, where YAML would begin a key. */
static void make_unknowns_null(char *text) {
    for (char *at = text; (at = strstr(at, ": ?")); at += 3)
        if (strchr("\r\n", *(at + 3 + strspn(at + 3, " \t"))))
            at[2] = '~';
}

ct_status ct_yaml_read(ct_yaml *document, ct_input *input) {
    *document = (ct_yaml){};
    CT_TRY(ct_input_fill(input, SIZE_MAX));
    char *text = input->stream->buffer + input->stream->begin;
    make_unknowns_null(text);
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser))
        return CT_NO_MEMORY;
    yaml_parser_set_input_string(&parser, (unsigned char *)text, strlen(text));
    ct_status status = CT_OK;
    if (!yaml_parser_load(&parser, document)) {
        input->line_number = parser.problem_mark.line + 1;
        status = parser.error == YAML_MEMORY_ERROR
                     ? CT_NO_MEMORY
                     : ct_input_fail(input, "this is not YAML: %s", parser.problem);
    }
    yaml_parser_delete(&parser);
    return status;
}

void ct_yaml_free(ct_yaml *document) {
    yaml_document_delete(document);
}

static const char *text_of(const yaml_node_t *node) {
    return node && node->type == YAML_SCALAR_NODE ? (const char *)node->data.scalar.value : nullptr;
}

yaml_node_t *ct_yaml_member(ct_yaml *document, const yaml_node_t *parent, const char *key) {
    parent = parent ? parent : yaml_document_get_root_node(document);
    if (!parent || parent->type != YAML_MAPPING_NODE)
        return nullptr;
    for (const yaml_node_pair_t *pair = parent->data.mapping.pairs.start;
         pair < parent->data.mapping.pairs.top; pair++) {
        const char *name = text_of(yaml_document_get_node(document, pair->key));
        if (name && strcmp(name, key) == 0)
            return yaml_document_get_node(document, pair->value);
    }
    return nullptr;
}

const char *ct_yaml_item(ct_yaml *document, const yaml_node_t *list, size_t place) {
    if (!list || list->type != YAML_SEQUENCE_NODE)
        return place == 0 ? text_of(list) : nullptr;
    const yaml_node_item_t *items = list->data.sequence.items.start;
    if (place >= (size_t)(list->data.sequence.items.top - items))
        return nullptr;
    return text_of(yaml_document_get_node(document, items[place]));
}
