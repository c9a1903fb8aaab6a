[(line_string_literal) (multi_line_string_literal) (raw_string_literal)] @string
(interpolated_expression) @hole
(regex_literal) @regex
[(hex_literal) (integer_literal)] @number
[(simple_identifier) (boolean_literal)] @name
(class_declaration name: (type_identifier) @name)
(class_body (property_declaration name: (_) @as.field))
(enum_entry name: (_) @as.field)
(enum_entry raw_value: (_) @as.label)
(call_expression) @call
(value_arguments "(") @arguments
(value_arguments "[") @index
(navigation_expression) @member
(array_literal) @list
(dictionary_literal) @object
(dictionary_literal key: (_) @as.key)
(value_argument_label) @as.key
[(property_declaration) (assignment)] @assign
[(function_declaration) (lambda_literal) (computed_property)] @function
(class_declaration) @type
(function_declaration name: (simple_identifier) @as.name)
(statements) @block
(for_statement) @loop
(do_statement) @try
[(if_statement) (ternary_expression)] @if
(guard_statement) @unless
(if_statement condition: (_) @as.condition)
(guard_statement condition: (_) @as.condition)
(if_statement (else) . (_) @as.else)
(ternary_expression condition: (_) @as.condition if_false: (_) @as.else)
(switch_statement) @switch
(switch_entry) @case
(switch_pattern) @as.label
(disjunction_expression) @or
(conjunction_expression) @and
(equality_expression "==") @equal
(equality_expression "!=") @unequal
(infix_expression) @unequal
[(comparison_expression) (range_expression)] @order
(additive_expression) @concat
(prefix_expression (bang)) @not
(control_transfer_statement ["return" "break"]) @return
(control_transfer_statement "continue") @continue
(control_transfer_statement (throw_keyword)) @throw
