; The captures are described in src/outline.rs.

(package_clause (package_identifier) @package)

[(import_declaration) (package_clause)] @import

(type_spec name: (_) @type.name) @type
(type_alias name: (_) @type.name) @type

; A method stands apart from its type, so it is also a piece of that type.
(method_declaration
  receiver: (parameter_list
    (parameter_declaration
      type: [
        (type_identifier) @type.name
        (generic_type type: (_) @type.name)
        (pointer_type [(type_identifier) @type.name (generic_type type: (_) @type.name)])
      ]))) @type

(function_declaration name: (_) @function.name) @function
(method_declaration name: (_) @function.name) @function
(var_spec . name: (_) @function.name value: (expression_list . (func_literal))) @function
(short_var_declaration
  left: (expression_list . (identifier) @function.name)
  right: (expression_list . (func_literal))) @function

(comment) @comment

[(field_identifier) (identifier) (package_identifier) (type_identifier)] @name

[
  (assignment_statement)
  (communication_case)
  (const_spec)
  (dec_statement)
  (default_case)
  (defer_statement)
  (expression_case)
  (go_statement)
  (inc_statement)
  (labeled_statement)
  (send_statement)
  (short_var_declaration)
  (type_case)
  (var_spec)
] @statement
(expression_statement) @implied
(block) @statement.block
[(expression_switch_statement) (if_statement) (select_statement) (type_switch_statement)] @statement.branch
(for_statement) @statement.loop
(return_statement) @statement.return
((expression_statement (call_expression function: (identifier) @_callee)) @statement.throw (#eq? @_callee "panic"))
[(break_statement) (continue_statement) (fallthrough_statement) (goto_statement)] @statement.jump

[
  (binary_expression)
  (call_expression)
  (composite_literal)
  (func_literal)
  (index_expression)
  (parenthesized_expression)
  (range_clause)
  (selector_expression)
  (slice_expression)
  (type_assertion_expression)
  (type_conversion_expression)
  (unary_expression)

  (false)
  (float_literal)
  (imaginary_literal)
  (int_literal)
  (iota)
  (nil)
  (rune_literal)
  (true)

  (field_declaration)
  (keyed_element)
  (parameter_declaration)
  (variadic_parameter_declaration)
] @expression
[(interpreted_string_literal) (raw_string_literal)] @expression.string
