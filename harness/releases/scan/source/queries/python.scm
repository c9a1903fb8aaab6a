(string) @string
(interpolation) @hole
(integer) @number
[(identifier) (true) (false)] @name
(class_definition body: (block (expression_statement (assignment left: (identifier) @as.field type: (_)))))
(dict_pattern key: (_) @as.key)
(type_parameter) @list @as.label
(call) @call
[(argument_list) (generator_expression)] @arguments
(attribute) @member
(subscript) @index
[(list) (tuple) (set) (expression_list) (union_pattern)] @list
(dictionary) @object
[(pair) (keyword_argument)] @pair
[(assignment) (augmented_assignment) (default_parameter) (typed_default_parameter) (named_expression)] @assign
[(function_definition) (lambda)] @function
(class_definition) @type
(function_definition name: (_) @as.name)
(block) @block
[(for_statement) (for_in_clause)] @loop
(try_statement) @try
[(if_statement) (elif_clause) (conditional_expression)] @if
(if_statement condition: (_) @as.condition)
(elif_clause condition: (_) @as.condition) @as.else
(else_clause) @as.else
(conditional_expression "if" . (_) @as.condition "else" . (_) @as.else)
(match_statement) @switch
(case_clause) @case
(case_clause (case_pattern) @as.label)
(boolean_operator operator: "or") @or
(boolean_operator operator: "and") @and
(comparison_operator "==") @equal
(comparison_operator "!=") @unequal
(comparison_operator ["<" "<=" ">" ">="]) @order
(comparison_operator "in") @in
(comparison_operator "not in") @not @in
(binary_operator operator: "+") @concat
(concatenated_string) @concat
(not_operator) @not
[(return_statement) (break_statement)] @return
(continue_statement) @continue
(raise_statement) @throw
; A string that is a statement is a docstring.
(expression_statement . (string) .) @ignored
[(import_statement) (import_from_statement)] @ignored
