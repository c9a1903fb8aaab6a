[(interpreted_string_literal) (raw_string_literal) (rune_literal)] @string
(int_literal) @number
[(identifier) (field_identifier) (true) (false)] @name
(type_spec name: (_) @name)
(field_declaration tag: (_) @as.field)
(call_expression) @call
(argument_list) @arguments
(selector_expression) @member
(index_expression) @index
(literal_value) @list
(keyed_element) @pair
[(const_spec) (var_spec) (short_var_declaration) (assignment_statement)] @assign
[(function_declaration) (method_declaration) (func_literal)] @function
(type_spec) @type
(function_declaration name: (_) @as.name)
(method_declaration name: (_) @as.name)
(block) @block
(range_clause) @loop
(if_statement condition: (_) @as.condition) @if
(if_statement alternative: (_) @as.else)
(expression_switch_statement) @switch
[(expression_case) (default_case)] @case
(expression_case value: (_) @list @as.label)
(binary_expression operator: "||") @or
(binary_expression operator: "&&") @and
(binary_expression operator: "==") @equal
(binary_expression operator: "!=") @unequal
(binary_expression operator: ["<" "<=" ">" ">="]) @order
(binary_expression operator: "+") @concat
(unary_expression operator: "!") @not
[(return_statement) (break_statement)] @return
(continue_statement) @continue
(import_declaration) @ignored
