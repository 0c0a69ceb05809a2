; The last pattern that fits gives the colour, and the grammar's own query ends by calling every name a variable.

(function_declaration name: (_) @function)
(method_declaration name: (_) @function)
(call_expression function: [(identifier) @function (selector_expression field: (_) @function)])
