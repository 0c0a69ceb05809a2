; What JavaScript adds to ecmascript.scm.

(field_definition property: (_) @function.name value: [(arrow_function) (function_expression !name)]) @function

(field_definition) @expression
