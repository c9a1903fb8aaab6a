; TypeScript and JavaScript. tree.ts says what each capture means.
[(string) (template_string)] @string
(template_substitution) @hole
(regex) @regex
(number) @number
[(identifier) (property_identifier) (type_identifier) (shorthand_property_identifier) (true) (false)] @name
(shorthand_property_identifier_pattern) @name @as.field
(pair_pattern key: (_) @as.field)
(property_signature name: (_) @as.field)
(literal_type) @as.label
[(call_expression) (new_expression)] @call
(arguments) @arguments
(member_expression) @member
(subscript_expression) @index
[(array) (union_type)] @list
(object) @object
[(pair) (property_signature)] @pair
[(variable_declarator) (assignment_expression) (augmented_assignment_expression) (public_field_definition) (enum_assignment)] @assign
[(function_declaration) (generator_function_declaration) (function_expression) (arrow_function) (method_definition)] @function
[(class_declaration) (interface_declaration) (type_alias_declaration) (enum_declaration)] @type
(function_declaration name: (_) @as.name)
(generator_function_declaration name: (_) @as.name)
(method_definition name: (_) @as.name)
(statement_block) @block
(for_in_statement) @loop
(try_statement) @try
[(if_statement) (ternary_expression)] @if
(if_statement condition: (_) @as.condition)
(else_clause) @as.else
(ternary_expression condition: (_) @as.condition alternative: (_) @as.else)
(switch_statement) @switch
[(switch_case) (switch_default)] @case
(switch_case value: (_) @as.label)
(binary_expression operator: ["||" "??"]) @or
(binary_expression operator: "&&") @and
(binary_expression operator: ["==" "==="]) @equal
(binary_expression operator: ["!=" "!=="]) @unequal
(binary_expression operator: ["<" "<=" ">" ">="]) @order
(binary_expression operator: "in") @in
(binary_expression operator: "+") @concat
(unary_expression operator: "!") @not
[(return_statement) (break_statement)] @return
(continue_statement) @continue
(throw_statement) @throw
(import_statement) @ignored
