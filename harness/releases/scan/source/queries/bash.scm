[(string) (raw_string) (ansi_c_string) (word) (heredoc_body) (extglob_pattern) (number)] @string
(regex) @string
[(simple_expansion) (expansion) (command_substitution)] @hole
(variable_name) @name
(concatenation) @concat
(command) @command
(array) @list
(variable_assignment) @assign
(function_definition name: (_) @as.name) @function
[(compound_statement) (do_group)] @block
(for_statement) @loop
[(if_statement) (elif_clause)] @if
(if_statement condition: (_) @as.condition)
(elif_clause . (_) @as.condition) @as.else
(else_clause) @as.else
(case_statement) @switch
(case_item) @case
(case_item value: (_) @as.label)
(list "||") @or
(list "&&") @and
(binary_expression operator: "||") @or
(binary_expression operator: "&&") @and
(binary_expression operator: ["=" "==" "=~"]) @equal
(binary_expression operator: "!=") @unequal
(negated_command) @not
