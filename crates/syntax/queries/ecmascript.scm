; What JavaScript and TypeScript share. The captures are described in src/outline.rs.

[(import_statement) (export_statement source: (_))] @import
((variable_declarator value: (call_expression function: (identifier) @_callee)) @import (#eq? @_callee "require"))

(class_declaration name: (_) @type.name) @type
(class name: (_) @type.name) @type
(variable_declarator name: (identifier) @type.name value: (class !name)) @type

(function_declaration name: (_) @function.name) @function
(generator_function_declaration name: (_) @function.name) @function
(function_expression name: (_) @function.name) @function
(generator_function name: (_) @function.name) @function
(method_definition name: (_) @function.name) @function

; A function without a name takes that of what it is assigned to.
(variable_declarator
  name: (identifier) @function.name
  value: [(arrow_function) (function_expression !name) (generator_function !name)]) @function
(pair
  key: (_) @function.name
  value: [(arrow_function) (function_expression !name) (generator_function !name)]) @function
(assignment_expression
  left: [(identifier) @function.name (member_expression property: (_) @function.name)]
  right: [(arrow_function) (function_expression !name) (generator_function !name)]) @function
(export_statement "default" @function.name value: [(arrow_function) (function_expression !name)]) @function
((variable_declarator
  name: (identifier) @function.name
  value: (call_expression
    function: (_) @_wrapper
    arguments: (arguments . [(arrow_function) (function_expression !name)]))) @function
  (#match? @_wrapper "^(React\\.)?(forwardRef|memo|useCallback)$"))

; A test is a function that is named by its title.
((call_expression
  function: (identifier) @_callee
  arguments: (arguments . (string . (string_fragment) @function.name) [(arrow_function) (function_expression)])) @function
  (#any-of? @_callee "it" "test"))

(comment) @comment

[
  (identifier)
  (private_property_identifier)
  (property_identifier)
  (shorthand_property_identifier)
  (shorthand_property_identifier_pattern)
] @name

[
  (debugger_statement)
  (expression_statement)
  (labeled_statement)
  (lexical_declaration)
  (switch_case)
  (switch_default)
  (try_statement)
  (variable_declaration)
  (with_statement)
] @statement
(statement_block) @statement.block
[(if_statement) (switch_statement)] @statement.branch
[(do_statement) (for_in_statement) (for_statement) (while_statement)] @statement.loop
(return_statement) @statement.return
(throw_statement) @statement.throw
[(break_statement) (continue_statement)] @statement.jump
(export_statement value: (_)) @statement
(variable_declarator value: (arrow_function body: (_) @implied.return))

[
  (array)
  (arrow_function)
  (assignment_expression)
  (augmented_assignment_expression)
  (await_expression)
  (binary_expression)
  (call_expression)
  (function_expression)
  (member_expression)
  (new_expression)
  (object)
  (parenthesized_expression)
  (sequence_expression)
  (spread_element)
  (subscript_expression)
  (ternary_expression)
  (this)
  (unary_expression)
  (update_expression)
  (yield_expression)

  (false)
  (null)
  (number)
  (regex)
  (true)
  (undefined)

  (assignment_pattern)
  (decorator)
  (pair)
  (variable_declarator)
] @expression
[(string) (template_string)] @expression.string

; Only at the top level, since product code has functions called `test` and `describe` too.
((program
  (expression_statement
    (call_expression
      function: (_) @test
      arguments: (arguments . [(string) (template_string)] [(arrow_function) (function_expression)]))))
  (#match? @test "^(Deno\\.|QUnit\\.)?(describe|it|suite|test)($|\\.)"))
