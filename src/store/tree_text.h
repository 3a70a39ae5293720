/* A tree as one line of text: its nodes level by level, with blanks between. A split is
 * FEATURE>THRESHOLD, and a leaf lists its rows, as in "3>0.25 0,4 1,2,3". */
#ifndef CT_STORE_TREE_TEXT_H
#define CT_STORE_TREE_TEXT_H

#include "trees/forest.h"

/* The caller frees it; NULL if memory runs out. */
char *ct_tree_text(const ct_forest *forest, size_t tree);

/* Adds a tree to a forest that has its width and answers. CT_BAD_INPUT unless the text is one. */
ct_status ct_add_tree_of_text(ct_forest *forest, const char *text);

#endif
