(string) @string
[(true) (false) (number)] @name
(array) @list
(object) @object
(pair) @pair
