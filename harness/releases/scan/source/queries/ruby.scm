[(string) (bare_string) (subshell) (heredoc_body)] @string
(interpolation) @hole
(regex) @regex
(integer) @number
[(identifier) (constant) (instance_variable) (hash_key_symbol) (true) (false)] @name
(call) @call
(argument_list) @arguments
(element_reference) @index
[(array) (string_array)] @list
(hash) @object
(pair) @pair
[(assignment) (operator_assignment)] @assign
[(method) (singleton_method) (block) (do_block)] @function
[(class) (module)] @type
(method name: (_) @as.name)
(singleton_method name: (_) @as.name)
[(body_statement) (then)] @block
[(if) (elsif) (if_modifier) (conditional)] @if
[(unless) (unless_modifier)] @unless
(begin) @try
(_ condition: (_) @as.condition)
(_ alternative: (_) @as.else)
(case) @switch
(when) @case
(case (else) @case)
(pattern) @as.label
(binary operator: ["||" "or"]) @or
(binary operator: ["&&" "and"]) @and
(binary operator: ["==" "=~"]) @equal
(binary operator: ["!=" "!~"]) @unequal
(range) @order
(binary operator: "+") @concat
(unary operator: ["!" "not"]) @not
[(return) (break)] @return
(next) @continue
