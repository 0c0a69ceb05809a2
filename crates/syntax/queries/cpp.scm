; What C++ adds to c.scm.

(using_declaration) @import

(class_specifier name: (_) @type.name body: (_)) @type

(function_definition declarator: (operator_cast type: (_) @function.name)) @function
(init_declarator declarator: (identifier) @function.name value: (lambda_expression)) @function

(namespace_identifier) @name

[(co_yield_statement) (field_initializer) (static_assert_declaration) (try_statement)] @statement
(for_range_loop) @statement.loop
(co_return_statement) @statement.return
(throw_statement) @statement.throw

[
  (co_await_expression)
  (condition_clause)
  (delete_expression)
  (fold_expression)
  (lambda_expression)
  (new_expression)
  (optional_parameter_declaration)
  (qualified_identifier)
  (this)
  (user_defined_literal)
] @expression
(field_declaration default_value: (_)) @expression
(raw_string_literal) @expression.string
