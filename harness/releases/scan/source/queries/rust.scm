[(string_literal) (raw_string_literal) (char_literal)] @string
(integer_literal) @number
[(identifier) (field_identifier) (boolean_literal)] @name
(struct_item name: (_) @name)
(enum_item name: (_) @name)
(impl_item type: (type_identifier) @name)
(field_declaration name: (_) @as.field)
(enum_variant name: (_) @as.field)
(attribute_item) @attribute
[(call_expression) (macro_invocation)] @call
(arguments) @arguments
; A macro's body is not parsed, so `json!({"key": "value"})` is read from its tokens.
(macro_invocation (token_tree) @arguments)
(token_tree (token_tree) @list)
(token_tree (string_literal) @as.key . ":")
[(field_expression) (scoped_identifier)] @member
(index_expression) @index
[(array_expression) (or_pattern)] @list
(field_initializer_list) @object
(field_initializer) @pair
[(let_declaration) (const_item) (static_item) (assignment_expression)] @assign
(let_declaration pattern: (_) @as.label alternative: (_))
[(function_item) (closure_expression)] @function
[(struct_item) (enum_item) (impl_item) (mod_item)] @type
(function_item name: (_) @as.name)
(block) @block
(for_expression) @loop
(if_expression condition: (_) @as.condition) @if
(else_clause) @as.else
(match_expression) @switch
(match_arm pattern: (_) @as.label) @case
(binary_expression operator: "||") @or
(binary_expression operator: "&&") @and
(binary_expression operator: "==") @equal
(let_condition) @equal
(binary_expression operator: "!=") @unequal
(binary_expression operator: ["<" "<=" ">" ">="]) @order
[(range_expression) (range_pattern)] @order
(unary_expression "!") @not
[(return_expression) (break_expression)] @return
(continue_expression) @continue
(use_declaration) @ignored
((attribute_item) @test . [(mod_item) (function_item)] @ignored (#match? @test "^#.(cfg.test.|(tokio::)?test).$"))
