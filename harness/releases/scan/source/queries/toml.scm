[(string) (quoted_key) (bare_key)] @string
[(boolean) (integer)] @name
(dotted_key) @list
(array) @list
(inline_table) @object
(pair) @pair
; A table is a pair whose key is its header.
[(table) (table_array_element)] @pair
